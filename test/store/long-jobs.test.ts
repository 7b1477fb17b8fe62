import { deflateRawSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Moderation } from '../../src/features/moderation/sql.js';
import { Standings } from '../../src/features/standings/sql/standings.js';
import { DAY, HOUR } from '../../src/lib/clock.js';
import { range } from '../../src/lib/lists.js';
import { deflateLog, inflateLog } from '../../src/store/games/log-text.js';
import { EVERYWHERE } from '../../src/store/outages.js';
import type { Store } from '../../src/store/store.js';
import { newWait } from '../../src/tables/slow/times.js';
import { savePastGame } from '../features/standings/past-games.js';
import { ANA, BEN, CLUB, newStore, NOON, playSnarkas } from '../support/sample-games.js';

test('a packed log reads as it was written, and so does one that was only deflated', () => {
  const time = fc.integer({ min: 1e12 - 2, max: 1e13 + 2 });
  const value = fc.oneof(
    time,
    time.map((it) => it + 0.5),
    time.map((it) => `\t:${it}\n`),
    fc.jsonValue(),
  );
  fc.assert(
    fc.property(fc.array(fc.record({ at: value, shownAt: time })), (log) => {
      const json = JSON.stringify(log);
      expect([inflateLog(deflateLog(json)), inflateLog(deflateRawSync(json))]).toEqual([json, json]);
    }),
    { seed: 1 },
  );
});

test('outages are given back a few games at a time, once each, across a restart', () => {
  const first = newStore();
  playSnarkas(first, 1, { plays: 2 });
  const record = first.games.find('1')!;
  const ids = range(120).map((index) => String(index + 1));
  const save = (store: Store, id: string, since: number) =>
    store.games.save({ ...record, id, wait: newWait(since, DAY) }, [], []);
  first.sql.write(() => ids.forEach((id) => save(first, id, NOON)));
  const wasDown = (store: Store, beganAt: number, endedAt: number) =>
    store.outages.pulse(endedAt, [{ ...EVERYWHERE, id: null, beganAt, endedAt, over: true }]);
  wasDown(first, NOON, NOON + HOUR);
  expect(first.games.waits.giveBack()!.length).toBeLessThan(ids.length / 2);
  // This turn begins after the first outage, and half-way through the second.
  save(first, '99', NOON + 2 * HOUR);
  first.close();

  const second = newStore(first.sql.db.name);
  const { games } = second;
  wasDown(second, NOON + HOUR, NOON + 3 * HOUR);
  // This lies within the other two, and adds nothing.
  wasDown(second, NOON + HOUR / 2, NOON + 3 * HOUR);
  while (games.waits.giveBack());
  expect(new Set(ids.map((id) => games.find(id)!.wait!.deadline))).toEqual(new Set([NOON + DAY + 3 * HOUR]));
});

test('the pages of a member’s games reach back to the first, however many they have', () => {
  const store = newStore();
  const [ana, ben] = [ANA, BEN].map(({ userId, name }) => ({ id: userId, name, gems: [3] }));
  const ids = store.sql.write(() =>
    range(260).map((n) =>
      savePastGame(store, { guildId: CLUB, at: NOON + n, players: n % 20 ? [ana!] : [ana!, ben!] }),
    ),
  );
  const page = (skip: number) =>
    new Moderation(store).gamesOf(CLUB, ANA.userId, skip, 25).map(({ id }) => id);
  expect([page(0), page(250)]).toEqual([ids.toReversed().slice(0, 25), ids.toReversed().slice(250)]);
});

test.each([
  ['WW', 2, 0, 2],
  ['LWWW', 3, 1, 3],
  ['WWLW', 3, 1, 1],
  ['WL', 1, 1, 0],
])('the record after %s against one level', (results, wins, losses, streak) => {
  const store = newStore();
  for (const [index, result] of [...results].entries()) {
    const id = savePastGame(store, {
      guildId: CLUB,
      at: NOON + index,
      players: [{ id: ANA.userId, name: 'Ana' }],
    });
    store.sql.run('UPDATE results SET won = ? WHERE game_id = ?', Number(result === 'W'), id);
  }
  expect(new Standings(store).levels(CLUB, ANA.userId, 'snarkas')).toEqual([
    { level: 'easy', wins, losses, streak },
  ]);
});
