// Dates and hours in IANA time zones, by Intl. A date is written `2031-05-17`.
import { DAY, HOUR, MINUTE } from './clock.js';
import { memoised } from './memo.js';

export const UTC = 'UTC';
/** Every zone's clocks differ from UTC by a multiple of this, and by no more than `FURTHEST`. */
const STEP = 15 * MINUTE;
export const FURTHEST = 14 * HOUR;

// Swedish writes dates and times in ISO's order.
const formatFor = memoised(
  (timeZone: string) => new Intl.DateTimeFormat('sv', { timeZone, dateStyle: 'short', timeStyle: 'short' }),
);

/** What a zone's clocks show, as `2031-05-17 09:30`. */
export function clockIn(zone: string, time: number): string {
  if (zone !== UTC) return formatFor(zone).format(time);
  return new Date(time).toISOString().slice(0, 16).replace('T', ' ');
}

export function dateIn(zone: string, time: number): string {
  return clockIn(zone, time).slice(0, 10);
}

export function addDays(date: string, days: number): string {
  return dateIn(UTC, Date.parse(date) + days * DAY);
}

/** When a zone's clocks reach an hour of a date, or jump past it. */
export function timeIn(zone: string, date: string, hour = 0): number {
  const inUtc = Date.parse(date) + hour * HOUR;
  if (zone === UTC) return inUtc;
  const wanted = clockIn(UTC, inUtc);
  let [early, late] = [inUtc - FURTHEST - STEP, inUtc + FURTHEST];
  while (late - early > STEP) {
    const middle = early + Math.floor((late - early) / STEP / 2) * STEP;
    if (clockIn(zone, middle) < wanted) early = middle;
    else late = middle;
  }
  return late;
}

/** Intl's own name for a zone, given in any case or under an alias; null if it is none. */
export function knownZone(name: string): string | null {
  // Newer Nodes would take an offset, which knows nothing of summer time.
  if (!/^[a-z]/i.test(name)) return null;
  try {
    return new Intl.DateTimeFormat('en', { timeZone: name }).resolvedOptions().timeZone;
  } catch {
    return null;
  }
}
