import type { Logger } from 'pino';
import { SECOND, systemClock, type Cancel, type Clock } from '../lib/clock.js';
import { HostError } from '../lib/host-error.js';
import { Checkpoints } from '../store/database/checkpoints.js';
import type { Fate } from '../store/database/live-file.js';
import { Syncs } from '../store/database/syncs.js';
import type { LiveStore } from '../store/store.js';
import type { Backups } from './backups.js';
import { Chores } from './database/chores.js';
import { readIntoCache, rescue } from './database/rescue.js';

/** How long a play waits for another program's write, such as a VACUUM. Discord allows three times that. */
const PATIENCE = SECOND;
const TICKS_BETWEEN_RESCUES = 30;

interface Deps {
  readonly store: LiveStore;
  readonly backups: Backups;
  readonly log: Logger;
  readonly clock?: Clock;
}

/** Takes the disk's waits off a running bot, and looks after its database once a second. */
export class DatabaseMaintenance {
  /** Resolves if the database is deleted or replaced, once what was open has been saved. */
  readonly fatal: Promise<HostError>;
  /** False while what is stored wouldn't outlast the process. */
  isSafe = true;
  /** Settles when what the last tick began has ended. */
  busy: Promise<unknown> = Promise.resolve();
  private readonly clock: Clock;
  private readonly checkpoints: Checkpoints;
  private readonly chores: Chores;
  private readonly notBefore = { rescue: 0, chores: 0 };
  private readonly seen = { writes: 0, version: -1 };
  private ticks = 0;
  private cancel: Cancel;
  private stop: ((error: HostError) => void) | null = null;

  constructor(private readonly deps: Deps) {
    const { store, backups, log } = deps;
    const { sql, file } = store;
    this.clock = deps.clock ?? systemClock;
    this.checkpoints = new Checkpoints(sql, file, (err) =>
      log.warn({ err }, 'A checkpoint or VACUUM failed'),
    );
    this.chores = new Chores(store, backups, log);
    this.fatal = new Promise((resolve) => (this.stop = resolve));
    sql.setPatience(PATIENCE);
    sql.syncs = new Syncs(() => file.sync().catch((err: unknown) => this.leaveSyncsToSqlite(err)));
    this.busy = this.keepCached();
    this.cancel = this.clock.after(SECOND, () => this.tick());
  }

  /** Call it after the last write, and before the store is closed. */
  async close(): Promise<void> {
    this.cancel();
    await Promise.all([this.checkpoints.close(), this.chores.close()]);
    const { store, log } = this.deps;
    const fate = this.stop && store.sql.db.open ? store.file.fate() : 'sound';
    this.stop = (error) => log.error(error.message);
    if (fate !== 'sound') this.rescue(fate);
  }

  private tick(): void {
    this.cancel = this.clock.after(SECOND, () => this.tick());
    this.ticks++;
    const { sql, file } = this.deps.store;
    const [fate, wasSafe] = [file.fate(), this.isSafe];
    this.isSafe = fate === 'sound';
    if (fate === 'sound') {
      // Nobody waits for a flip to reach the disk, but it should.
      if (sql.writes !== this.seen.writes) sql.syncs?.wrote([]);
      this.seen.writes = sql.writes;
      this.busy = Promise.all([this.checkpoints.tick(), this.doChores(), this.keepCached()]);
    }
    // A checkpoint may hide the stamp for a moment, and a host may be half-way through moving files.
    else if (!wasSafe && this.ticks >= this.notBefore.rescue) this.rescue(fate);
  }

  private async doChores(): Promise<void> {
    if (this.ticks < this.notBefore.chores) return;
    this.notBefore.chores = Infinity;
    const wait = await this.chores.run(this.clock.now());
    this.notBefore.chores = this.ticks + wait / SECOND;
  }

  /** SQLite empties its cache whenever another connection has written. */
  private async keepCached(): Promise<void> {
    const { store } = this.deps;
    const [version = 0] = store.sql.column<number>('PRAGMA data_version');
    if (version === this.seen.version) return;
    this.seen.version = version;
    await store.sql.runInSteps(readIntoCache(store));
  }

  /** SQLite can refuse a write that the disk doesn't confirm. */
  private leaveSyncsToSqlite(err: unknown): void {
    const { store, log } = this.deps;
    if (!store.sql.db.open) return;
    store.sql.syncs = null;
    store.sql.db.pragma('synchronous = FULL');
    log.error({ err }, 'The disk did not confirm a write');
  }

  /** Stopping would lose what can't be saved yet, unless the file is overwritten and so lost already. */
  private rescue(fate: Fate): void {
    const { store, backups, log } = this.deps;
    let outcome: string;
    try {
      outcome = rescue(store, fate, this.clock.now());
    } catch (error) {
      outcome = `${(error as Error).message} Its backups are in ${backups.folder}`;
      this.notBefore.rescue = this.ticks + TICKS_BETWEEN_RESCUES;
      if (fate !== 'overwritten') return log.error(`${outcome}. It keeps trying while it runs.`);
    }
    this.cancel();
    this.stop?.(new HostError(outcome));
    this.stop = null;
  }
}
