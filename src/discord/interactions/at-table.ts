import { isOpen, isSeated } from '../../tables/record.js';
import type { Refusal } from '../../tables/refusal.js';
import { Table } from '../../tables/table.js';
import { refusalNote } from '../../views/notes.js';
import type { App, Handler } from './app.js';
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

/** A press on a lobby: answered with the changed table, or privately with why nothing changed. */
export function inLobby(
  act: (press: Interaction, app: App, table: Table, args: readonly string[]) => Refusal | null,
): Handler {
  return atTable<Table>(Table, (press, app, table, args) => {
    const started = table.record.status !== 'lobby';
    // A second tap on Join or Start. A note would lie under the game that has just begun.
    if (started && isSeated(table.record, press.user.userId)) return press.acknowledge();
    const refusal = started ? 'already-started' : act(press, app, table, args);
    if (refusal) press.reply(refusalNote(refusal, app.reader));
    else app.displays.answerOnTable(table, press);
  });
}
