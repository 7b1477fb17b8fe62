import { readFileSync, writeFileSync } from 'node:fs';
import { MODULES } from '../../src/features/index.js';
import { openStore } from '../../src/store/store.js';

let emptyDatabase: Buffer | undefined;

/** Migrates once, and copies the result from then on. */
export function createDatabase(path: string): void {
  if (emptyDatabase) return writeFileSync(path, emptyDatabase, { mode: 0o600 });
  openStore(path, MODULES).close();
  emptyDatabase = readFileSync(path);
}
