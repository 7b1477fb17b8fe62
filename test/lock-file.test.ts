import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { packageFile } from '../src/lib/package-files.js';

test('the lock file names no registry, and spares npm ci a compiler', () => {
  const lock = readFileSync(packageFile('package-lock.json'), 'utf8');
  expect(lock).not.toContain('"resolved"');
  // npm ci reads this from the lock file alone, and npm install drops it from there. Put it back.
  expect(JSON.parse(lock).packages['node_modules/better-sqlite3'].gypfile).toBe(false);
});
