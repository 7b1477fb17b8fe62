// Who is next at a table, and who makes room for them in its rematch.
import { HOUR, SECOND } from '../../lib/clock.js';
import { whyKeptOut } from '../guests.js';
import { HOST_HEAD_START, type Seating } from '../lobby.js';
import type { IsOver } from '../reach.js';
import { isSeated, seatOf, type Person, type PublicRecord } from '../record.js';
import type { Refusal } from '../refusal.js';
import { awaited } from './rematch.js';
import { isSlow } from '../slow/times.js';

export const LONGEST_QUEUE = 10;
/** How long a game's players have to press Rematch, before whoever is next is asked to. */
export const REMATCH_WAIT = 30 * SECOND;
/** After so long, whoever was next at a live game has probably gone, and is invited instead of seated. */
const QUEUE_LIFE = HOUR;
/** Above any score. */
const WON = Number.MAX_SAFE_INTEGER;

/** Whether anybody may ask for its next game. A feature that opens a game chooses who plays in the next one too. */
export function takesQueue({ origin, byInvitation, opponentId, queue }: PublicRecord): boolean {
  // A table keeps the button once it has had a queue, so that none of its buttons moves.
  if (queue) return true;
  return (!origin || origin.type === 'rematch') && !byInvitation && !opponentId;
}

export function isQueued({ queue = [] }: PublicRecord, userId: string): boolean {
  return queue.some((it) => it.userId === userId);
}

export function queueWithout({ queue = [] }: PublicRecord, userId: string): Person[] {
  return queue.filter((it) => it.userId !== userId);
}

/** The queue with this person at its end. */
export function queueWith(table: PublicRecord, person: Person): Person[] | Refusal {
  const { queue = [], status, byInvitation } = table;
  if (!takesQueue(table) || (byInvitation && seatOf(table, person.userId) === null)) return 'locked';
  const keptOut = status === 'lobby' && whyKeptOut(table, person.userId);
  if (keptOut) return keptOut;
  return queue.length >= LONGEST_QUEUE ? 'queue-full' : [...queue, person];
}

/** Those in an ended game's queue for whom its rematch has a seat. Somebody who played on to its end always stays. */
export function nextUp(
  before: PublicRecord,
  seating: Seating,
  maySit: (userId: string) => boolean,
): Person[] {
  const stayers = seatsKept(before);
  const winners = stayers.filter((seat) => rankOf(before, seat) === WON).length;
  const room = seating.max - Math.max(winners, Math.min(1, stayers.length));
  return (before.queue ?? [])
    .filter(({ userId }) => !isSeated(before, userId) && maySit(userId))
    .slice(0, room);
}

export function isQueueStale(before: PublicRecord, isOver: IsOver): boolean {
  const since = before.ending?.at;
  return !isSlow(before) && since !== undefined && isOver({ since, deadline: since + QUEUE_LIFE });
}

/**
 * Whether a rematch's free seats are all held for people with a better claim: the winners, then the queue, then the
 * others by their scores. Of equals, whoever comes first sits. A hold lapses, in case its owner has gone.
 */
export function areSeatsHeld(
  lobby: Pick<PublicRecord, 'seats' | 'createdAt' | 'options'>,
  before: PublicRecord | null,
  seating: Seating,
  userId: string,
  isOver: IsOver,
): boolean {
  const since = lobby.createdAt;
  const hold = { since, deadline: since + (isSlow(lobby) ? HOUR : HOST_HEAD_START) };
  if (!before?.queue?.length || isOver(hold)) return false;
  const seat = isSeated(before, userId) ? seatOf(before, userId) : null;
  const rank = seat !== null ? rankOf(before, seat) : isQueued(before, userId) ? WON - 1 : -Infinity;
  const ahead = awaited(lobby, before).filter((it) => rankOf(before, it) > rank);
  return lobby.seats.length + ahead.length >= seating.max;
}

function seatsKept(before: PublicRecord): number[] {
  return awaited({ seats: [] }, before);
}

/** A win counts only if somebody lost, and giving a game up is worse than any score. */
function rankOf({ seats, winners, ending, verdict }: PublicRecord, seat: number): number {
  if (winners.includes(seat) && winners.length < seats.length) return WON;
  if (verdict?.findings[seat]?.forfeit) return -WON;
  return ending?.standings.find((side) => side.seats.includes(seat))?.score ?? 0;
}
