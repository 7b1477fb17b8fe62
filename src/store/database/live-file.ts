import { closeSync, existsSync, openSync, renameSync, rmSync } from 'node:fs';
import { setImmediate as turn } from 'node:timers/promises';
import { jobsFor, type Job } from '../../lib/job.js';
import type { Connection } from './connection.js';
import { copyTo } from './copy.js';
import type { DiskWork } from './disk-work.js';
import { connectForWriting, identityOf, lock, SIDE_FILES } from './file.js';
import { PageGaps } from './page-gaps.js';
import { sqliteCode, type Database } from './sqlite.js';
import { currentStamp, restamp, stampOfFile, stampPage } from './stamp.js';

const diskWork = jobsFor<DiskWork, boolean>('store/database/disk-work');
const PARTS = ['', ...SIDE_FILES, '.lock'];
/** How many pages are searched, or cleared, before presses are let in. */
const PAGES_PER_STEP = 200;

/** `lost`: it, or a file that goes with it, was deleted or moved away. `replaced`: another database has its name. */
export type Fate = 'sound' | 'lost' | 'replaced';

/** The files under the one connection that writes: whether they are still there, and what to do if they aren't. */
export class LiveFile {
  private identities: (string | null)[] = [];
  /** It stays open as long as the connection does, because closing it would release SQLite's locks. */
  private handle = -1;
  private stampPage = 0;
  /** Those that the file by itself may have by now. */
  private stamps: (string | null)[] = [];

  constructor(
    readonly path: string,
    private readonly sql: Connection,
    private holder: Database,
  ) {}

  /** Starts to watch the files. It writes, and so throws if that is impossible. */
  watch(): void {
    const { path, sql } = this;
    this.identities = PARTS.map((suffix) => identityOf(path + suffix));
    this.handle = openSync(path, 'r+');
    this.stampPage = stampPage(sql);
    this.stamps = [stampOfFile(this.handle, this.stampPage), currentStamp(sql)];
    this.stamps.push(sql.write(() => restamp(sql)));
    this.checkpoint('TRUNCATE');
  }

  fate(): Fate {
    const [own, ...others] = PARTS.map((suffix, index) => this.isOurs(suffix, index));
    if (!own) return existsSync(this.path) ? 'replaced' : 'lost';
    // A copy over the file keeps its identity.
    if (!this.stamps.includes(stampOfFile(this.handle, this.stampPage))) return 'replaced';
    return others.includes(false) ? 'lost' : 'sound';
  }

  /** A checkpoint, or with a target a backup, for another process to do. */
  job(copy?: string): Job<boolean> {
    return diskWork({ path: this.path, identity: this.identities[0] ?? '', copy });
  }

  /** Brings the file up to date, and tells whether no reader was in the way. `TRUNCATE` also empties the log. */
  checkpoint(mode: 'PASSIVE' | 'TRUNCATE'): boolean {
    const { sql } = this;
    if (this.fate() !== 'sound') return false;
    const isComplete = sql.checkpoint(mode);
    if (isComplete) this.stamps = [currentStamp(sql)];
    sql.beforeNextWrite = () => this.stamps.push(restamp(sql));
    return isComplete;
  }

  /** Removes every old copy of a row from the files, a step at a time. False if a reader or a stop was in the way. */
  async wipe(): Promise<boolean> {
    const { sql, handle } = this;
    const isOpen = (): boolean => sql.db.open && this.handle === handle;
    if (!isOpen() || !(await sql.flushJournal()) || !isOpen()) return false;
    const pages: number[] = [];
    const search = new PageGaps(handle).find(pages);
    for (let searched = 1; !search.next().done; searched++) {
      if (searched % PAGES_PER_STEP === 0) await turn();
      if (!isOpen()) return false;
    }
    while (pages.length > 0) {
      await turn();
      if (isOpen()) await sql.flushJournal();
      if (!isOpen() || !this.clearGaps(pages.splice(0, PAGES_PER_STEP))) return false;
    }
    return true;
  }

  wipeAtOnce(): boolean {
    return this.checkpoint('TRUNCATE') && this.clearGaps(new PageGaps(this.handle).findAtOnce());
  }

  /** Writes a lost database again under its name, from what is still open, and goes on with that. */
  putBack(): void {
    const { path, sql } = this;
    copyTo(sql.db, path, () => {
      if (!this.isOurs('.lock')) {
        const holder = lock(path);
        this.holder.close();
        this.holder = holder;
        this.identities[PARTS.indexOf('.lock')] = identityOf(`${path}.lock`);
      }
      for (const suffix of SIDE_FILES) rmSync(path + suffix, { force: true });
    });
    this.disconnect();
    sql.reconnect(connectForWriting(path));
    this.watch();
  }

  /** Leaves the database that has taken this one's name exactly as it is, and without this one's side files. */
  giveWay(): void {
    const { path } = this;
    for (const suffix of SIDE_FILES) if (this.isOurs(suffix)) rmSync(path + suffix);
    if (!this.isOurs('')) return this.disconnect();
    // On closing, SQLite writes its log into the file, unless that has been moved.
    renameSync(path, `${path}.closing`);
    this.disconnect();
    renameSync(`${path}.closing`, path);
  }

  close(): void {
    // SQLite's own last checkpoint is left out while another program has the file open.
    if (this.handle >= 0) this.checkpoint('TRUNCATE');
    this.disconnect();
    this.holder.close();
  }

  /** Only a checkpoint writes to the file, and none can while the log is empty and this connection holds the lock. */
  private clearGaps(pages: readonly number[]): boolean {
    const { db } = this.sql;
    if (!this.checkpoint('TRUNCATE')) return false;
    try {
      db.transaction(() => new PageGaps(this.handle).clear(pages)).immediate();
    } catch (err) {
      if (sqliteCode(err) === null && !(err as NodeJS.ErrnoException).syscall) throw err;
      return false;
    }
    // A page in SQLite's cache would be written back with its old gap.
    db.pragma('shrink_memory');
    return true;
  }

  private disconnect(): void {
    this.sql.db.close();
    if (this.handle >= 0) closeSync(this.handle);
    this.handle = -1;
  }

  private isOurs(suffix: string, index = PARTS.indexOf(suffix)): boolean {
    return identityOf(this.path + suffix) === this.identities[index];
  }
}
