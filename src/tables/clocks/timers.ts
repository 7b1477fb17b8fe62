import type { Logger } from 'pino';
import { MINUTE, SECOND, type Cancel, type Clock } from '../../lib/clock.js';
import { isOpen, type TableRecord } from '../record.js';
import { SaveFailed } from '../table-store.js';

const RETRY_AFTER = 2 * SECOND;
/** A step that is broken fails again at once. Faults that lie further apart than this are unrelated. */
const FAULT_LIMIT = { count: 3, within: MINUTE };

/** Timers by name. Setting one replaces any earlier one of that name. */
export class Timers {
  closed = false;
  private readonly pending = new Map<string, Cancel>();

  constructor(protected readonly clock: Clock) {}

  get idle(): boolean {
    return this.pending.size === 0;
  }

  has(name: string): boolean {
    return this.pending.has(name);
  }

  schedule(name: string, ms: number, run: () => void): void {
    this.cancel(name);
    if (this.closed) return;
    const cancel = this.clock.after(ms, () => {
      this.pending.delete(name);
      run();
    });
    this.pending.set(name, cancel);
  }

  /** Like `schedule`, for a step that waits for a call and not a time. The call may come at once. */
  waitFor(name: string, subscribe: (call: () => void) => Cancel, run: () => void): void {
    this.cancel(name);
    if (this.closed) return;
    let waiting = true;
    const cancel = subscribe(() => {
      waiting = false;
      this.pending.delete(name);
      run();
    });
    if (waiting) this.pending.set(name, cancel);
  }

  cancel(...names: string[]): void {
    for (const name of names) {
      this.pending.get(name)?.();
      this.pending.delete(name);
    }
  }

  /** Cancels them all, for good. */
  close(): void {
    this.closed = true;
    this.cancel(...this.pending.keys());
  }
}

/** One table's timers. A step that throws is tried again, so it must be safe to repeat, and other tables never notice. */
export class TableTimers extends Timers {
  private faultTimes: readonly number[] = [];

  constructor(
    clock: Clock,
    private readonly log: Logger,
    private readonly table: { readonly record: TableRecord },
    private readonly onBroken: () => void,
  ) {
    super(clock);
  }

  override schedule(name: string, ms: number, run: () => void): void {
    super.schedule(name, ms, () => this.attempt(name, run));
  }

  override waitFor(name: string, subscribe: (call: () => void) => Cancel, run: () => void): void {
    super.waitFor(name, subscribe, () => this.attempt(name, run));
  }

  /** Runs, now, a step that no player is waiting on. */
  attempt(name: string, run: () => void): void {
    if (this.closed || !isOpen(this.table.record)) return;
    try {
      run();
    } catch (err) {
      this.failed(name, err, run);
    }
  }

  failed(step: string, err: unknown, retry: () => void): void {
    this.log.error({ err, table: this.table.record.id, step }, 'A step of a table failed');
    const now = this.clock.now();
    if (!(err instanceof SaveFailed))
      this.faultTimes = [...this.faultTimes.filter((time) => now - time < FAULT_LIMIT.within), now];
    if (this.faultTimes.length < FAULT_LIMIT.count) this.schedule(step, RETRY_AFTER, retry);
    else this.schedule('fault', RETRY_AFTER, this.onBroken);
  }
}
