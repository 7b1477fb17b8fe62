import type { App, Handler } from '../../src/discord/command.js';
import type { Interaction } from '../../src/discord/interaction.js';
import { isOpen, type Kind } from '../../src/tables/record.js';
import type { Table } from '../../src/tables/table.js';
import { refusalNote, tableElsewhere } from '../../src/views/notes.js';

type TableHandler<T extends Table> = (
  press: Interaction,
  app: App,
  table: T,
  args: readonly string[],
) => ReturnType<Handler>;
type TableClass<T extends Table> = abstract new (...args: never[]) => T;

/** A table of the channel that the interaction came from. */
export function findHere(interaction: Interaction, app: App, id: string | undefined): Table | null {
  const table = id ? app.tables.find(id) : null;
  return table?.record.channelId === interaction.channelId ? table : null;
}

/** A handler for presses whose first argument is an open table of that class. */
export function atTable<T extends Table>(type: TableClass<T>, handler: TableHandler<T>): Handler {
  return (press, app, [id, ...args]) => {
    const table = findHere(press, app, id);
    if (!(table instanceof type) || !isOpen(table.record)) return press.reply(refusalNote('game-over'));
    app.presenter.heard(table, press);
    return handler(press, app, table, args);
  };
}

/** The caller's table of that kind in this channel. If they have none, they are told, and this is null. */
export function ownTable(interaction: Interaction, app: App, kind: Kind): Table | null {
  const { guildId, channelId, user } = interaction;
  const table = app.tables.seatedAt(channelId, user.userId);
  if (table?.record.kind === kind) {
    app.presenter.heard(table, interaction);
    return table;
  }
  const elsewhere = app.tables.seatedIn(guildId, user.userId).find((it) => it.record.kind === kind);
  interaction.reply(
    elsewhere ? tableElsewhere(elsewhere.record, app.presenter.linkTo(elsewhere)) : refusalNote('no-table'),
  );
  return null;
}
