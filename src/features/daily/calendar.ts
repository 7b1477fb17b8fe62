// When a club's days turn. A change of zone never begins a day: today goes on until a midnight in the new zone
// begins a later date. So no date comes twice, though one may be cut short or left out.
import { at } from '../../lib/lists.js';
import { addDays, dateIn, timeIn, UTC } from '../../lib/time-zones.js';
import type { Day } from './days.js';

export interface ZoneChange {
  readonly at: number;
  readonly zone: string;
  /** The club's day just afterwards. */
  readonly day: Day;
}

const AT_FIRST: ZoneChange = { at: 0, zone: UTC, day: '1970-01-01' };

export class Calendar {
  private readonly changes: readonly ZoneChange[];

  /** The earliest first. */
  constructor(changes: readonly ZoneChange[] = []) {
    this.changes = [AT_FIRST, ...changes];
  }

  get zone(): string {
    return at(this.changes, this.changes.length - 1).zone;
  }

  dayOf(time: number): Day {
    const { at, zone, day } = this.changes.findLast((it) => it.at <= time) ?? AT_FIRST;
    const date = dateIn(zone, time);
    return date > day && date > dateIn(zone, at) ? date : day;
  }

  /** Passes over a date that was left out. */
  dayBefore(day: Day): Day {
    return this.dayOf(this.startOf(day) - 1);
  }

  startOf(day: Day): number {
    return this.endOf(addDays(day, -1));
  }

  endOf(day: Day): number {
    const index = this.changes.findLastIndex((it) => it.day <= day);
    return Math.min(endAfter(this.changes[index] ?? AT_FIRST, day), this.changes[index + 1]?.at ?? Infinity);
  }

  /** The latest end that a day has been given since some time in it. */
  promisedEnd(day: Day, since: number): number {
    const promises = this.changes.flatMap((change, index) => {
      const next = this.changes[index + 1];
      return next?.day === day && next.at > since ? endAfter(change, day) : [];
    });
    return Math.max(this.endOf(day), ...promises);
  }

  /** The days that a change of zone cut short or left out. */
  get disturbedDays(): Day[] {
    return this.changes.slice(1).flatMap(({ day }, index) => {
      const leftOut = [-2, -1, 1, 2]
        .map((days) => addDays(day, days))
        .filter((it) => this.startOf(it) >= this.endOf(it));
      return this.endOf(day) < endAfter(at(this.changes, index), day) ? [day, ...leftOut] : leftOut;
    });
  }
}

/** When a day ends if no other change follows this one. */
function endAfter({ at, zone }: ZoneChange, day: Day): number {
  const date = dateIn(zone, at);
  return timeIn(zone, addDays(day > date ? day : date, 1));
}
