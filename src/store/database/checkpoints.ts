import { SECOND } from '../../lib/clock.js';
import { jobsFor } from '../../lib/job.js';
import { JobProcess } from '../../lib/job-process.js';
import type { Connection } from './connection.js';
import type { DiskWork } from './disk-work.js';
import type { LiveFile } from './live-file.js';
import { unlessRefused } from './sqlite.js';

export const diskWork = jobsFor<DiskWork, boolean>('store/database/disk-work');

/** One is due after this many ticks without a write, ticks in all, or new pages in the log. */
const DUE_AFTER = { quiet: 4, ticks: 30, pages: 4000 };
/** A log can be emptied only while nothing is written. Past this many pages (64 MB), the bot makes such a pause by waiting itself. */
const LONGEST_LOG = 16_000;
const TRIES = 3;

/** Has another process do what must wait for the disk: copying the log into the file, and VACUUM. */
export class Checkpoints {
  private readonly process = new JobProcess({ idleLife: 10 * SECOND });
  private readonly closing = new AbortController();
  private readonly since = { quiet: 0, ticks: 0, writes: 0, pages: 0 };
  private last: Promise<unknown> = Promise.resolve();
  private queued = 0;

  constructor(
    private readonly sql: Connection,
    private readonly file: LiveFile,
    private readonly complain: (err: unknown) => void,
  ) {
    // What is kept of a long log is less than the next writes over, so no erased row lingers at its end.
    sql.db.exec(`PRAGMA wal_autocheckpoint = 0; PRAGMA journal_size_limit = ${LONGEST_LOG * 4096}`);
    sql.flushJournal = () => this.inTurn(() => this.checkpoint());
    sql.vacuum = () => this.inTurn(() => this.vacuum());
  }

  /** Call it once a second. */
  async tick(): Promise<void> {
    const { since, sql } = this;
    const { isLogEmpty } = this.file;
    since.quiet = sql.writes === since.writes ? since.quiet + 1 : 0;
    since.ticks = isLogEmpty ? 0 : since.ticks + 1;
    since.writes = sql.writes;
    const isDue =
      since.quiet >= DUE_AFTER.quiet ||
      since.ticks >= DUE_AFTER.ticks ||
      this.pagesInLog - since.pages >= DUE_AFTER.pages;
    if (!isLogEmpty && isDue && this.queued === 0) await sql.flushJournal();
  }

  close(): Promise<void> {
    this.closing.abort();
    return this.process.end();
  }

  private inTurn(work: () => Promise<boolean>): Promise<boolean> {
    this.queued++;
    const result = this.last.then(work).finally(() => this.queued--);
    this.last = result.catch(this.complain);
    return result;
  }

  private get pagesInLog(): number {
    return unlessRefused(() => this.sql.row<{ log: number }>('PRAGMA wal_checkpoint(NOOP)'))?.log ?? 0;
  }

  private get mayGoOn(): boolean {
    return !this.closing.signal.aborted && this.file.fate() === 'sound';
  }

  private async checkpoint(): Promise<boolean> {
    const { sql, file } = this;
    let isPaused = false;
    for (let tries = 0; tries < TRIES && !isPaused && this.mayGoOn; tries++) {
      // No copy that was made while this log grew may pass for the file at its end.
      unlessRefused(() => file.restamp());
      const { writes } = sql;
      const isCopied = await file.holdingLog(() => this.run('checkpoint', this.closing.signal));
      isPaused = isCopied !== false && sql.writes === writes;
    }
    if (!this.mayGoOn) return false;
    if (!isPaused && this.pagesInLog > LONGEST_LOG) file.emptyLog('RESTART');
    const isEmpty = isPaused && file.emptyLog();
    const ticks = isEmpty ? 0 : DUE_AFTER.ticks - DUE_AFTER.quiet;
    Object.assign(this.since, { quiet: 0, ticks, pages: this.pagesInLog });
    return isEmpty;
  }

  /** It locks the database, so any write of the bot's ends it, and SQLite takes it back. */
  private async vacuum(): Promise<boolean> {
    const { sql, file } = this;
    for (let tries = 0; tries < TRIES && this.mayGoOn; tries++) {
      const overtaken = new AbortController();
      const giveWay = (): void => {
        overtaken.abort();
        void this.process.end();
      };
      // Whoever begins a log waits for the disk, and so couldn't give way at once.
      unlessRefused(() => file.restamp());
      sql.beforeWrite.add(giveWay);
      const isDone = await this.run('vacuum', overtaken.signal);
      sql.beforeWrite.delete(giveWay);
      if (!overtaken.signal.aborted) return isDone === true;
      if (!(await this.checkpoint())) break;
    }
    return false;
  }

  /** Null if it failed. */
  private run(task: DiskWork['task'], signal: AbortSignal): Promise<boolean | null> {
    const { path, identities } = this.file;
    return this.process.run(diskWork({ path, identities, task }), signal).catch((err: unknown) => {
      if (!signal.aborted && !this.closing.signal.aborted) this.complain(err);
      return null;
    });
  }
}
