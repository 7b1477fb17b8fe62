import { PermissionFlagsBits } from 'discord.js';
import type { App, Command } from '../src/discord/interactions/command.js';
import type { Interaction } from '../src/discord/interactions/interaction.js';
import type { SettingsChange } from '../src/standings/guild-settings.js';
import { MENU_SIZE } from '../src/views/components.js';
import { fieldsFor, sectionsFor } from '../src/views/settings/fields.js';
import { confirmSeason, overview, sectionView, type ServerState } from '../src/views/settings/pages.js';
import { HONOURS_PRESSES, honoursPage } from './honours.js';
import { isDiscordId, needing } from './presses.js';
import { serverCommand } from './server-command.js';

const forManagers = needing('ManageGuild');

export const settings: Command = {
  define: ({ t }) =>
    serverCommand('settings', t('command.settings'))
      .setDefaultMemberPermissions(PermissionFlagsBits.ManageGuild)
      .toJSON(),

  run: forManagers((interaction, app) => interaction.reply(overview(stateOf(interaction, app), app.reader))),

  presses: {
    ...Object.fromEntries(Object.entries(HONOURS_PRESSES).map(([name, it]) => [name, forManagers(it)])),

    settings: forManagers((interaction, app, [section = '']) => {
      if (section === 'honours') return honoursPage(interaction, app, []);
      const { reader } = app;
      const state = stateOf(interaction, app);
      const known = sectionsFor(reader.games, reader.t).has(section);
      interaction.update(known ? sectionView(section, state, reader) : overview(state, reader));
    }),

    // Release 1.0's menus name no section.
    'settings-set': forManagers((interaction, app, [name, section]) => {
      const field = fieldsFor(app.reader.games, app.readers.languages.codes).find(
        (it) => it.name === name && it.section === (section ?? it.section),
      );
      if (!field) return interaction.update(overview(stateOf(interaction, app), app.reader, 'unknown'));
      const value = field.choices.find((it) => String(it) === interaction.values[0]);
      apply(interaction, app, field.section, value === undefined ? null : field.set(value));
    }),

    // "Allow everywhere" comes here too: a button has no values.
    'settings-channels': forManagers((interaction, app) => {
      const channelIds = [...new Set(interaction.values)];
      const valid = channelIds.length <= MENU_SIZE && channelIds.every(isDiscordId);
      apply(interaction, app, 'channels', valid ? { channelIds } : null);
    }),

    // The confirmation names its season, so that a double click or a second manager starts no further one.
    'settings-season': forManagers((interaction, app, [confirmed]) => {
      const { season } = stateOf(interaction, app);
      if (confirmed === undefined) return interaction.update(confirmSeason(season, app.reader.t));
      const isNext = confirmed === String(season.number + 1);
      if (isNext) app.store.seasons.startNext(interaction.guildId, app.clock.now());
      app.honours.refresh(interaction.guildId);
      interaction.update(
        sectionView('board', stateOf(interaction, app), app.reader, isNext ? 'new-season' : 'season-moved'),
      );
    }),
  },
};

function stateOf({ guildId }: Interaction, { store, readers }: App): ServerState {
  return {
    languages: readers.languages.codes,
    settings: store.settings.get(guildId),
    season: store.seasons.current(guildId),
  };
}

function apply(interaction: Interaction, app: App, section: string, change: SettingsChange | null): void {
  if (change) app.store.settings.change(interaction.guildId, change);
  app.honours.refresh(interaction.guildId);
  interaction.update(
    sectionView(section, stateOf(interaction, app), app.reader, change ? 'saved' : 'unknown'),
  );
}
