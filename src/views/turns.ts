// Pieces that every game of turns has.
import type { Language } from '../language/language.js';
import { isPerson, isSolo, type PublicRecord, type Seat } from '../tables/record.js';
import { shelfLifeOf } from '../tables/registry/sweep.js';
import { isSlow } from '../tables/slow/times.js';
import type { OverdueTurn } from '../tables/turn-table.js';
import { button, customId, ping, type Message } from './components.js';
import { localTime, relativeTime, seatName } from './words.js';

/** A ping. Another `turn`, or the `last` for the same one, is a new message. */
export interface Reminder {
  readonly turn: number;
  readonly last?: boolean;
  /** The one that it names. */
  readonly deadline?: number;
  readonly message: Message;
}

export function myHandButton(tableId: string, t: Language): ReturnType<typeof button> {
  return button(t('turns.my-hand'), customId('hand', tableId), 'primary');
}

/** Tells a slow game from others that its players have in the channel. */
export function slowTag(table: PublicRecord, t: Language): string | false {
  return isSlow(table) && t('slow.opened', { when: localTime(table.createdAt, 'f') });
}

/** A hand's menu of plays. The turn number makes an old menu recognisable, and makes Discord forget the last choice. */
export function playMenuId(tableId: string, turnNumber: number): string {
  return customId('play', tableId, turnNumber);
}

/** Marks the menu of a play's first step, whose values are picks. */
export const PICKING = 'pick';

/** The ping for a player who is slow to play. */
export function reminder(
  tableId: string,
  { userId, turnNumber, deadline, last }: OverdueTurn,
  t: Language,
): Reminder {
  const player = `<@${userId}>`;
  const sentence =
    deadline === null
      ? t('turns.reminder-untimed', { player })
      : t(last ? 'slow.last-reminder' : 'turns.reminder', { player, when: relativeTime(deadline) });
  return {
    turn: turnNumber,
    last,
    deadline: deadline ?? undefined,
    message: ping([userId], sentence, myHandButton(tableId, t)),
  };
}

/** The ping for a player of a slow game whose seat the computer has taken. It stays until they are back. */
export function lostSeatPing(tableId: string, userId: string, t: Language): Reminder {
  const sentence = t('slow.seat-lost', { player: `<@${userId}>` });
  return { turn: 0, message: ping([userId], sentence, myHandButton(tableId, t)) };
}

/** How a game that is put away goes on, and until when. */
export function putAwayLine(table: PublicRecord, turn: number, t: Language): string {
  if (isSolo(table)) return t('turns.put-away', table);
  const when = relativeTime(shelfLifeOf(table).deadline);
  return table.awaitedSince === undefined
    ? t('turns.put-away-together', { when })
    : t('turns.put-away-awaiting', { name: seatName(t, table.seats, turn), when });
}

/** A line for each seat that the computer has taken over. */
export function absences(seats: readonly Seat[], t: Language, width?: number): string[] {
  return seats.flatMap((player, seat) =>
    isPerson(player) && player.presence !== 'here'
      ? `-# ${t('turns.absent', { name: seatName(t, seats, seat, width), presence: player.presence })}`
      : [],
  );
}
