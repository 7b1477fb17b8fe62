import { expect, test } from 'vitest';
import { checkStore } from './support/invariants.js';
import { openWorld } from './support/open-world.js';
import { SnarkasGame } from './support/snarkas.js';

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
