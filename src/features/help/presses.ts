import type { App, Handler, Presses } from '../../discord/interactions/app.js';
import { indexIn } from '../../discord/interactions/guards.js';
import type { Interaction } from '../../discord/interactions/interaction.js';
import { stampOf } from '../../lib/snowflake.js';
import { isSeated, type TableRecord } from '../../tables/record.js';
import type { Message } from '../../views/components.js';
import type { ShownGame } from '../../views/game-views.js';
import { helpView, LAST_PAGE } from './help.js';
import { findTopic, OVERVIEW } from './topics.js';

export const helpCommand: Handler = (interaction, app) => {
  const table = app.here.records.find((it) => isSeated(it, interaction.user.userId));
  open(interaction, app, table, OVERVIEW);
};

/** Answers with a game's rules as the caller's table plays them, or else another table here, or the club. */
export function rulesCommand(interaction: Interaction, app: App, { kind }: ShownGame): void {
  const tables = app.here.records.filter((it) => it.kind === kind);
  open(interaction, app, tables.find((it) => isSeated(it, interaction.user.userId)) ?? tables[0], kind);
}

export const HELP_PRESSES: Presses = {
  rules(press, app, [tableId]) {
    // Like any other of its buttons, this brings back a game that was put away.
    app.here.find(tableId);
    const table = tableNamed(app, tableId);
    open(press, app, table, table?.kind);
  },
  help: (press, app, [tableId, topic, page, part]) =>
    press.update(
      pageOf(
        press,
        app,
        tableNamed(app, tableId),
        topic,
        part === 'privacy' ? LAST_PAGE : Number(page),
        indexIn(part),
      ),
    ),
  'help-variant': (press, app, [tableId]) =>
    press.update(pageOf(press, app, tableNamed(app, tableId), press.values[0])),
};

/** Help covers the reader's table, or a lobby that they may yet join, which is told so. */
function open(interaction: Interaction, app: App, table?: TableRecord, topic?: string): void {
  const { userId } = interaction.user;
  const covered = app.here.first(
    (record) => isSeated(record, userId),
    ({ status }) => status === 'lobby',
  );
  covered?.reading?.(userId, stampOf(interaction.id));
  interaction.reply(pageOf(interaction, app, table, topic));
}

function pageOf(
  { club, user: { userId } }: Interaction,
  app: App,
  table?: TableRecord,
  name?: string,
  page = 0,
  part = 0,
): Message {
  const { store, links, lines, reader } = app;
  const scope = {
    table: table ?? null,
    settings: store.settings.get(club.id),
    userId,
    club,
    links,
    installUrl: app.installUrl(),
    lines,
  };
  const topic = findTopic(name, reader.games, scope);
  return helpView(scope, topic, reader, topic || name === OVERVIEW ? page : 0, part);
}

function tableNamed({ store, sight }: App, id = ''): TableRecord | undefined {
  const table = store.games.find(id);
  return table && sight.seesGame(table) ? table : undefined;
}
