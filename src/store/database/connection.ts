import { setImmediate as turn } from 'node:timers/promises';
import { SaveFailed } from '../../tables/table-store.js';
import { sqliteCode, type Database, type Statement } from './sqlite.js';
import type { Syncs } from './syncs.js';

/** How long a write waits for a file that another program has locked. */
const PATIENCE_MS = 40;

/** How long a long job works before it lets presses through. */
const SLICE_MS = 5;
/** Emptying a long log would take longer than any slice. */
const SLICES_PER_CHECKPOINT = 20;

/** These say that the program is wrong, not the disk: trying again would not help. */
const BUGS = ['SQLITE_ERROR', 'SQLITE_CONSTRAINT', 'SQLITE_MISMATCH', 'SQLITE_RANGE'];

/** An open database: statements that are prepared once, and writes that happen whole or not at all. */
export class Connection {
  /** How many transactions it has committed. */
  writes = 0;
  /** Runs once, as part of the next transaction that commits. */
  beforeNextWrite: (() => void) | null = null;
  /**
   * Drops the old versions of rows that the write-ahead log holds, and tells whether no reader was in the way.
   * Whoever takes over the checkpoints replaces it.
   */
  flushJournal = async (): Promise<boolean> => this.checkpoint('TRUNCATE');
  /** Set by whoever takes the disk's waits off this thread. */
  syncs: Syncs | null = null;
  private readonly statements = new Map<string, Statement>();
  private atomically!: (work: () => unknown) => unknown;
  private failing = false;

  constructor(public db: Database) {
    this.reconnect(db);
  }

  reconnect(db: Database): void {
    this.db = db;
    this.statements.clear();
    this.failing = false;
    this.atomically = db.transaction((work: () => unknown) => {
      this.beforeNextWrite?.();
      return work();
    }).immediate;
    if (!db.readonly) db.pragma(`busy_timeout = ${PATIENCE_MS}`);
  }

  /** The number of rows changed. */
  run(sql: string, ...values: unknown[]): number {
    return this.prepared(sql).run(...values).changes;
  }

  row<Row>(sql: string, ...values: unknown[]): Row | undefined {
    return this.prepared(sql).get(...values) as Row | undefined;
  }

  rows<Row>(sql: string, ...values: unknown[]): Row[] {
    return this.prepared(sql).all(...values) as Row[];
  }

  /** The values of a query of one column. */
  column<Value = string>(sql: string, ...values: unknown[]): Value[] {
    return this.rows<object>(sql, ...values).map((row) => Object.values(row)[0] as Value);
  }

  /** The names of the tables that have all these columns. */
  tablesWith(...columns: string[]): string[] {
    const query = `SELECT it.name FROM sqlite_schema AS it, pragma_table_info(it.name) AS its
      WHERE it.type = 'table' AND its.name IN (SELECT value FROM json_each(?))
      GROUP BY it.name HAVING count(*) = ?`;
    return this.column(query, JSON.stringify(columns), columns.length);
  }

  /** One transaction, which survives a crash of the process; inside another, a part of that. Throws SaveFailed. */
  write<T>(work: () => T): T {
    if (this.db.inTransaction) return work();
    try {
      const result = this.atomically(work) as T;
      this.beforeNextWrite = null;
      this.writes++;
      this.setFailing(false);
      return result;
    } catch (err) {
      const code = sqliteCode(err);
      if (code === null || BUGS.includes(code)) throw err;
      this.setFailing(true);
      throw new SaveFailed(`Could not write to ${this.db.name}: ${(err as Error).message}`, { cause: err });
    }
  }

  /**
   * Like `write`, but it waits for the disk, and so survives a power cut too. Given the server and channel where
   * it can be seen, it may leave the waiting to their messages.
   */
  writeDurably<T>(work: () => T, places?: readonly string[]): T {
    if (this.db.inTransaction) return work();
    if (places && this.syncs) {
      const result = this.write(work);
      this.syncs.wrote(places);
      return result;
    }
    this.db.exec('PRAGMA synchronous = FULL');
    try {
      return this.write(work);
    } finally {
      this.db.exec('PRAGMA synchronous = NORMAL');
    }
  }

  /**
   * Runs a long job as many short transactions, between which the event loop turns. A transaction ends only where
   * the job yields. Rejects with SaveFailed, and then the earlier ones stand.
   */
  async writeInSlices(job: Iterator<unknown>): Promise<void> {
    const slice = (): boolean => {
      for (const until = performance.now() + SLICE_MS; performance.now() < until;)
        if (job.next().done) return true;
      return false;
    };
    for (let slices = 1; !this.write(slice); slices++) {
      await turn();
      if (this.db.open && slices % SLICES_PER_CHECKPOINT === 0) await this.flushJournal().then(() => turn());
      if (!this.db.open) throw new SaveFailed(`${this.db.name} was closed`);
    }
  }

  /** Runs a long job that only reads, or makes its own transactions. The event loop turns wherever it yields. */
  async runInSteps(job: Iterator<unknown>): Promise<void> {
    while (!job.next().done) await turn();
  }

  /** Copies the write-ahead log into the file, and tells whether all of it could be. It waits for no reader. */
  checkpoint(mode: 'PASSIVE' | 'TRUNCATE'): boolean {
    this.db.pragma('busy_timeout = 0');
    try {
      const done = this.row<{ busy: number; log: number; checkpointed: number }>(
        `PRAGMA wal_checkpoint(${mode})`,
      );
      return done?.busy === 0 && done.log === done.checkpointed;
    } catch (err) {
      // What was written stands, and a later checkpoint does the same.
      if (sqliteCode(err) === null) throw err;
      return false;
    } finally {
      if (!this.failing) this.db.pragma(`busy_timeout = ${PATIENCE_MS}`);
    }
  }

  /** After a failure, writes don't wait until one succeeds: a thousand tables' waits would add up. */
  private setFailing(failing: boolean): void {
    if (failing === this.failing) return;
    this.failing = failing;
    this.db.pragma(`busy_timeout = ${failing ? 0 : PATIENCE_MS}`);
  }

  private prepared(sql: string): Statement {
    let statement = this.statements.get(sql);
    if (!statement) this.statements.set(sql, (statement = this.db.prepare(sql)));
    return statement;
  }
}
