import { isOpen } from '../tables/record.js';
import type { Table } from '../tables/table.js';
import { refusalNote } from '../views/notes.js';
import type { App, Handler } from './command.js';
import type { Interaction } from './interaction.js';

type TableHandler<T> = (
  press: Interaction,
  app: App,
  table: T,
  args: readonly string[],
) => ReturnType<Handler>;

/** A handler for presses whose first argument is an open table of that class. */
export function atTable<T extends Table>(
  type: abstract new (...args: never[]) => T,
  handler: TableHandler<T>,
): Handler {
  return (press, app, [id, ...args]) => {
    const table = app.here.find(id);
    if (table instanceof type && isOpen(table.record)) return handler(press, app, table, args);
    press.reply(refusalNote('game-over', app.reader));
  };
}
