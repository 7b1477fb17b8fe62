import { expect, test } from 'vitest';
import { SECOND } from '../../src/lib/clock.js';
import { range } from '../../src/lib/lists.js';
import { openWorld } from '../support/open-world.js';
import { threadsOf } from './threads.js';

test('in a burst of 100, every table gets its thread, and Discord refuses nothing', async () => {
  const world = await openWorld();
  await world.advance(SECOND);
  for (const member of world.people(...range(100).map((number) => `Player ${number}`)))
    world.discord.run(member, world.channel, '/snarkas start thread:true');
  await world.advance(10 * SECOND);
  const threads = threadsOf(world);
  expect(threads.map((it) => [world.sees(null, it).length, it.thread!.memberIds.size])).toEqual(
    range(100).map(() => [1, 1]),
  );
  expect(world.discord.traffic.byStatus[429]).toBeUndefined();
});
