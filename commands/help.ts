import { serverCommand, type App, type Command } from '../src/discord/command.js';
import type { Interaction } from '../src/discord/interaction.js';
import { VARIANTS } from '../src/games/snap/options.js';
import type { Kind, TableRecord } from '../src/tables/record.js';
import { TOPICS, type Setting } from '../src/views/help/book.js';
import { helpView } from '../src/views/help/help.js';

export const help: Command = {
  definition: serverCommand('help', 'The games, their rules and every command').toJSON(),

  run(interaction, app) {
    const table = app.tables.seatedAt(interaction.channelId, interaction.user.userId)?.record ?? null;
    interaction.reply(helpView(settingOf(interaction, app, table), app.emoji, 'overview'));
  },

  presses: {
    rules(interaction, app, [tableId]) {
      const table = findTable(interaction, app, tableId);
      if (table) replyWithRules(interaction, app, table.kind, table);
      else interaction.reply(helpView(settingOf(interaction, app, null), app.emoji, 'overview'));
    },

    help(interaction, app, [tableId, wanted, page]) {
      const setting = settingOf(interaction, app, findTable(interaction, app, tableId));
      const topic = TOPICS.find((it) => it === wanted);
      interaction.update(helpView(setting, app.emoji, topic ?? 'overview', topic ? Number(page) : 0));
    },

    'help-variant'(interaction, app, [tableId]) {
      const setting = settingOf(interaction, app, findTable(interaction, app, tableId));
      const variant = VARIANTS.find((it) => it === interaction.values[0]) ?? setting.snap.variant;
      interaction.update(helpView(setting, app.emoji, variant));
    },
  },
};

/** Answers with a game's rules as the caller's table plays them, or else another table here, or the server. */
export function showRules(interaction: Interaction, app: App, kind: Kind): void {
  const own = app.tables.seatedAt(interaction.channelId, interaction.user.userId);
  const table = [own, ...app.tables.inChannel(interaction.channelId)]
    .map((it) => it?.record)
    .find((record) => record?.kind === kind);
  replyWithRules(interaction, app, kind, table ?? null);
}

function replyWithRules(interaction: Interaction, app: App, kind: Kind, table: TableRecord | null): void {
  const setting = settingOf(interaction, app, table);
  interaction.reply(helpView(setting, app.emoji, kind === 'snap' ? setting.snap.variant : kind));
}

function findTable({ guildId }: Interaction, app: App, id: string | undefined): TableRecord | null {
  const table = id ? app.store.games.find(id) : null;
  return table?.guildId === guildId ? table : null;
}

function settingOf({ guildId }: Interaction, app: App, table: TableRecord | null): Setting {
  const defaults = app.store.settings.get(guildId);
  return {
    table,
    snarkas: table?.kind === 'snarkas' ? table.options : defaults.snarkas,
    snap: table?.kind === 'snap' ? table.options : defaults.snap,
  };
}
