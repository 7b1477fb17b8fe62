import type { Work } from '../lib/work.js';

/** Each turn takes a share of the backlog, so that it can't outgrow a busy bot, and at least a millisecond's work. */
const PER_TURN = { share: 1 / 4, least: 2 };

/**
 * Lets work that can wait go on a little at each turn of the event loop. In a busy moment, presses and Snap's
 * flips then don't queue behind it.
 */
export class SpareTime {
  private readonly waiting: (() => void)[] = [];

  constructor(private readonly work: Work) {}

  wait(): Promise<void> {
    if (this.waiting.length === 0) setImmediate(this.release);
    return this.work.track(new Promise((resolve) => this.waiting.push(resolve)));
  }

  private readonly release = (): void => {
    const count = Math.max(PER_TURN.least, Math.ceil(this.waiting.length * PER_TURN.share));
    for (const resume of this.waiting.splice(0, count)) resume();
    if (this.waiting.length > 0) setImmediate(this.release);
  };
}
