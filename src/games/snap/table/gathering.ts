import { SECOND } from '../../../lib/clock.js';

/** How long a press on Resume shows that somebody is at the table. */
export const READY_FOR = 30 * SECOND;

/** After a pause that people may have walked away from, nobody races until all of them are back. */
export class Gathering {
  private readonly readyAt = new Map<number, number>();

  ready(seat: number, at: number): void {
    this.readyAt.set(seat, at);
  }

  /** Those of these seats that aren't ready. */
  missing(seats: readonly number[], now: number): number[] {
    return seats.filter((seat) => now >= (this.readyAt.get(seat) ?? -Infinity) + READY_FOR);
  }
}
