import { expect, test } from 'vitest';
import { DAILY_DEAL } from './support/defaults.js';
import { Monkey } from './support/monkey.js';
import { openWorld } from './support/open-world.js';

test('a monkey finds no dead button, no malformed request and no broken invariant', async () => {
  const world = await openWorld({ dailyDeal: DAILY_DEAL });
  const monkey = new Monkey(world, 1);
  await monkey.rampage(700);
  expect(monkey.watchedPresses).toBeGreaterThan(10);
  expect(world.store.sql.rows('SELECT DISTINCT kind FROM games WHERE state IS NOT NULL')).toHaveLength(2);
});
