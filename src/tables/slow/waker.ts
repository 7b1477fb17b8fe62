import { HOUR, SECOND } from '../../lib/clock.js';
import type { Timers } from '../clocks/timers.js';
import type { Registry } from '../registry/registry.js';
import { SaveFailed, type Sleeper } from '../table-store.js';
import type { Table, TableDeps } from '../table.js';
import { TurnTable } from '../turn-table.js';
import { StoredClock } from './stored-clock.js';

/** It looks at least this often, since Discord's clock may jump. */
const LONGEST_REST = HOUR;
/** A table that is woken makes up to four requests, and Discord takes 50 a second. */
const SPACING = 200;
const RETRY_AFTER = 10 * SECOND;

/** The one timer of all slow games: it wakes each when it is due, and gives outages back. */
export class Waker {
  private due: Sleeper[] = [];
  private pacing = false;

  constructor(
    private readonly registry: Registry,
    private readonly timers: Timers,
    private readonly deps: TableDeps,
    private readonly outagesStored: () => boolean,
  ) {}

  /** Looks at the store again, soon. */
  lookSoon(): void {
    if (!this.pacing) this.lookIn(0);
  }

  /** Like `lookSoon`, if it is looking after any game. */
  lookAgain(): void {
    if (this.timers.has('wake')) this.lookSoon();
  }

  private lookIn(ms: number): void {
    this.timers.schedule('wake', ms, () => {
      this.pacing = false;
      try {
        this.look();
      } catch (err) {
        this.deps.log[err instanceof SaveFailed ? 'warn' : 'error']({ err }, 'Could not wake a slow game');
        this.lookIn(RETRY_AFTER);
      }
    });
  }

  private look(): void {
    const { waits } = this.deps.store;
    // Nobody is woken by a deadline that has yet to move.
    if (!this.outagesStored()) return this.lookIn(SECOND);
    const postponed = waits.giveBack();
    for (const id of postponed ?? []) clockOf(this.registry.live(id))?.postponed();
    if (postponed) return this.lookIn(0);
    const now = this.deps.clock.now();
    if (this.due.length === 0) this.due = this.nextDue(now);
    const next = this.due.shift();
    if (next) {
      this.pacing = true;
      this.lookIn(SPACING);
      this.wake(next, now);
    } else if (waits.any) this.lookIn(Math.min(LONGEST_REST, waits.firstAfter(now) - now));
  }

  private nextDue(now: number): Sleeper[] {
    for (const page of this.deps.store.waits.due(now)) {
      const due = page.filter((it) => this.mayWake(it));
      if (due.length > 0) return due;
    }
    return [];
  }

  private mayWake(sleeper: Sleeper): boolean {
    return this.registry.mayWake(sleeper) && this.deps.reachableSince(sleeper.guildId) < Infinity;
  }

  private wake(sleeper: Sleeper, now: number): void {
    const table = this.mayWake(sleeper) ? this.registry.find(sleeper.id) : null;
    if (!table?.record.wait || table.record.wait.wakeAt > now) return;
    this.registry.keep(table);
    clockOf(table)?.due();
  }
}

function clockOf(table: Table | undefined): StoredClock | null {
  return table instanceof TurnTable && table.turnClock instanceof StoredClock ? table.turnClock : null;
}
