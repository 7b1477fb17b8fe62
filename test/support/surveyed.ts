import { surveySteps } from '../../src/features/achievements/sql/surveyor.js';
import type { Store } from '../../src/store/store.js';

/** Reads a store as it will be once a bot has worked its achievements out, and leaves it as it is. */
export function asSurveyed<T>(store: Store, read: () => T): T {
  const { sql } = store;
  if (!sql.tablesWith('from_id').includes('surveys') || !sql.row('SELECT 1 FROM surveys')) return read();
  const queryOnly = sql.db.pragma('query_only', { simple: true });
  sql.db.exec('PRAGMA query_only = OFF; SAVEPOINT surveyed');
  try {
    Array.from(surveySteps(store));
    return read();
  } finally {
    sql.db.exec(`ROLLBACK TO surveyed; RELEASE surveyed; PRAGMA query_only = ${String(queryOnly)}`);
  }
}
