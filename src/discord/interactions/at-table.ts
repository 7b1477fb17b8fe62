import { gameOf } from '../../tables/game.js';
import { whyNoOptions } from '../../tables/lobby.js';
import { overIn } from '../../tables/reach.js';
import { isOpen, isSeated } from '../../tables/record.js';
import type { Refusal } from '../../tables/refusal.js';
import { Table } from '../../tables/table.js';
import { TurnTable } from '../../tables/turn-table.js';
import { ON_PING } from '../../views/calls.js';
import { optionsPage } from '../../views/lobby-options.js';
import { refusalNote, refusalText } from '../../views/notes.js';
import { noSeatNote } from '../../views/queue.js';
import type { App, Handler } from './app.js';
import type { Interaction } from './interaction.js';

type TableHandler<T> = (
  press: Interaction,
  app: App,
  table: T,
  args: readonly string[],
) => ReturnType<Handler>;

type LobbyAct = (press: Interaction, app: App, table: Table, args: readonly string[]) => Refusal | null;

/** It may also refuse in words of its own. */
type PageAct = (...args: Parameters<LobbyAct>) => Refusal | { readonly text: string } | null;

/** A handler for presses whose first argument is an open table of that class. */
export function atTable<T extends Table>(
  type: abstract new (...args: never[]) => T,
  handler: TableHandler<T>,
): Handler {
  return (press, app, [id, ...args]) => {
    const table = app.here.find(id);
    if (table instanceof type && isOpen(table.record)) return handler(press, app, table, args);
    press.refuse(refusalNote('game-over', app.reader));
  };
}

/** A press on a lobby: answered with the changed table, or privately with why nothing changed. */
export function inLobby(act: LobbyAct): Handler {
  return atTable<Table>(Table, (press, app, table, args) => {
    const started = table.record.status !== 'lobby';
    // A second tap on Join or Start. A note would lie under the game that has just begun.
    if (started && isSeated(table.record, press.user.userId)) return press.acknowledge();
    const refusal = started ? 'already-started' : act(press, app, table, args);
    if (refusal) press.refuse(noSeatNote(refusal, table.record, press.user.userId, app.reader));
    else if (args[0] === ON_PING) answerOnPing(press, app, table);
    else app.displays.answerOnTable(table, press);
  });
}

/** A ping is no copy of its table. If its button has begun the game, the presser needs their hand. */
export function answerOnPing(press: Interaction, { displays }: App, table: Table): void {
  if (table instanceof TurnTable && table.record.status === 'playing') displays.answerWithHand(table, press);
  else press.acknowledge();
}

/** A control of a lobby's Options. A lobby that an earlier release posted carries some of these itself. */
export function onOptionsPage(act: LobbyAct): Handler {
  const onLobby = inLobby(act);
  const onPage = withOptionsPage(act);
  return (press, app, args) => (press.onPrivateMessage ? onPage : onLobby)(press, app, args);
}

/** A press that is answered with the lobby's Options as they then are, and with why nothing changed. */
export function withOptionsPage(
  act: PageAct,
  at = ([name = '']: readonly string[]): number | string => name,
): Handler {
  return atTable<Table>(Table, (press, app, table, args) => {
    const { reader } = app;
    const { userId } = press.user;
    const closed = whyNoOptions(table.record, userId);
    if (closed) return press.update(refusalNote(closed, reader));
    const why = act(press, app, table, args);
    const { record } = table;
    // Filling its last seat can start a game.
    if (record.status !== 'lobby') return press.update(refusalNote('already-started', reader));
    const refusal = typeof why === 'string' ? refusalText(why, reader) : why?.text;
    const viewer = { userId, isOver: overIn(record.guildId, app), hasBot: app.hasBot, refusal, at: at(args) };
    press.update(optionsPage(record, viewer, gameOf(reader.games, record), reader.t));
  });
}
