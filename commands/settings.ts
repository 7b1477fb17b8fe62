import { PermissionFlagsBits } from 'discord.js';
import { serverCommand, type App, type Command, type Handler } from '../src/discord/command.js';
import type { Interaction } from '../src/discord/interaction.js';
import type { SettingsChange } from '../src/standings/settings.js';
import { MENU_SIZE } from '../src/views/components.js';
import { FIELDS, SECTIONS, type Section } from '../src/views/settings/fields.js';
import {
  confirmSeason,
  NOT_A_MANAGER,
  NOTICES,
  overview,
  sectionView,
  type ServerState,
} from '../src/views/settings/screens.js';

export const settings: Command = {
  definition: serverCommand('settings', "Change this server's game defaults, channels and season")
    .setDefaultMemberPermissions(PermissionFlagsBits.ManageGuild)
    .toJSON(),

  run: forManagers((interaction, app) => interaction.reply(overview(stateOf(interaction, app)))),

  presses: {
    settings: forManagers((interaction, app, [name]) => {
      const section = SECTIONS.find((it) => it === name);
      const state = stateOf(interaction, app);
      interaction.update(section ? sectionView(section, state) : overview(state));
    }),

    'settings-set': forManagers((interaction, app, [name]) => {
      const field = FIELDS.find((it) => it.name === name);
      if (!field) return interaction.update(overview(stateOf(interaction, app), NOTICES.unknown));
      apply(interaction, app, field.section, field.change(interaction.values[0]));
    }),

    // "Allow everywhere" comes here too: a button has no values.
    'settings-channels': forManagers((interaction, app) => {
      const channelIds = [...new Set(interaction.values)];
      const valid = channelIds.length <= MENU_SIZE && channelIds.every((id) => /^\d{1,20}$/.test(id));
      apply(interaction, app, 'channels', valid ? { channelIds } : null);
    }),

    // The confirmation names its season, so that a double click or a second manager starts no further one.
    'settings-season': forManagers((interaction, app, [confirmed]) => {
      const { season } = stateOf(interaction, app);
      if (confirmed === undefined) return interaction.update(confirmSeason(season));
      const isNext = confirmed === String(season.number + 1);
      if (isNext) app.store.seasons.startNext(interaction.guildId, app.clock.now());
      const notice = isNext ? NOTICES.newSeason : NOTICES.seasonMoved;
      interaction.update(sectionView('board', stateOf(interaction, app), notice));
    }),
  },
};

/** A server can open the command to anybody, and a permission can be lost while the screen is still open. */
function forManagers(handler: Handler): Handler {
  return (interaction, app, args) =>
    interaction.userMay('ManageGuild') ? handler(interaction, app, args) : interaction.reply(NOT_A_MANAGER);
}

function stateOf({ guildId }: Interaction, { store }: App): ServerState {
  return { settings: store.settings.get(guildId), season: store.seasons.current(guildId) };
}

function apply(interaction: Interaction, app: App, section: Section, change: SettingsChange | null): void {
  if (change) app.store.settings.change(interaction.guildId, change);
  interaction.update(
    sectionView(section, stateOf(interaction, app), change ? NOTICES.saved : NOTICES.unknown),
  );
}
