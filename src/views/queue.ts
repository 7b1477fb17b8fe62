import type { Language } from '../language/language.js';
import { gameOf } from '../tables/game.js';
import { isSlow } from '../tables/slow/times.js';
import { isQueued, takesQueue } from '../tables/waiting/queue.js';
import { isOpen, isSeated, type PublicRecord } from '../tables/record.js';
import type { Refusal } from '../tables/refusal.js';
import { button, customId, note, type Message } from './components.js';
import type { Reader } from './game-views.js';
import { refusalNote, refusalText } from './notes.js';
import { openButton } from './open-button.js';
import { listedNames } from './words.js';

export function nextButton(tableId: string, t: Language): ReturnType<typeof button> {
  return button(t('queue.next'), customId('next', tableId));
}

/** Who is next, if anybody is. `width` is that of each name, and those past the first `named` are only counted. */
export function queueLine(table: PublicRecord, t: Language, width?: number, named = Infinity): string | null {
  const waiting = table.queue?.filter(({ userId }) => !isSeated(table, userId)) ?? [];
  if (waiting.length === 0) return null;
  const names = listedNames(t, [...table.seats, ...waiting], width).slice(table.seats.length);
  const rest = names.length > named ? ` +${names.length - named}` : '';
  return t('queue.line', { names: t.list(names.slice(0, named)) + rest });
}

/** Somebody who finds no seat at a table can still ask for its next game. */
export function noSeatNote(refusal: Refusal, table: PublicRecord, userId: string, reader: Reader): Message {
  if (refusal !== 'table-full' && refusal !== 'seats-held' && refusal !== 'already-started')
    return refusalNote(refusal, reader);
  if (isQueued(table, userId)) return note(`${refusalText(refusal, reader)} ${reader.t('queue.joined')}`);
  const mayQueue = takesQueue(table) && !(isOpen(table) && isSeated(table, userId));
  const buttons = mayQueue ? [nextButton(table.id, reader.t)] : [];
  // A slow table's next game is weeks away.
  if (isSlow(table) && table.status === 'playing' && !isSeated(table, userId))
    buttons.push(
      openButton(reader.t('table.open'), { game: gameOf(reader.games, table), options: table.options }),
    );
  return refusalNote(refusal, reader, ...buttons);
}

/** Where a press on I'm next has left somebody, if it wasn't on the table, which shows that. */
export function queuedNote(table: PublicRecord, userId: string, t: Language): Message {
  if (isOpen(table) && isSeated(table, userId)) return note(t('queue.seated'));
  return note(t(isQueued(table, userId) ? 'queue.joined' : 'queue.left'), nextButton(table.id, t));
}
