import { MINUTE, SECOND } from '../../lib/clock.js';
import type { Timers } from '../clocks/timers.js';
import type { Registry } from '../registry/registry.js';
import type { Sleeper } from '../table-store.js';
import type { Table, TableDeps } from '../table.js';
import { TurnTable } from '../turn-table.js';
import { StoredClock } from './stored-clock.js';
import { LONG_OUTAGE } from './times.js';

/** How often the bot notes that it is up, while there is a slow game. An outage is measured from the last note. */
const PULSE = 5 * MINUTE;
/** A table that is woken makes up to four requests, and Discord takes 50 a second. */
const SPACING = 200;
const RETRY_AFTER = 10 * SECOND;

/** The one timer of all slow games: it wakes each when it is due, and gives outages back. */
export class Waker {
  private due: Sleeper[] = [];
  private pacing = false;
  private givingBack = false;

  constructor(
    private readonly registry: Registry,
    private readonly timers: Timers,
    private readonly deps: TableDeps,
    private readonly connected: () => boolean,
  ) {}

  /** Looks at the store again, soon. */
  lookSoon(): void {
    if (!this.pacing) this.lookIn(0);
  }

  /** Notes that the bot is up, and gives some games an outage back. False if it isn't connected, or that can't be stored. */
  pulse(): boolean {
    const { clock, store, log } = this.deps;
    if (!this.connected()) return false;
    try {
      const outage = store.waits.pulse(clock.now(), LONG_OUTAGE);
      if (outage > 0)
        log.info(`The slow games are given back an outage of ${Math.round(outage / MINUTE)} minutes`);
      const ids = store.waits.giveBack();
      this.givingBack = ids !== null;
      for (const id of ids ?? []) clockOf(this.registry.live(id))?.postponed();
      return true;
    } catch (err) {
      log.warn({ err }, 'Could not store that the bot is up, so the slow games wait');
      return false;
    }
  }

  /** Notes when the bot stopped, if there are slow games to care. */
  lastPulse(): void {
    if (this.timers.has('wake')) this.pulse();
  }

  private lookIn(ms: number): void {
    this.timers.schedule('wake', ms, () => {
      this.pacing = false;
      try {
        this.look();
      } catch (err) {
        this.deps.log.error({ err }, 'Could not wake a slow game');
        this.lookIn(RETRY_AFTER);
      }
    });
  }

  private look(): void {
    if (!this.pulse()) return this.lookIn(RETRY_AFTER);
    // Nobody is woken by a deadline that has yet to move.
    if (this.givingBack) return this.lookIn(0);
    const { waits } = this.deps.store;
    const now = this.deps.clock.now();
    if (this.due.length === 0) this.due = this.nextDue(now);
    const next = this.due.shift();
    if (next) {
      this.pacing = true;
      this.lookIn(SPACING);
      this.wake(next, now);
    } else if (waits.any) this.lookIn(Math.min(PULSE, waits.firstAfter(now) - now));
  }

  private nextDue(now: number): Sleeper[] {
    for (const page of this.deps.store.waits.due(now)) {
      const due = page.filter((it) => this.registry.mayWake(it));
      if (due.length > 0) return due;
    }
    return [];
  }

  private wake(sleeper: Sleeper, now: number): void {
    const table = this.registry.mayWake(sleeper) ? this.registry.find(sleeper.id) : null;
    if (!table?.record.wait || table.record.wait.wakeAt > now) return;
    this.registry.keep(table);
    clockOf(table)?.due();
  }
}

function clockOf(table: Table | undefined): StoredClock | null {
  return table instanceof TurnTable && table.turnClock instanceof StoredClock ? table.turnClock : null;
}
