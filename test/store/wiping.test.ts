// Old copies of rows that SQLite leaves inside its pages, where `secure_delete` doesn't reach.
import { readFileSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { MODULES } from '../../src/features/index.js';
import { amendCopy, openStoreForReading, type Store } from '../../src/store/store.js';
import { exportText } from '../../src/store/transfer/export.js';
import { BEN, CLUB, dump, exportOf, fill, importText, newStore, NO_TABLES } from '../support/sample-games.js';

const holds = (path: string, text: string) => readFileSync(path).includes(text);

/** Ben's id lies in the gap of the page that holds the settings, and SQLite has that page in its cache. */
function withStrayId(): Store {
  const first = fill(newStore());
  const path = first.sql.db.name;
  const [page = 0] = first.sql.column<number>("SELECT rootpage FROM sqlite_schema WHERE name = 'settings'");
  const [size = 0] = first.sql.column<number>('PRAGMA page_size');
  first.close();
  const bytes = readFileSync(path);
  bytes.write(BEN.userId, (page - 1) * size + 100);
  writeFileSync(path, bytes);
  const store = newStore(path);
  store.settings.get(CLUB);
  return store;
}

test.each<[string, (store: Store) => unknown]>([
  ['an erasure', (store) => store.erasures.erasePerson(CLUB, BEN.userId, NO_TABLES)],
  ['an erasure at once', (store) => store.erasures.eraseAtOnce(CLUB, BEN.userId)],
  ['the erasure of a server', (store) => store.erasures.eraseGuild(CLUB)],
  [
    'an import that repeats one',
    (store) => {
      const other = fill(newStore());
      other.erasures.eraseAtOnce(CLUB, BEN.userId);
      importText(store, exportOf(other));
    },
  ],
  [
    'resuming one that a reader was in the way of',
    async (store) => {
      const reader = openStoreForReading(store.sql.db.name, MODULES);
      exportText(reader).next();
      expect(await store.erasures.erasePerson(CLUB, BEN.userId, NO_TABLES)).toBe(false);
      reader.close();
      await store.erasures.resume();
    },
  ],
])('%s removes them for good, and harms no row', async (_, erase) => {
  const store = withStrayId();
  await erase(store);
  store.settings.change(CLUB, { channelIds: [] });
  const [path, rows] = [store.sql.db.name, dump(store)];
  store.close();
  expect(holds(path, BEN.userId)).toBe(false);
  const again = newStore(path);
  expect(again.sql.column('PRAGMA integrity_check')).toEqual(['ok']);
  expect(dump(again)).toEqual(rows);
});

test('so does an erasure in a copy, as a restore or a backup makes', () => {
  const store = withStrayId();
  const path = store.sql.db.name;
  store.close();
  amendCopy(path, MODULES, ({ erasures }) => erasures.eraseAtOnce(CLUB, BEN.userId));
  expect(holds(path, BEN.userId)).toBe(false);
});
