import { copyFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { MODULES } from '../../src/features/index.js';
import { Standings } from '../../src/features/standings/sql/standings.js';
import { packageFile } from '../../src/lib/package-files.js';
import { migrate, SCHEMA_VERSION, versionOf } from '../../src/store/database/migrations.js';
import { connect } from '../../src/store/database/sqlite.js';
import { openStore, openStoreForReading, type Store } from '../../src/store/store.js';
import { ANA, beginSnap, CAFE, CLUB, dump, newStore, NOON, playSnarkas } from '../support/sample-games.js';
import { scratch } from '../support/scratch.js';

/** Some games in today's schema, as they counted in release 1.0, and a first-schema file with the same games, logs and gems. */
function bothSchemas(): { today: Store; path: string } {
  const today = newStore();
  playSnarkas(today, 1);
  playSnarkas(today, 2);
  playSnarkas(today, 3, { plays: 50 });
  beginSnap(today, 4);
  playSnarkas(today, 5, { guildId: CAFE, seats: [ANA, { level: 'hard' }] });
  today.placements.save([{ gameId: '3', where: '{"messageId":"6"}', tokens: '{}' }]);

  today.sql.run(
    `UPDATE games SET extras = json_set(extras, '$.verdict.established', json('true')) WHERE ended_at`,
  );
  today.rebuild(CLUB);

  const path = join(scratch(), 'first.db');
  const db = connect(path);
  migrate(db, 1);
  db.prepare('ATTACH ? AS today').run(today.sql.db.name);
  for (const table of ['games', 'gems', 'placements']) {
    const columns = (db.pragma(`main.table_info(${table})`) as { name: string }[]).map(({ name }) => name);
    db.exec(`INSERT INTO main.${table} SELECT ${columns.join()} FROM today.${table}`);
  }
  const insert = db.prepare('INSERT INTO main.log VALUES (?, ?, ?)');
  db.transaction(() => {
    for (const id of '12345')
      today.games.log(id).forEach((entry, seq) => insert.run(id, seq, JSON.stringify(entry)));
  })();
  db.close();
  return { today, path };
}

describe('a database of the first schema', () => {
  it('opens with nothing lost, and with names, wins and ratings worked out from its games', () => {
    const { today, path } = bothSchemas();
    const upgraded = newStore(path);
    expect(versionOf(upgraded.sql.db)).toBe(SCHEMA_VERSION);
    expect(dump(upgraded)).toEqual(dump(today));
    expect(new Standings(upgraded).profile(CLUB, ANA.userId, NOON)).toMatchObject({
      games: { snarkas: { games: 2, rating: expect.any(Number) } },
      place: { of: 2 },
    });
    expect(upgraded.games.awake().map(({ id }) => id)).toEqual(['3', '4']);
  });

  it('is read for an export without being changed', () => {
    const { today, path } = bothSchemas();
    const before = readFileSync(path);
    const reader = openStoreForReading(path, MODULES);
    onTestFinished(() => reader.close());
    expect(dump(reader)).toEqual(dump(today));
    expect(readFileSync(path).equals(before)).toBe(true);
  });

  it('stays at the first schema, and is named, if a damaged game stops the upgrade', () => {
    const { path } = bothSchemas();
    const db = connect(path).exec(`UPDATE games SET seats = '[{"userId' WHERE id = '2'`);
    onTestFinished(() => void db.close());
    expect(() => openStore(path, MODULES)).toThrow(new RegExp(`${path} is corrupt.*untouched`));
    expect(versionOf(db)).toBe(1);
    expect(db.prepare(`SELECT 1 FROM sqlite_schema WHERE name = 'tallies'`).get()).toBeUndefined();
  });
});

it('the upgrade from release 1.1 drops the languages of those who never took a seat', () => {
  const path = join(scratch(), 'old.db');
  copyFileSync(packageFile('test/fixtures/1.1.0.db'), path);
  const db = connect(path);
  const { guildId, userId } = db
    .prepare('SELECT guild_id AS guildId, user_id AS userId FROM members')
    .get() as Record<'guildId' | 'userId', string>;
  const [onlooker, seated, entrant] = ['700000000000000077', '700000000000000078', '700000000000000079'];
  for (const id of ['', userId, onlooker, seated, entrant])
    db.prepare(`REPLACE INTO locales VALUES (?, ?, 'de')`).run(guildId, id);
  const person = (id: string) => JSON.stringify({ userId: id, name: 'Zed', presence: 'here', status: 'in' });
  db.prepare(`UPDATE games SET seats = json_insert(seats, '$[#]', json(?)) WHERE status = 'lobby'`).run(
    person(seated),
  );
  db.prepare(
    `UPDATE tournaments SET ended_at = NULL, state = json_insert(state, '$.entrants[#]', json(?))`,
  ).run(person(entrant));
  db.close();

  const store = openStore(path, MODULES);
  const kept = ['', userId, seated, entrant, onlooker].map((id) => store.locales.get(guildId, id));
  store.close();
  expect(kept).toEqual(['de', 'de', 'de', 'de', null]);
  expect(readFileSync(path).includes(onlooker)).toBe(false);
});
