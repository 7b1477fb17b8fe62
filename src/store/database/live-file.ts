import { closeSync, fdatasync, fdatasyncSync, fstatSync, openSync } from 'node:fs';
import { promisify } from 'node:util';
import type { Connection } from './connection.js';
import { identitiesOf, identityOf } from './paths.js';
import { connect, unlessRefused, type Database } from './sqlite.js';
import { findStamp, restamp, stampsInLog } from './stamp.js';

/** `lost`: it, or a file that goes with it, is gone. `replaced`: another file has its name. `overwritten`: or its place. */
export type Fate = 'sound' | 'lost' | 'replaced' | 'overwritten';

/** The files under the one connection that writes. Only SQLite ever changes them. */
export class LiveFile {
  readonly identities: readonly (string | null)[];
  private readonly reader: Database;
  /** It stays open as long as the connections do, because closing it would release SQLite's locks. */
  private readonly file: number;
  private readonly log: number;
  private stampAt: number | null = null;
  /** Those that the file by itself may have by now. */
  private stamps: string[];

  /** It writes, and so throws if that is impossible. */
  constructor(
    readonly path: string,
    private readonly sql: Connection,
    private readonly holder: Database,
  ) {
    restamp(sql.db);
    this.reader = connect(path, { readonly: true });
    this.reader.pragma('user_version');
    [this.file, this.log] = [openSync(path, 'r'), openSync(`${path}-wal`, 'r+')];
    this.identities = identitiesOf(path);
    this.stamps = stampsInLog(this.log) ?? [];
    this.emptyLog();
    sql.beforeWrite.add(() => this.isLogEmpty && this.restamp());
  }

  get isLogEmpty(): boolean {
    return fstatSync(this.log).size === 0;
  }

  fate(): Fate {
    const name = identityOf(this.path);
    if (name !== this.identities[0]) return name ? 'replaced' : 'lost';
    this.stampAt = findStamp(this.file, this.stamps, this.stampAt ?? 0);
    if (this.stampAt === null) return 'overwritten';
    return identitiesOf(this.path).join() === this.identities.join() ? 'sound' : 'lost';
  }

  /** Gets all that is committed onto the disk, on another thread. */
  async sync(): Promise<void> {
    if (this.sql.db.open) await promisify(fdatasync)(this.log);
  }

  /** SQLite syncs a new log's header, lest old frames be taken for its own. An empty file has none. */
  restamp(): void {
    const { db } = this.sql;
    const level = db.pragma('synchronous', { simple: true }) as number;
    if (this.isLogEmpty) db.pragma('synchronous = OFF');
    try {
      this.stamps.push(...restamp(db));
    } finally {
      db.pragma(`synchronous = ${level}`);
    }
  }

  /** While another process copies the log, a read keeps SQLite from starting it again, which would wait for the disk. */
  async holdingLog<T>(copy: () => Promise<T>): Promise<T> {
    this.reader.exec('BEGIN; PRAGMA user_version');
    return copy().finally(() => this.reader.open && this.reader.exec('COMMIT'));
  }

  /**
   * Waits for the disk only if some of the log is not in the file yet. `RESTART` writes over the log, which is quicker
   * than cutting a long one. False if a reader was in the way.
   */
  emptyLog(mode: 'TRUNCATE' | 'RESTART' = 'TRUNCATE'): boolean {
    const isDone = this.sql.checkpoint(mode);
    if (isDone) this.stamps = this.stamps.slice(-1);
    // Or the next play might be what starts the log again.
    if (!this.isLogEmpty) unlessRefused(() => this.restamp());
    return isDone;
  }

  close(): void {
    const { db } = this.sql;
    if (!db.open) return;
    const isSound = this.fate() === 'sound';
    if (isSound && !this.isLogEmpty) unlessRefused(() => this.restamp());
    if (isSound && !this.sql.checkpoint()) fdatasyncSync(this.log);
    closeSync(this.log);
    // The last to close writes the log into the file and deletes it, unless it may only read.
    for (const connection of isSound ? [this.reader, db] : [db, this.reader]) connection.close();
    closeSync(this.file);
    this.holder.close();
  }
}
