import { describe, expect, test } from 'vitest';
import { DAY } from '../src/lib/clock.js';
import { seededRandom } from '../src/lib/random.js';
import { checkFigures, checkMatches, checkStore } from './support/invariants.js';
import { saveShortGame } from './support/monkey/history.js';
import { jobsAround } from './support/monkey/overlaps.js';
import { Witness } from './support/monkey/witness.js';
import { openWorld } from './support/open-world.js';
import { dump, exportOf } from './support/sample-games.js';
import { SnarkasGame } from './support/snarkas.js';
import { Cup } from './support/tournament.js';

test.each([
  ['a lost card', "UPDATE games SET state = json_remove(state, '$.stock[0]')"],
  ['a play made twice', 'INSERT INTO log SELECT game_id, seq + 1, entry FROM log WHERE seq = 1'],
  ['gems from nowhere', "INSERT INTO gems SELECT id, host_id, 'round 1', guild_id, 5, 0, 0 FROM games"],
  ['a table without a host', "UPDATE games SET host_id = '1'"],
])('the invariants notice %s', async (_, damage) => {
  const world = await openWorld();
  await (await SnarkasGame.start(world, world.people('Ana', 'Ben'))).play();
  checkStore(world.store);
  world.store.sql.run(damage);
  expect(() => checkStore(world.store)).toThrow();
});

/** Ana and Ben have played a few games, watched by a witness. */
async function watchedClub() {
  const world = await openWorld();
  const [ana, ben] = world.people('Ana', 'Ben');
  const witness = new Witness(world, [ana, ben]);
  const random = seededRandom(1);
  const play = (daysAgo = 0) => saveShortGame(world, [ana, ben], world.clock.now() - daysAgo * DAY, random);
  for (let daysAgo = 8; daysAgo > 0; daysAgo--) play(daysAgo);
  const eraseAna = async () =>
    world.press(ana, 'Yes, erase my data', (await world.run(ana, '/forget-me')).message);
  witness.checkKept();
  return { world, sql: world.store.sql, ana, ben, witness, play, eraseAna };
}

test.each([
  ['a tally that is off', "UPDATE tallies SET wins = wins + 1 WHERE kind = 'snarkas'"],
  ['a lost tally', 'DELETE FROM tallies WHERE wins = 0'],
  ['a rating that is off', 'UPDATE results SET mu = mu + 0.001'],
  ['a time from nowhere', 'INSERT INTO times SELECT guild_id, host_id, kind, ended_at, id, 1 FROM games'],
  [
    'a void that was not counted',
    "INSERT INTO moderation (guild_id, id, moderator_id, measure, target_id, undone) SELECT guild_id, id, '1', 'void', id, 0 FROM games LIMIT 1",
  ],
])('a rebuild shows up %s, and mends nothing', async (_, damage) => {
  const { world, sql } = await watchedClub();
  checkFigures(world.store);
  expect(sql.run(damage)).toBeGreaterThan(0);
  const damaged = dump(world.store);
  expect(() => checkFigures(world.store)).toThrow('differ from a rebuild');
  expect(dump(world.store)).toEqual(damaged);
});

test('the invariants notice each way in which a match can differ from its game', async () => {
  const world = await openWorld();
  await (await Cup.start(world, 4, 'rounds:1')).hurry();
  const { store } = world;
  const match = (path: string, json: string) =>
    `UPDATE tournaments SET state = json_set(state, '$.rounds[0].matches[0].${path}', json('${json}'))`;
  const damages = [
    ['gives points to whoever left', match('result.points', '[0.5, 0.5]')],
    ["differs from its game's verdict", match('result.points', '[0, 0]')],
    ["differs from its game's verdict", `UPDATE games SET extras = replace(extras, '"won"', 'null')`],
    ['has a result before its game', 'UPDATE games SET ending = NULL'],
    ['has no result', match('result', 'null').replace('json_set(state', "json_set(state, '$.ending', NULL")],
    [
      'is between other people',
      `UPDATE tournaments SET state = json_set(state, '$.entrants[0].userId', '1')`,
    ],
  ] as const;
  for (const [fault, damage] of damages) {
    expect(checkMatches(store)).toBe(2);
    store.sql.db.exec(`BEGIN; ${damage}`);
    expect(() => checkMatches(store)).toThrow(fault);
    store.sql.db.exec('ROLLBACK');
  }
});

