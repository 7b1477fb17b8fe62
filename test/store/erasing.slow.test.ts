import { readFileSync } from 'node:fs';
import { describe, expect, it, vi } from 'vitest';
import { MODULES } from '../../src/features/index.js';
import { Standings } from '../../src/features/standings/sql/standings.js';
import { range } from '../../src/lib/lists.js';
import { openStoreForReading, type Store } from '../../src/store/store.js';
import { exportText } from '../../src/store/transfer/export.js';
import { SaveFailed } from '../../src/tables/table-store.js';
import { savePastGame } from '../features/standings/past-games.js';
import {
  ANA,
  BEN,
  CAFE,
  CLUB,
  dump,
  exportOf,
  fill,
  importText,
  newStore,
  NO_TABLES,
  NOON,
  playSnarkas,
} from '../support/sample-games.js';

const names = ({ sql }: Store, text: string) =>
  ['', '-wal'].some((suffix) => readFileSync(sql.db.name + suffix).includes(text));

function veteran(store = newStore()) {
  const players = [BEN, ANA].map(({ userId, name }) => ({ id: userId, name, gems: [3, 4] }));
  playSnarkas(store, 1);
  store.sql.write(() =>
    range(400).map((n) => savePastGame(store, { guildId: CLUB, at: NOON + 9000 + n, players })),
  );
  return store;
}

/** Tables that some later version adds. */
function addTables({ sql }: Store) {
  sql.db.exec(`CREATE TABLE notes (guild_id, user_id); CREATE TABLE marks (game_id, mark);
    INSERT INTO notes SELECT guild_id, user_id FROM members; INSERT INTO marks SELECT id, 1 FROM games`);
}

describe('erasing a person', () => {
  it('lets other work through, and leaves no trace, in packed logs and later tables too', async () => {
    const store = veteran();
    addTables(store);
    const before = new Standings(store).profile(CLUB, ANA.userId, NOON).games;
    let turned = false;
    setImmediate(() => (turned = true));
    expect(await store.erasures.erasePerson(CLUB, BEN.userId, NO_TABLES)).toBe(true);
    expect(turned).toBe(true);
    expect(exportOf(store)).not.toContain(BEN.userId);
    expect([names(store, BEN.userId), names(store, BEN.name), names(store, ANA.userId)]).toEqual([
      false,
      false,
      true,
    ]);
    store.rebuild(CLUB);
    expect(new Standings(store).profile(CLUB, ANA.userId, NOON).games).toEqual(before);
  });

  it('is finished after a stop, under the same random id', async () => {
    const first = veteran();
    const erasing = first.erasures.erasePerson(CLUB, BEN.userId, NO_TABLES);
    first.close();
    expect(await erasing).toBe(false);
    const store = newStore(first.sql.db.name);
    expect(store.erasures.countGames(CLUB, BEN.userId)).toBeGreaterThan(0);
    await store.erasures.resume();
    expect(names(store, BEN.userId)).toBe(false);
    expect(new Set(exportOf(store).match(/anonymous:\w+/g)).size).toBe(1);
  });

  it('is finished in an export and in a backup that are made meanwhile', async () => {
    const [store, earlier] = [newStore(), newStore()];
    for (const id of range(3)) [store, earlier].forEach((it) => playSnarkas(it, id + 1));
    vi.spyOn(store.sql, 'writeInSlices').mockRejectedValueOnce(new SaveFailed('The disk is full'));
    expect(await store.erasures.erasePerson(CLUB, BEN.userId, NO_TABLES)).toBe(false);
    const text = exportOf(store);
    expect(text).not.toMatch(new RegExp(`${BEN.userId}|DROP TABLE`));
    expect(importText(earlier, text).erased).toMatchObject([{ userId: BEN.userId }]);
    const backup = `${store.sql.db.name}.backup`;
    store.backup(backup);
    expect(readFileSync(backup).includes(BEN.userId)).toBe(false);
    expect(store.erasures.underWay(CLUB)).toEqual([BEN.userId]);
    await store.erasures.resume();
    expect([exportOf(store), exportOf(earlier), exportOf(newStore(backup))]).toEqual([text, text, text]);
  });

  it('doesn’t claim to be done while an export keeps the old rows in the files', async () => {
    const store = newStore();
    playSnarkas(store, 1);
    const reader = openStoreForReading(store.sql.db.name, MODULES);
    exportText(reader).next();
    expect(await store.erasures.erasePerson(CLUB, BEN.userId, NO_TABLES)).toBe(false);
    reader.close();
  });
});

it('erasing a server leaves the others as they were, and nothing of it in any table', () => {
  const [store, onlyCafe] = [fill(newStore()), newStore()];
  playSnarkas(onlyCafe, 5, { guildId: CAFE, seats: [ANA, { level: 'hard' }] });
  [store, onlyCafe].forEach(addTables);
  store.erasures.eraseGuild(CLUB);
  expect(dump(store)).toEqual({ ...dump(onlyCafe), erased: [['', expect.any(String), expect.any(Number)]] });
  expect(names(store, CLUB)).toBe(false);
});

it('an ended game’s log is packed, and reads as it was written', () => {
  const [ended, open] = [newStore(), newStore()];
  playSnarkas(ended, 1);
  playSnarkas(open, 1, { plays: 50 });
  expect(dump(ended).log).toEqual([]);
  expect(ended.games.log('1').slice(0, dump(open).log!.length)).toEqual(open.games.log('1'));
  expect(open.games.log('1').length).toBeGreaterThan(50);
});
