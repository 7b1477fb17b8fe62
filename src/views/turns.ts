// Pieces that every game of turns has.
import type { Language } from '../language/language.js';
import { isPerson, type PublicRecord, type Seat } from '../tables/record.js';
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
  const sentence = t(last ? 'slow.last-reminder' : 'turns.reminder', {
    player: `<@${userId}>`,
    when: relativeTime(deadline),
  });
  return { turn: turnNumber, last, deadline, message: ping([userId], sentence, myHandButton(tableId, t)) };
}

/** The ping for a player of a slow game whose seat the computer has taken. It stays until they are back. */
export function lostSeatPing(tableId: string, userId: string, t: Language): Reminder {
  const sentence = t('slow.seat-lost', { player: `<@${userId}>` });
  return { turn: 0, message: ping([userId], sentence, myHandButton(tableId, t)) };
}

/** A line for each seat that the computer has taken over. */
export function absences(seats: readonly Seat[], t: Language, width?: number): string[] {
  return seats.flatMap((player, seat) =>
    isPerson(player) && player.presence !== 'here'
      ? `-# ${t('turns.absent', { name: seatName(t, seats, seat, width), presence: player.presence })}`
      : [],
  );
}
