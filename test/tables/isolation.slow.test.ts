import { describe, expect, test } from 'vitest';
import { MINUTE, SECOND } from '../../src/lib/clock.js';
import { textOf } from '../../src/local-discord/message-parts.js';
import { connect } from '../../src/store/database/sqlite.js';
import { t } from '../support/english.js';
import { openWorld, privateAnswer } from '../support/open-world.js';
import { SnarkasGame } from '../support/snarkas.js';
import type { World } from '../support/world.js';

/** Each returns what mends it. */
const BREAKAGES = {
  'a locked file'(world: World) {
    const other = connect(world.databasePath);
    other.exec('BEGIN IMMEDIATE');
    return () => other.close();
  },
  'a full disk'({ store: { sql } }: World) {
    sql.db.exec(`CREATE TABLE ballast (filler);
      CREATE TEMP TRIGGER grow AFTER INSERT ON log BEGIN INSERT INTO ballast VALUES (zeroblob(1e6)); END`);
    sql.db.pragma('max_page_count = 1');
    return () => sql.db.pragma('max_page_count = 1000000');
  },
};

describe.each(Object.entries(BREAKAGES))('with %s', (_, breakWrites) => {
  test('the player is told that the play did not happen, and can make it later', async () => {
    const world = await openWorld({}, { errors: true });
    const game = await SnarkasGame.start(world, world.people('Ana', 'Ben'), 'goal:150');
    await game.skip((state) => state.turnNumber === 47);
    const before = { record: game.record, table: textOf(world.table()) };
    const mend = breakWrites(world);
    expect(privateAnswer((await game.play())!)).toBe(t('trouble.not-saved'));
    expect({ record: game.record, table: textOf(world.table()) }).toEqual(before);
    expect(world.store.sql.rows('SELECT 1 FROM gems')).toEqual([]);

    mend();
    await game.play();
    expect(game.plays).toHaveLength(48);
    expect(world.store.sql.rows('SELECT 1 FROM gems')).toHaveLength(2);
  });

  test('no table opens, and the computer and Snap wait until writing works', async () => {
    const world = await openWorld({}, { errors: true });
    const [ana, ben, cy] = world.people('Ana', 'Ben', 'Cy');
    const game = await SnarkasGame.start(world, [ana], 'computer:easy');
    await game.play();
    const snap = await world.run(ben, '/snap start computer:easy');
    const logs = () => [game, snap].map(({ id }) => world.store.games.log(id).length);
    const before = logs();
    const mend = breakWrites(world);
    expect(privateAnswer(await world.run(cy, '/snarkas start computer:easy'))).toBe(t('trouble.not-saved'));
    await world.advance(20 * SECOND);
    expect(logs()).toEqual(before);
    expect(world.bot.liveTables()).toBe(2);

    mend();
    await world.advance(10 * SECOND);
    expect(logs().map((length, index) => length > before[index]!)).toEqual([true, true]);
  });
});

test.each([
  ['snarkas', "json_set(state, '$.sides', 7)"],
  ['snarkas', "json_set(state, '$.hands', json('[]'))"],
  ['snarkas', "json_set(state, '$.turn', 9)"],
  ['snarkas', "'{'"],
  ['snap', "json_set(state, '$.players', 7)"],
  ['snap', "'{}'"],
])('a %s table whose state became %s affects no other, and frees its channel', async (kind, damage) => {
  const world = await openWorld({}, { errors: true });
  const [ana, ben, cy] = world.people('Ana', 'Ben', 'Cy');
  const broken = await world.run(cy, `/${kind} start computer:easy`);
  const game = await SnarkasGame.start(world, [ana, ben], 'turn_seconds:600');
  world.store.sql.run(`UPDATE games SET state = ${damage} WHERE id = ?`, broken.id);
  await world.restart();
  await world.settled(
    world.discord.forge(cy, broken.message, `${kind === 'snap' ? 'resume' : 'hand'}:${broken.id}`),
  );
  await game.playUntil(() => game.state.turnNumber === 4);
  await world.advance(MINUTE);
  expect(world.errors).not.toEqual([]);
  expect(game.record.status).toBe('playing');
  expect(world.game(broken)).toMatchObject({ status: 'stopped', ending: { reason: 'fault' } });
  expect(textOf(broken.message)).toMatch(/closed|stopped/);
  expect(world.game(await world.run(cy, `/${kind} start`)).status).toBe('lobby');
});
