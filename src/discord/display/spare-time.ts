import type { Work } from '../../lib/work.js';

/** Edits at each turn. The others get what the urgent ones leave of a few milliseconds' work, and never nothing. */
const PER_TURN = { urgent: 24, usual: 6, others: 2 };

/**
 * Lets edits go on a few at each turn of the event loop. A bot that has too much to do then slows its games down,
 * and still answers every press at once.
 */
export class SpareTime {
  private readonly urgent: (() => void)[] = [];
  private readonly others: (() => void)[] = [];

  constructor(private readonly work: Work) {}

  wait(isUrgent: boolean): Promise<void> {
    if (this.urgent.length + this.others.length === 0) setImmediate(this.release);
    const done = this.work.begin();
    return new Promise((resolve) =>
      (isUrgent ? this.urgent : this.others).push(() => {
        resolve();
        done();
      }),
    );
  }

  private readonly release = (): void => {
    const { urgent, others } = this;
    const first = urgent.splice(0, PER_TURN.urgent);
    const room = Math.max(PER_TURN.others, PER_TURN.usual - first.length);
    for (const resume of first.concat(others.splice(0, room))) resume();
    if (urgent.length + others.length > 0) setImmediate(this.release);
  };
}
