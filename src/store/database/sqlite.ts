import { createRequire } from 'node:module';
import type BetterSqlite3 from 'better-sqlite3';
import { HostError } from '../../lib/host-error.js';

export type Database = BetterSqlite3.Database;
export type Statement = BetterSqlite3.Statement;

// better-sqlite3 13 crashes on Node 20, and 12 aborts on Node 24.19 and later (nodejs/node#65446).
const DRIVER = Number.parseInt(process.versions.node) < 22 ? 'better-sqlite3-node20' : 'better-sqlite3';

let Driver: typeof BetterSqlite3 | undefined;

export function connect(path: string, options: BetterSqlite3.Options = {}): Database {
  Driver ??= loadDriver();
  return new Driver(path, options);
}

function loadDriver(): typeof BetterSqlite3 {
  try {
    const loaded = createRequire(import.meta.url)(DRIVER) as typeof BetterSqlite3;
    // Its native part is loaded with the first database.
    new loaded(':memory:').close();
    return loaded;
  } catch (err) {
    throw new HostError(
      `The SQLite driver (${DRIVER}) is not installed for Node ${process.versions.node}. Install the bot again with this Node (npm ci), without --ignore-scripts or --omit=optional.`,
      { cause: err },
    );
  }
}

/** SQLite's primary result code for an error, such as `SQLITE_BUSY`; null for any other error. */
export function sqliteCode(err: unknown): string | null {
  return /^SQLITE_[A-Z]+/.exec(String((err as { code?: unknown } | null)?.code))?.[0] ?? null;
}

/** For work that can be done again later. Undefined if SQLite refuses it, as for a full disk or a locked file. */
export function unlessRefused<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch (err) {
    if (sqliteCode(err) === null) throw err;
    return undefined;
  }
}
