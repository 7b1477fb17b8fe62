import type { App, Handler, Presses } from '../../discord/interactions/app.js';
import type { Interaction } from '../../discord/interactions/interaction.js';
import { isSeated, type TableRecord } from '../../tables/record.js';
import type { Message } from '../../views/components.js';
import type { ShownGame } from '../../views/game-views.js';
import { helpView, LAST_PAGE } from './help.js';
import { findTopic, OVERVIEW, topicOf, type HelpScope } from './topics.js';

export const helpCommand: Handler = (interaction, app) => {
  const table = app.here.records.find((it) => isSeated(it, interaction.user.userId));
  open(interaction, app, helpView(scopeOf(interaction, app, table), null, app.reader));
};

export const HELP_PRESSES: Presses = {
  rules(interaction, app, [tableId = '']) {
    const scope = scopeOf(interaction, app, app.store.games.find(tableId));
    open(
      interaction,
      app,
      helpView(scope, findTopic(scope.table?.kind, app.reader.games, scope), app.reader),
    );
  },
  help: (interaction, app, [tableId, topic, page, privacy]) =>
    turnTo(interaction, app, tableId, topic, privacy ? LAST_PAGE : Number(page)),
  'help-variant': (interaction, app, [tableId]) =>
    turnTo(interaction, app, tableId, interaction.values[0], 0),
};

/** Answers with a game's rules as the caller's table plays them, or else another table here, or the server. */
export function rulesCommand(interaction: Interaction, app: App, game: ShownGame): void {
  const tables = app.here.records.filter(({ kind }) => kind === game.kind);
  const scope = scopeOf(
    interaction,
    app,
    tables.find((it) => isSeated(it, interaction.user.userId)) ?? tables[0],
  );
  open(interaction, app, helpView(scope, topicOf(game, scope), app.reader));
}

/** Help covers the reader's table, or a lobby that they may yet join, which is told so. */
function open(interaction: Interaction, { here }: App, page: Message): void {
  const { userId } = interaction.user;
  const table = here.first(
    (record) => isSeated(record, userId),
    ({ status }) => status === 'lobby',
  );
  table?.reading?.(userId);
  interaction.reply(page);
}

function turnTo(interaction: Interaction, app: App, tableId = '', name = '', page: number): void {
  const scope = scopeOf(interaction, app, app.store.games.find(tableId));
  const topic = findTopic(name, app.reader.games, scope);
  interaction.update(helpView(scope, topic, app.reader, topic || name === OVERVIEW ? page : 0));
}

function scopeOf({ club }: Interaction, { store, links, lines }: App, table?: TableRecord | null): HelpScope {
  return {
    table: table?.guildId === club.id ? table : null,
    settings: store.settings.get(club.id),
    links,
    lines,
  };
}
