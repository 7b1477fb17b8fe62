import { expect, test } from 'vitest';
import { DAY, HOUR, MINUTE, SECOND } from '../../src/lib/clock.js';
import { range } from '../../src/lib/lists.js';
import { buttonsOf, optionsOf, textOf } from '../../src/local-discord/message-parts.js';
import { checkStore } from '../support/invariants.js';
import { openWorld } from '../support/open-world.js';
import { SlowGame, stamp } from '../support/slow-game.js';

test('a slow game runs for two weeks, through expired tokens, archived threads and restarts', async () => {
  const world = await openWorld();
  const thread = world.discord.addThread(world.channel, 'slow');
  const game = await SlowGame.open(world, '/snarkas start turn_hours:12', thread);
  const began = world.clock.now();
  for (let turn = 0; world.clock.now() - began < 14 * DAY; turn++) {
    const { awaited, deadline } = game;
    const late = turn % 3 === 0;
    expect([world.bot.liveTables(), game.plays.filter((it) => !it.forced).length]).toEqual([0, turn]);
    await world.advance(2 * HOUR);
    world.discord.updateThread(thread, { archived: true });
    if (turn % 9 === 1) await world.restart(MINUTE);
    await world.advance(late ? 9 * HOUR : 6 * HOUR);

    expect(game.deadline).toBe(deadline);
    expect(game.pings.map(({ pinged }) => pinged)).toEqual(range(late ? 2 : 1).map(() => [awaited.id]));
    expect(game.pings.at(-1)!.content).toContain(stamp(deadline));
    expect(textOf(world.table(thread))).toContain(stamp(deadline));
    const ping = game.pings.splice(0).at(-1)!;
    const hand = (await world.press(awaited, 'My hand', ping)).message;
    await world.choose(awaited, hand, optionsOf(hand)[0]!.value);
    await world.advance(10 * SECOND);
    expect(world.sees(null, thread).filter(({ pinged }) => pinged.length > 0)).toEqual(game.pings);
    expect(world.sees(null, thread).at(-1)).toBe(game.pings[0]);
  }
  expect(
    world.sees(null, thread).filter((it) => buttonsOf(it).some(({ label }) => label === 'Rules')),
  ).toHaveLength(1);
  for (const member of game.people) await world.run(member, '/snarkas hand', thread);
  await game.playUntil();
  expect(game.record).toMatchObject({ status: 'finished', verdict: { why: 'cards' } });
  expect(game.plays.filter(({ by }) => by.startsWith('computer'))).toEqual([]);
  checkStore(world.store);
});
