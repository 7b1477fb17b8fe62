import { MINUTE, SECOND, type Cancel } from '../lib/clock.js';
import { LONG_OUTAGE } from './slow.js';
import type { TableDeps } from './table.js';
import type { Sleeper } from './table-store.js';

/** How often the bot notes that it is up, while there is a slow game. An outage is measured from the last note. */
const PULSE = 5 * MINUTE;
/** A table that is woken makes up to four requests, and Discord takes 50 a second. */
const SPACING = 200;
const RETRY_AFTER = 10 * SECOND;

export interface Sleepers {
  connected(): boolean;
  /** False for a table that is awake, or another process's. */
  mayWake(sleeper: Sleeper): boolean;
  wake(id: string): void;
  /** The stored deadlines of these tables have moved. */
  reload(ids: readonly string[]): void;
}

/** The one timer of all slow games: it wakes each when it is due, and gives outages back. */
export class Alarm {
  private due: Sleeper[] = [];
  private cancel: Cancel | null = null;
  private pacing = false;
  private givingBack = false;
  private closed = false;

  constructor(
    private readonly deps: Pick<TableDeps, 'clock' | 'store' | 'log'>,
    private readonly sleepers: Sleepers,
  ) {}

  /** Looks at the store again, soon. */
  set(): void {
    if (!this.pacing) this.later(0);
  }

  /** Notes that the bot is up, and gives some games an outage back. False if it isn't connected, or that can't be stored. */
  pulse(): boolean {
    const { clock, store, log } = this.deps;
    if (!this.sleepers.connected()) return false;
    try {
      const outage = store.waits.pulse(clock.now(), LONG_OUTAGE);
      if (outage > 0)
        log.info(`The slow games are given back an outage of ${Math.round(outage / MINUTE)} minutes`);
      const ids = store.waits.giveBack();
      this.givingBack = ids !== null;
      if (ids) this.sleepers.reload(ids);
      return true;
    } catch (err) {
      log.warn({ err }, 'Could not store that the bot is up, so the slow games wait');
      return false;
    }
  }

  close(): void {
    if (this.cancel && !this.closed) this.pulse();
    this.closed = true;
    this.cancel?.();
  }

  private later(ms: number): void {
    this.cancel?.();
    if (this.closed) return;
    this.cancel = this.deps.clock.after(ms, () => {
      this.cancel = null;
      this.pacing = false;
      try {
        this.ring();
      } catch (err) {
        this.deps.log.error({ err }, 'Could not wake a slow game');
        this.later(RETRY_AFTER);
      }
    });
  }

  private ring(): void {
    if (!this.pulse()) return this.later(RETRY_AFTER);
    // Nobody is woken by a deadline that has yet to move.
    if (this.givingBack) return this.later(0);
    const { waits } = this.deps.store;
    const now = this.deps.clock.now();
    if (this.due.length === 0) this.due = this.nextDue(now);
    const next = this.due.shift();
    if (next) {
      this.pacing = true;
      this.later(SPACING);
      if (this.sleepers.mayWake(next)) this.sleepers.wake(next.id);
    } else if (waits.any) this.later(Math.min(PULSE, waits.firstAfter(now) - now));
  }

  private nextDue(now: number): Sleeper[] {
    for (const page of this.deps.store.waits.due(now)) {
      const due = page.filter((it) => this.sleepers.mayWake(it));
      if (due.length > 0) return due;
    }
    return [];
  }
}