describe('the witness', () => {
  test('notices an erasure that nobody asked for', async () => {
    const { witness, eraseAna } = await watchedClub();
    await eraseAna();
    expect(() => witness.checkKept()).toThrow('erased who did not ask');
  });

  test.each(['gems', 'members'])('notices the loss of %s', async (table) => {
    const { witness, sql } = await watchedClub();
    sql.run(`DELETE FROM ${table}`);
    expect(() => witness.checkKept()).toThrow('erased who did not ask');
  });

  test('notices an entrant who is erased from a tournament alone', async () => {
    const { world, witness, sql, ana, ben } = await watchedClub();
    await Cup.start(world, [ana, ben, ...world.people('Cy', 'Di')]);
    witness.checkKept();
    sql.run(`UPDATE tournaments SET state = json_set(state, '$.entrants[1].name', 'Anonymous')`);
    expect(() => witness.checkKept()).toThrow('the entry of');
  });

  test('expects what a restored backup or an imported file held', async () => {
    const { world, witness, sql, play } = await watchedClub();
    const before = witness.checkKept();
    sql.db.exec('BEGIN');
    play();
    const later = witness.checkKept();
    sql.db.exec('ROLLBACK');
    witness.restores(before);
    witness.checkKept();
    witness.imports(later, exportOf(world.store), world.store);
    expect(() => witness.checkKept()).toThrow('erased who did not ask');
    witness.restores(later);
    expect(() => witness.checkKept()).toThrow('erased who did not ask');
  });

  test('notices a request that was not met', async () => {
    const { world, witness, ana } = await watchedClub();
    witness.asked(ana);
    expect(() => witness.checkUnnamed()).toThrow('The database names');
    expect(() => witness.checkExport(exportOf(world.store))).toThrow('The export names');
  });

  test.each(['name', 'id'] as const)('notices their %s in bytes that no row holds', async (trace) => {
    const { witness, sql, ana, eraseAna } = await watchedClub();
    const text = ana[trace];
    await eraseAna();
    witness.asked(ana);
    witness.checkUnnamed();
    sql.db.exec('PRAGMA secure_delete = OFF; CREATE TABLE scraps (text)');
    sql.run('INSERT INTO scraps VALUES (?)', text);
    sql.db.exec('DROP TABLE scraps');
    expect(() => witness.checkUnnamed()).toThrow('The database names');
  });

  test('notices their name in a message', async () => {
    const { world, witness, ana, ben, eraseAna } = await watchedClub();
    const { name } = ana;
    await eraseAna();
    witness.asked(ana)();
    world.discord.renameMember(ben, name);
    await world.run(ben, '/snarkas start');
    expect(() => witness.checkUnnamed()).toThrow('A message names');
  });

  test('lets somebody who has come back be named only for what they did since', async () => {
    const { world, witness, sql, ana, play, eraseAna } = await watchedClub();
    await eraseAna();
    witness.asked(ana)();
    witness.sees(ana, null);
    play();
    await world.run(ana, '/leaderboard');
    witness.checkKept();
    witness.checkUnnamed();
    sql.run('UPDATE games SET host_id = ?', ana.id);
    expect(() => witness.checkUnnamed()).toThrow('before their erasure');
  });
});

test('an overlap counts only if the job was under way both before the event and after it', async () => {
  const { world, sql } = await watchedClub();
  const around = (change: string) => {
    let turns = 0;
    return jobsAround(world.store, () => turns++ > 0 && sql.run(change));
  };
  expect(await around("INSERT INTO rerating VALUES ('1', 0, '')")).toEqual([]);
  expect(await around('UPDATE rerating SET after_time = 1')).toEqual(['re-rating']);
  expect(await around('DELETE FROM rerating')).toEqual([]);
});
