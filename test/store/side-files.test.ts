import { copyFileSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { MODULES } from '../../src/features/index.js';
import { openStore, openStoreForReading } from '../../src/store/store.js';
import { newStore, playSnarkas } from '../support/sample-games.js';
import { scratch } from '../support/scratch.js';

/** What a killed bot leaves, in `left`, with games 1 and 2 in the file and game 3 in its log. */
function afterKill() {
  const folder = scratch();
  const file = (name: string) => join(folder, `${name}.db`);
  const store = newStore(file('live'));
  playSnarkas(store, 1, { plays: 5 });
  store.file.emptyLog();
  copyFileSync(file('live'), file('older copy'));
  playSnarkas(store, 2, { plays: 5 });
  store.file.emptyLog();
  store.backup(file('backup'));
  playSnarkas(store, 3, { plays: 5 });
  for (const suffix of ['', '-wal', '-shm']) copyFileSync(file('live') + suffix, file('left') + suffix);
  store.file.emptyLog();
  copyFileSync(file('live'), file('after the checkpoint'));
  store.close();
  const later = newStore(file('live'));
  playSnarkas(later, 4, { plays: 5 });
  later.close();
  copyFileSync(file('live'), file('later copy'));
  newStore(file('other database')).close();
  return file;
}

test.each(['left', 'after the checkpoint'])('a log is taken with its own file: %s', (name) => {
  const file = afterKill();
  copyFileSync(file(name), file('left'));
  expect(newStore(file('left')).games.awake()).toHaveLength(3);
});

test.each(['backup', 'older copy', 'later copy', 'other database'])(
  'a log is never mixed with the %s',
  (name) => {
    const file = afterKill();
    copyFileSync(file(name), file('left'));
    const bytes = () => Buffer.concat(['', '-wal'].map((suffix) => readFileSync(file('left') + suffix)));
    const before = bytes();
    for (const open of [openStore, openStoreForReading])
      expect(() => open(file('left'), MODULES)).toThrow(/left.db-wal doesn't belong to/);
    expect(bytes().equals(before)).toBe(true);
  },
);

test('a log whose file is gone is not thrown away', () => {
  const file = afterKill();
  rmSync(file('left'));
  expect(() => openStore(file('left'), MODULES)).toThrow("doesn't belong to");
});
