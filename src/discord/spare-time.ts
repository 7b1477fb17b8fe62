import type { Work } from '../lib/work.js';

/** A few milliseconds' work. Hands get what the tables leave of it, and never less than their own part. */
const PER_TURN = { all: 8, hands: 2 };

/**
 * Lets edits go on a few at each turn of the event loop, tables before hands. A bot that has too much to do then
 * slows its games down, and still answers every press at once.
 */
export class SpareTime {
  private readonly waiting = { table: [] as (() => void)[], hand: [] as (() => void)[] };
  private scheduled = false;

  constructor(private readonly work: Work) {}

  wait(kind: 'table' | 'hand'): Promise<void> {
    if (!this.scheduled) setImmediate(this.release);
    this.scheduled = true;
    const done = this.work.begin();
    return new Promise((resolve) =>
      this.waiting[kind].push(() => {
        resolve();
        done();
      }),
    );
  }

  private readonly release = (): void => {
    const { table, hand } = this.waiting;
    const tables = table.splice(0, PER_TURN.all - Math.min(hand.length, PER_TURN.hands));
    for (const resume of tables.concat(hand.splice(0, PER_TURN.all - tables.length))) resume();
    this.scheduled = table.length + hand.length > 0;
    if (this.scheduled) setImmediate(this.release);
  };
}
