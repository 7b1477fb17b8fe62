import { expect, test } from 'vitest';
import { systemClock } from '../../src/lib/clock.js';
import { range } from '../../src/lib/lists.js';
import { Directory } from '../../src/local-discord/directory.js';
import { shardOf } from '../../src/local-discord/snowflakes.js';

test('servers fall on the shards in turn, even if the clock ticks at every reading', () => {
  let time = Date.UTC(2026, 5, 10);
  const directory = new Directory({ ...systemClock, now: () => time++ });
  expect(range(4).map(() => shardOf(directory.addGuild().id, 3))).toEqual([0, 1, 2, 0]);
});
