// The times of a slow game. They are in its record, so nothing about it is in memory between turns.
import { DAY, HOUR, MINUTE } from '../lib/clock.js';
import type { PublicRecord, Wait } from './record.js';
import type { LogEntry } from './rules.js';

export const SLOW_LOBBY_LIFETIME = DAY;
/** An outage longer than this is added to the deadlines. */
export const LONG_OUTAGE = 10 * MINUTE;
/** A turn is lost only if Discord could be reached for this long before. */
export const LAST_CHANCE = MINUTE;
/** A game that can't be shown is kept for this long after its deadline. */
export const STRANDED_WAIT = 7 * DAY;
const LAST_PING = { share: 1 / 4, most: 12 * HOUR };

/** Null unless these are the options of a slow game. */
export function slowTurnLength(options: object): number | null {
  const { turn_hours } = options as { turn_hours?: number };
  return turn_hours ? turn_hours * HOUR : null;
}

export function isSlow({ options }: Pick<PublicRecord, 'options'>): boolean {
  return slowTurnLength(options) !== null;
}

/** Whether the computer made a seat's last play, and its person hasn't come back since. */
export function missedLastTurn(log: readonly LogEntry[], seat: number): boolean {
  const entries = log as readonly (LogEntry & { seat?: number; by?: string })[];
  const last = entries.findLast((it) => (it.type === 'play' || it.type === 'presence') && it.seat === seat);
  return last?.by?.startsWith('computer:') ?? false;
}

export function newWait(now: number, length: number): Wait {
  return { since: now, deadline: now + length, warned: false, wakeAt: now };
}

/** The time of the last ping if that is still to come, and else the deadline. */
export function nextAlarm({ status, options }: PublicRecord, { warned, deadline }: Wait): number {
  if (warned || status === 'lobby') return deadline;
  return deadline - Math.min((slowTurnLength(options) ?? 0) * LAST_PING.share, LAST_PING.most);
}

/** The wait of a table that is woken now. If that is long overdue, as after an import, the delay is given back. */
export function woken(record: PublicRecord, wait: Wait, now: number): Wait {
  const late = now - wait.wakeAt;
  const fair = { ...wait, deadline: wait.deadline + (late > LONG_OUTAGE ? late : 0) };
  return { ...fair, warned: wait.warned || now >= nextAlarm(record, fair) };
}
