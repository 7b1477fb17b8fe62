import { setImmediate as turn } from 'node:timers/promises';
import { SaveFailed } from '../../tables/table-store.js';
import { sqliteCode, unlessRefused, type Database, type Statement } from './sqlite.js';
import { ANYWHERE, type Syncs } from './syncs.js';

/** How long a write waits for a file that another program has locked, unless it is told otherwise. */
const PATIENCE_MS = 40;

/** How long a long job works before it lets presses through. */
const SLICE_MS = 5;
/** Emptying a long log would take longer than any slice. */
const SLICES_PER_CHECKPOINT = 20;

/** These say that the program is wrong, not the disk: trying again would not help. */
const BUGS = ['SQLITE_ERROR', 'SQLITE_CONSTRAINT', 'SQLITE_MISMATCH', 'SQLITE_RANGE'];

/** The places of a write that no message waits for. */
export const UNAWAITED: readonly string[] = [];

/** An open database: statements that are prepared once, and writes that happen whole or not at all. */
export class Connection {
  /** How many transactions it has committed. */
  writes = 0;
  /** Each runs before a transaction begins. */
  readonly beforeWrite = new Set<() => unknown>();
  /** Set by whoever takes the disk's waits off this thread, who also replaces the next two. */
  syncs: Syncs | null = null;
  /** Drops the old versions of rows that the write-ahead log holds, and tells whether nothing was in the way. */
  flushJournal = async (): Promise<boolean> => this.db.open && this.checkpoint();
  /** Writes every page anew, and tells whether nothing was in the way. */
  vacuum = async (): Promise<boolean> => this.db.open && this.vacuumAtOnce();
  private readonly statements = new Map<string, Statement>();
  private readonly atomically: (work: () => unknown) => unknown;
  private patience = 0;
  private waits = -1;

  constructor(readonly db: Database) {
    this.atomically = db.transaction((work: () => unknown) => work()).immediate;
    if (!db.readonly) this.setPatience(PATIENCE_MS);
  }

  setPatience(ms: number): void {
    this.waitForLocks((this.patience = ms));
  }

  /** The number of rows changed. Outside a transaction it is one, and throws SaveFailed. */
  run(sql: string, ...values: unknown[]): number {
    if (!this.db.inTransaction) return this.write(() => this.run(sql, ...values));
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

  /**
   * One transaction, which survives a crash of the process; inside another, a part of that. Messages for the `places`
   * where it can be seen, or else all, wait until it would survive a power cut too. Throws SaveFailed.
   */
  write<T>(work: () => T, places?: readonly string[]): T {
    if (this.db.inTransaction) {
      if (places?.length) this.syncs?.wrote(places);
      return work();
    }
    try {
      for (const hook of this.beforeWrite) hook();
      const result = this.atomically(work) as T;
      this.writes++;
      this.waitForLocks(this.patience);
      if (places !== UNAWAITED) this.syncs?.wrote(places ?? [ANYWHERE]);
      return result;
    } catch (err) {
      const code = sqliteCode(err);
      if (code === null || BUGS.includes(code)) throw err;
      // Until one succeeds: a thousand tables' waits would add up.
      this.waitForLocks(0);
      throw new SaveFailed(`Could not write to ${this.db.name}: ${(err as Error).message}`, { cause: err });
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
    for (let slices = 1; !this.write(slice, UNAWAITED); slices++) {
      await turn();
      if (this.db.open && slices % SLICES_PER_CHECKPOINT === 0) await this.flushJournal().then(() => turn());
      this.requireOpen();
    }
    this.syncs?.wrote([ANYWHERE]);
  }

  /**
   * Gives what a long search finds. The event loop turns after each slice of time, in which the caller's work counts
   * too. Rejects with SaveFailed if the file is closed meanwhile.
   */
  async *readInSlices<T>(search: Iterable<T | undefined>): AsyncGenerator<T> {
    let until = performance.now() + SLICE_MS;
    for (const found of search) {
      if (found !== undefined) yield found;
      if (performance.now() >= until) {
        await turn();
        until = performance.now() + SLICE_MS;
      }
      this.requireOpen();
    }
  }

  /** Runs a long job that only reads, or makes its own transactions. The event loop turns wherever it yields. */
  async runInSteps(job: Iterator<unknown>): Promise<void> {
    while (!job.next().done) await turn();
  }

  /** Empties the write-ahead log into the file, and tells whether it could. It waits for no reader. */
  checkpoint(mode: 'TRUNCATE' | 'RESTART' = 'TRUNCATE'): boolean {
    const { waits } = this;
    this.waitForLocks(0);
    const busy = unlessRefused(() => this.db.pragma(`wal_checkpoint(${mode})`, { simple: true }));
    this.waitForLocks(waits);
    return busy === 0;
  }

  vacuumAtOnce(): boolean {
    return unlessRefused(() => this.db.exec('VACUUM')) !== undefined;
  }

  private requireOpen(): void {
    if (!this.db.open) throw new SaveFailed(`${this.db.name} was closed`);
  }

  private waitForLocks(ms: number): void {
    if (ms !== this.waits) this.db.pragma(`busy_timeout = ${ms}`);
    this.waits = ms;
  }

  private prepared(sql: string): Statement {
    let statement = this.statements.get(sql);
    if (!statement) this.statements.set(sql, (statement = this.db.prepare(sql)));
    return statement;
  }
}
