import { expect, test } from 'vitest';
import { DailyDeals } from '../../../src/features/daily/sql.js';
import { DAY, MINUTE } from '../../../src/lib/clock.js';
import { range } from '../../../src/lib/lists.js';
import { textOf } from '../../../src/local-discord/message-parts.js';
import { openWorld } from '../../support/open-world.js';
import { attemptOf, dayOf, newDeals, play, sitDown, type Player } from './players.js';

test('200 members play at once, through a restart and the turn of the day', async () => {
  const world = await openWorld({ dailyDeal: newDeals() });
  const began = world.clock.now();
  const players = await sitDown(world, world.people(...range(200).map((index) => `Player ${index}`)), 4);
  const [prompt, late] = [players.slice(0, 60), players.slice(60)];
  await play(world, players, 3);
  await world.restart();
  await play(world, prompt, 21);
  await world.skip(DAY);
  await play(world, late, 1);
  for (const { screen } of late) expect(textOf(screen)).toContain('The day turned');
  const next = [...late.slice(0, 8), ...(await sitDown(world, [prompt[0]!.member]))];
  for (const { member, screen } of late) world.discord.press(member, screen, 'Play');
  await world.settle();
  await play(world, next);

  const gamesOf = (those: Player[], time: number): number => {
    const games = those.map(({ member, habit }) =>
      JSON.stringify([habit, attemptOf(world, member, time).state]),
    );
    return new Set(games).size;
  };
  expect([gamesOf(prompt, began), gamesOf(next, began + DAY)]).toEqual([4, 4]);
  const seeds = [began, began + DAY].map(
    (time) => new Set(late.map(({ member }) => attemptOf(world, member, time).seed)),
  );
  expect([...seeds.map(({ size }) => size), new Set(seeds.flatMap((it) => [...it])).size]).toEqual([1, 1, 2]);

  const owed = [
    ...prompt.map(({ member }) => attemptOf(world, member, began)),
    ...next.map(({ member }) => attemptOf(world, member)),
  ];
  const ledger = world.store.sql.rows<object>('SELECT game_id, user_id, gems, practice FROM gems');
  expect(ledger.map((row) => Object.values(row).join()).sort()).toEqual(
    owed.map(({ id, hostId, state }) => [id, hostId, state!.sides[0]!.total, 0].join()).sort(),
  );
  expect(new DailyDeals(world.store).board(world.guild.id, dayOf(began)).rows).toHaveLength(60);
  expect(textOf(next.at(-1)!.screen)).toContain('2 days in a row');
  await world.skip(7 * DAY);
  await world.advance(MINUTE);
  for (const { member } of late) expect(attemptOf(world, member, began).ending?.reason).toBe('expired');
  expect([world.sees(null), world.bot.liveTables()]).toEqual([[], 0]);
});
