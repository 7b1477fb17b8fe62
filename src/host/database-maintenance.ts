import { statSync } from 'node:fs';
import { open, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import type { Logger } from 'pino';
import { DAY, HOUR, MINUTE, SECOND, systemClock, type Cancel, type Clock } from '../lib/clock.js';
import { HostError } from '../lib/host-error.js';
import { Supervisor } from '../lib/supervisor.js';
import { Work } from '../lib/work.js';
import { nameBeside } from '../store/database/copy.js';
import { SIDE_FILES } from '../store/database/file.js';
import type { LiveStore } from '../store/store.js';
import { Syncs } from '../store/database/syncs.js';
import { predatesErasure } from '../store/transfer/restore.js';
import { GRACE_DAYS, type Backups } from './backups.js';

/** A checkpoint is due after this many ticks without a write, ticks in all, or writes (about 20 MB of log). */
const CHECKPOINT_AFTER = { quiet: 4, ticks: 30, writes: 1500 };

interface Deps {
  readonly store: LiveStore;
  readonly backups: Backups;
  readonly log: Logger;
  readonly clock?: Clock;
}

/** Looks after a running bot's database once a second: checkpoints, backups, and whatever is done to its files. */
export class DatabaseMaintenance {
  /** Resolves if another database takes this one's place. */
  readonly fatal: Promise<HostError>;
  /** False while what is stored wouldn't outlast the process. */
  isSafe = true;
  /** Settles when what the last tick began has ended. */
  busy: Promise<unknown> = Promise.resolve();
  private readonly clock: Clock;
  private readonly checkpoints: Supervisor;
  private readonly copies: Supervisor;
  private readonly notBefore = { putBack: 0, chores: 0 };
  private readonly since = { quiet: 0, ticks: 0 };
  private readonly writes = { seen: 0, checkpointed: 0, emptied: 0 };
  private checkpointing: Promise<boolean> | null = null;
  private ticks = 0;
  private cancel: Cancel;
  private stop: (error: HostError) => void = () => undefined;

  constructor(private readonly deps: Deps) {
    const { store, log } = deps;
    const jobs = { patience: HOUR, log, work: new Work() };
    this.clock = deps.clock ?? systemClock;
    this.checkpoints = new Supervisor({ ...jobs, idleLife: 10 * SECOND, complaint: 'A checkpoint failed' });
    this.copies = new Supervisor({ ...jobs, idleLife: 0, complaint: 'No backup was made' });
    this.fatal = new Promise((resolve) => (this.stop = resolve));
    // A bot that nobody plays with never needs a checkpoint.
    if (statSync(`${store.file.path}-wal`).size === 0) this.writes.emptied = store.sql.writes;
    this.takeOverWaits();
    store.sql.flushJournal = async () => {
      await this.checkpointing;
      return this.checkpoint('TRUNCATE');
    };
    this.cancel = this.clock.after(SECOND, () => this.tick());
  }

  /** Call it after the last write, and before the store is closed. */
  async close(): Promise<void> {
    const { store, backups } = this.deps;
    this.cancel();
    await this.copies.close();
    backups.tidy();
    await this.checkpoints.close();
    const fate = store.file.fate();
    if (fate === 'sound' || (fate === 'lost' && this.putBack())) return;
    this.rescue();
    if (fate === 'replaced') store.file.giveWay();
  }

  private tick(): void {
    this.cancel = this.clock.after(SECOND, () => this.tick());
    this.ticks++;
    // The other process may be half-way through the page that has the stamp.
    if (this.checkpointing) return;
    const { file } = this.deps.store;
    const fate = file.fate();
    this.isSafe = fate === 'sound';
    if (fate === 'sound') this.busy = Promise.all([this.checkpointIfDue(), this.doChores()]);
    else if (fate === 'lost') this.isSafe = this.ticks >= this.notBefore.putBack && this.putBack();
    else
      this.stop(
        new HostError(
          `The database ${file.path} was replaced while the bot was running, so the bot has stopped. Start it again to go on with the file that is there now. Next time, use snarkas-bot restore.`,
        ),
      );
  }

  private takeOverWaits(): void {
    const { sql } = this.deps.store;
    sql.db.pragma('wal_autocheckpoint = 0');
    sql.syncs = new Syncs(() => this.syncJournal());
  }

  /** What SQLite does at a durable commit. After a failure it is left to SQLite again, which can refuse a write. */
  private async syncJournal(): Promise<void> {
    const { store, log } = this.deps;
    try {
      const journal = await open(`${store.file.path}-wal`, 'r+');
      await journal.datasync().finally(() => journal.close());
    } catch (err) {
      // A log that is gone has been checkpointed on closing, or is about to be saved again.
      if ((err as NodeJS.ErrnoException).code === 'ENOENT') return;
      store.sql.syncs = null;
      log.error({ err }, 'The disk did not confirm a write');
    }
  }

  private async checkpointIfDue(): Promise<void> {
    const { since, writes } = this;
    const count = this.deps.store.sql.writes;
    since.quiet = count === writes.seen ? since.quiet + 1 : 0;
    since.ticks++;
    writes.seen = count;
    if (count === writes.emptied) since.ticks = 0;
    else if (since.quiet >= CHECKPOINT_AFTER.quiet || since.ticks >= CHECKPOINT_AFTER.ticks)
      await this.checkpoint('TRUNCATE');
    else if (count - writes.checkpointed >= CHECKPOINT_AFTER.writes) await this.checkpoint('PASSIVE');
  }

  /** The bot itself does the last few pages, since the log can start again only when nothing is left to copy. */
  private checkpoint(mode: 'PASSIVE' | 'TRUNCATE'): Promise<boolean> {
    const { file, sql } = this.deps.store;
    const both = async (): Promise<boolean> => {
      if (file.fate() === 'sound') await this.checkpoints.run(file.job());
      const isComplete = sql.db.open && file.checkpoint(mode);
      this.writes.checkpointed = sql.writes;
      if (mode === 'PASSIVE') return isComplete;
      Object.assign(this.since, {
        quiet: 0,
        ticks: isComplete ? 0 : CHECKPOINT_AFTER.ticks - CHECKPOINT_AFTER.quiet,
      });
      if (isComplete) this.writes.emptied = sql.writes;
      return isComplete;
    };
    return (this.checkpointing ??= both().finally(() => (this.checkpointing = null)));
  }

  private async doChores(): Promise<void> {
    if (this.ticks < this.notBefore.chores) return;
    const { store, log } = this.deps;
    this.notBefore.chores = Infinity;
    let wait = MINUTE;
    try {
      await store.erasures.resume();
      await this.deleteOldCopies();
      if (!(await this.backUpIfDue())) wait = HOUR;
    } catch (err) {
      if (err instanceof HostError) log.warn(err.message);
      else log.warn({ err }, 'No backup was made');
      wait = HOUR;
    }
    this.notBefore.chores = this.ticks + wait / SECOND;
  }

  /** Copies that no newer one replaces would otherwise keep erased people for ever. */
  private async deleteOldCopies(): Promise<void> {
    const { store, backups, log } = this.deps;
    const due = this.clock.now() - GRACE_DAYS * DAY;
    for (const { path, time } of [...backups.setAside(), ...(backups.kept === 0 ? backups.list() : [])]) {
      if (time > due || !store.sql.db.open || !predatesErasure(store, path, due)) continue;
      for (const suffix of [...SIDE_FILES, '.lock', '']) await rm(path + suffix, { force: true });
      log.info(`Deleted ${path}, because data has been erased that it may hold`);
    }
  }

  /** False if it failed. A database that was never used gets none, so that it can't push out those of a lost one. */
  private async backUpIfDue(): Promise<boolean> {
    const { store, backups, log } = this.deps;
    const now = this.clock.now();
    if (!store.sql.db.open || !backups.isDue(now)) return true;
    if (
      !store.sql.row('SELECT 1 FROM games UNION ALL SELECT 1 FROM erased') ||
      store.erasures.unfinished().length > 0
    )
      return true;
    const path = backups.prepare(now);
    if (!(await this.copies.run(store.file.job(path)))) return false;
    for (const old of backups.outdatedBy(path)) await rm(old);
    log.info(`Made a backup, ${path}`);
    return true;
  }

  private putBack(): boolean {
    const { store, log } = this.deps;
    const what = `The database ${store.file.path}, or a file that goes with it, was deleted or moved while the bot was running`;
    try {
      store.file.putBack();
      this.takeOverWaits();
      log.error(
        `${what}. The bot has saved all that it had there again. Stop the bot before you move its files.`,
      );
      return true;
    } catch (error) {
      log.error(
        `${what}, and can't be saved there again (${(error as Error).message}). The bot keeps trying.`,
      );
      this.notBefore.putBack = this.ticks + 30;
      return false;
    }
  }

  private rescue(): void {
    const { store, log } = this.deps;
    const name = nameBeside(store.file.path, 'rescued', this.clock.now());
    let cause = '';
    for (const path of [name, join(tmpdir(), basename(name))])
      try {
        store.backup(path);
        return log.error(
          `What the bot still had open is saved in ${path}. snarkas-bot restore brings it back${path === name ? '' : '; then delete it'}.`,
        );
      } catch (error) {
        cause = (error as Error).message;
      }
    log.error(
      `What the bot had open could not be saved (${cause}). Its backups are in ${this.deps.backups.folder}`,
    );
  }
}
