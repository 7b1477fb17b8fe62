// The times of a slow game. They are in its record, so nothing about it is in memory between turns.
import { DAY, HOUR, MINUTE } from '../../lib/clock.js';
import { peopleHere, type PublicRecord, type Wait } from '../record.js';

/** An outage longer than this is added to the deadlines. */
export const LONG_OUTAGE = 10 * MINUTE;
const LOBBY_LIFETIME = DAY;
/** How long a lobby that could start waits for one more person. */
const LAST_CALL = HOUR;
const LAST_PING = { share: 1 / 4, most: 12 * HOUR };

/** 0 unless it is a slow game. */
export function slowTurnLength({ options }: Pick<PublicRecord, 'options'>): number {
  return ((options as { turn_hours?: number }).turn_hours ?? 0) * HOUR;
}

export function isSlow(record: Pick<PublicRecord, 'options'>): boolean {
  return slowTurnLength(record) > 0;
}

export function newWait(now: number, length: number): Wait {
  return { since: now, deadline: now + length, warned: false, wakeAt: now };
}

/** Whether a slow lobby starts at its deadline, and doesn't expire. */
export function startsByItself(record: PublicRecord): boolean {
  return record.status === 'lobby' && isSlow(record) && peopleHere(record).length > 1;
}

/** A lobby's wait begins again when somebody joins, and when too few are left to start. */
export function lobbyWait(before: PublicRecord, next: PublicRecord, now: number): Wait {
  const starts = startsByItself(next);
  const goesOn = starts === startsByItself(before) && peopleHere(next).length <= peopleHere(before).length;
  if (next.wait && goesOn) return { ...next.wait, wakeAt: now };
  return newWait(now, starts ? LAST_CALL : LOBBY_LIFETIME);
}

/** The time of the last ping if that is still to come, and else the deadline. */
export function nextWake(record: PublicRecord, { warned, deadline }: Wait): number {
  if (warned || record.status === 'lobby') return deadline;
  return deadline - Math.min(slowTurnLength(record) * LAST_PING.share, LAST_PING.most);
}

/** The wait of a table that is woken now. If that is long overdue, as after an import, the delay is given back. */
export function woken(record: PublicRecord, wait: Wait, now: number): Wait {
  const late = now - wait.wakeAt;
  const fair = { ...wait, deadline: wait.deadline + (late > LONG_OUTAGE ? late : 0) };
  return { ...fair, warned: wait.warned || now >= nextWake(record, fair) };
}
