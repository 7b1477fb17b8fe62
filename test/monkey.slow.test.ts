import { expect, test } from 'vitest';
import { DAILY_DEAL } from './support/defaults.js';
import { Monkey, WATCHED_PRESSES } from './support/monkey/monkey.js';
import { openWorld } from './support/open-world.js';

test('a monkey finds no dead button, no malformed request and no broken invariant, whatever overlaps', async () => {
  const world = await openWorld({ dailyDeal: DAILY_DEAL });
  const monkey = new Monkey(world, 1, 250);
  await monkey.meetInEveryWay();
  await monkey.overlapEverything();
  await monkey.decideMatch();
  await monkey.strayFromGames();
  await monkey.rampage(700);
  expect(monkey.meetings.missing).toEqual([]);
  expect(monkey.overlaps.missing).toEqual([]);
  expect(monkey.checkedMatches).toBeGreaterThan(0);
  expect(monkey.watchedPresses).toBeGreaterThanOrEqual(WATCHED_PRESSES);
  expect(new Set([...monkey.played.values()].map(({ kind }) => kind)).size).toBe(2);
  expect(await monkey.screens.misfits()).toEqual([]);
}, 360_000);

test.each(['conversation', 'strange-server'] as const)(
  'nor in a %s, where no request is refused and games outlive their tokens',
  async (home) => {
    const world = await openWorld({ dailyDeal: DAILY_DEAL });
    const monkey = new Monkey(world, 1, 100, home);
    await monkey.meetInEveryWay();
    expect(monkey.meetings.missing).toEqual([]);
    await monkey.overlapEverything();
    await monkey.outliveTokens(3);
    await monkey.strayFromGames();
    await monkey.rampage(300);
    expect(monkey.overlaps.missing).toEqual([]);
    expect(monkey.watchedPresses).toBeGreaterThanOrEqual(WATCHED_PRESSES);
    expect(monkey.silences.broughtBack).toBeGreaterThanOrEqual(3);
    expect(monkey.screens.missedTurns.size).toBeGreaterThan(0);
    expect(monkey.crowd.guild.hasBot).toBe(home === 'strange-server');
    expect(await monkey.screens.misfits()).toEqual([]);
  },
  360_000,
);
