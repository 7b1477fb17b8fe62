import { describe, expect, test } from 'vitest';
import { MINUTE, SECOND } from '../../../src/lib/clock.js';
import { range } from '../../../src/lib/lists.js';
import { seededRandom } from '../../../src/lib/random.js';
import type { Fault } from '../../../src/local-discord/rest/rest-server.js';
import { EDIT_STAMPS, gapsBetween } from '../../support/snap.js';
import type { World } from '../../support/world.js';
import { dealt, expectLogToReplay } from './worlds.js';

/** Lets the fault hit the edit that shows the next Jack, and runs until that edit has reached Discord. */
async function toFaultyJack(world: World, fault: Fault): Promise<void> {
  world.discord.fault = ({ method, body }) => {
    if (method !== 'PATCH' || !/"# `\sJ/.test(JSON.stringify(body))) return undefined;
    world.discord.fault = undefined;
    return fault;
  };
  expect(await world.advance(5 * MINUTE, () => !world.discord.fault)).toBe(true);
}

describe.each(EDIT_STAMPS)('when the edited_timestamp of a flip is "%s"', (editStamps) => {
  const slapjack = (skew = 0) => dealt(3, 'variant:slapjack deck:short', { editStamps, skew });

  test.each([0, 5000, -5000])(
    "the earliest press wins though delivered last, the bot's clock %i ms off",
    async (skew) => {
      const { game } = await dealt(3, 'deck:short', { editStamps, skew });
      const { call } = await game.toMatch();
      game.pressAfter(412, 2, call!, { delayMs: 300 });
      game.pressAfter(450, 0, call!, { delayMs: 100 });
      game.pressAfter(500, 1, call!);
      await game.playUntil(() => game.text.includes('wins'));
      expect(game.text).toMatch(/Ana\n.*\+38 ms\n.*Ben\n.*\+88 ms\n.*Cy\n.*412 ms[^]*Cy\*\* wins/);
      expect(game.entries('race')).toMatchObject([{ winner: 2 }]);
    },
  );

  test("a press before its flip's confirmation waits for it, and wins", async () => {
    const { world, game } = await slapjack();
    await toFaultyJack(world, { kind: 'stall', ms: 2 * SECOND, when: 'after' });
    game.pressAfter(450, 1, 'SNAP!');
    game.pressAfter(2200, 0, 'SNAP!');
    await world.advance(1900);
    expect(game.entries('race')).toEqual([]);
    await game.toFlip();
    expect(game.entries('race')).toMatchObject([{ winner: 1, calls: [{ seat: 1 }, { seat: 0 }] }]);
  });

  test('so it does when /snap table overtakes that confirmation', async () => {
    const { world, game } = await slapjack();
    await toFaultyJack(world, { kind: 'stall', ms: 2 * SECOND, when: 'after' });
    game.pressAfter(450, 1, 'SNAP!');
    await world.advance(SECOND);
    await world.run(game.people[0]!, '/snap table');
    await game.toFlip();
    expect(game.entries('false-call')).toEqual([]);
    expect(game.entries('race')).toMatchObject([{ winner: 1 }]);
  });

  test.each<Fault>([
    { kind: 'stall', ms: 4 * SECOND },
    { kind: 'rate-limit', retryAfterMs: 4 * SECOND },
  ])('a blind press wins no Jack that a $kind keeps from the screen', async (fault) => {
    const { world, game } = await slapjack();
    // Else the bot's own route would show it.
    world.channel.botPermissions = 0n;
    await toFaultyJack(world, fault);
    game.pressAfter(SECOND, 0, 'SNAP!');
    await game.toMatch();
    game.pressAfter(2300, 1, 'SNAP!');
    await game.toFlip();
    expect(game.entries('race')).toMatchObject([{ winner: 1, calls: [{ seat: 1 }] }]);
  });

  test('a slow Discord slows the game, skips no flip and calls no honest press false', async () => {
    const { world, game } = await dealt(2, 'variant:single deck:short minutes:0', { editStamps });
    const faults: Fault[] = [
      { kind: 'rate-limit', retryAfterMs: 3 * SECOND },
      { kind: 'stall', ms: 5 * SECOND },
      { kind: 'stall', ms: 2 * SECOND, when: 'after' },
      { kind: 'error', status: 502 },
      { kind: 'reset', when: 'after' },
    ];
    const random = seededRandom(7);
    world.discord.fault = ({ method }) => (method === 'PATCH' ? faults[random.int(12)] : undefined);
    game.callMatches((seat) => (seat === game.flips.length % 2 ? 500 : 700));
    await game.playUntil(() => game.flips.length === 40);
    world.discord.fault = undefined;
    await world.advance(10 * SECOND, () => world.discord.stalledRequests === 0);
    await world.run(game.people[0]!, '/snap stop');

    expect(game.flips.map(({ number }) => number - 1)).toEqual(range(game.entries('flip').length));
    expect(Math.min(...gapsBetween(game))).toBeGreaterThanOrEqual(1200);
    expect(Math.max(...gapsBetween(game))).toBeGreaterThan(6 * SECOND);
    const matches = game.flips.slice(0, 39).filter(({ call }) => call);
    expect(matches.length).toBeGreaterThan(2);
    const winners = game.entries('race').map(({ winner }) => winner);
    expect(winners.slice(0, matches.length)).toEqual(matches.map(({ number }) => number % 2));
    expect(game.entries('false-call')).toEqual([]);
    expectLogToReplay(world, game);
  });
});

test('a press made while the match showed takes the next flip back', async () => {
  const { world, game } = await dealt(2, 'variant:slapjack deck:short');
  const match = await game.toMatch();
  game.pressAfter(2400, 1, 'SNAP!', { delayMs: 300 });
  await game.playUntil(() => game.text.includes('**Ben** wins'));
  expect(game.flips.at(-1)).toMatchObject({ number: match.number + 1 });
  expect(game.entries('take-back')).toHaveLength(1);
  expectLogToReplay(world, game);
});

test('a press that is delivered twice counts once', async () => {
  const { world, game } = await dealt(2, 'variant:slapjack');
  await game.toFlip(({ number, call }) => number === 1 && !call);
  await world.advance(500);
  const press = await world.settled(game.press(0, 'SNAP!'));
  await game.toFlip();
  press.deliver();
  await game.toFlip();
  expect(game.entries('false-call')).toMatchObject([{ seat: 0, flip: 1 }]);
});

test('a flip costs one request, and a look under the table at most every five seconds', async () => {
  const { world, game } = await dealt(6, '', { rateLimits: true });
  await game.toFlip();
  const before = world.discord.traffic.requests;
  await game.toFlip(({ number }) => number === 11);
  const looks = world.discord.traffic.byRoute['GET /channels/{channel_id}']!;
  expect([world.discord.traffic.requests - before - looks, looks]).toEqual([10, 2]);
});

test('while the gateway is down no card flips, and the computer wins nothing', async () => {
  const { world, game } = await dealt(1, 'variant:slapjack deck:short computer:hard');
  const match = await game.toMatch();
  world.discord.dropGateway({ unreachable: true });
  await world.eventually(() => !world.bot.connected());
  await world.advance(MINUTE);
  expect([game.flips.at(-1), game.entries('race')]).toEqual([match, []]);
  expect(game.text).toContain('Waiting for Discord');

  world.discord.restoreGateway();
  await world.eventually(() => world.bot.connected());
  await game.toFlip();
  expect([game.entries('race'), game.entries('no-race').length]).toEqual([[], 1]);
});

test.each([
  ['the computer wins no race', 1, 'variant:slapjack computer:hard'],
  ['no match is covered', 2, 'variant:slapjack'],
  ['nobody takes the pile for not slapping', 2, 'variant:irish'],
])('while the gateway is silent without closing, %s', async (_, players, options) => {
  const { world, game } = await dealt(players, `deck:short minutes:0 ${options}`);
  const match = await game.toMatch();
  world.discord.silenceGateway();
  await world.advance(MINUTE);
  expect([game.flips.at(-1), game.entries('race')]).toEqual([match, []]);
  expect(game.text).toContain('Waiting for Discord');

  world.discord.restoreGateway();
  await world.eventually(() => world.bot.connected());
  await game.toFlip();
  expect(game.entries('race')).toEqual([]);
});

test('a paused game is not given up while a press on Resume could not have been heard', async () => {
  const { world, game } = await dealt(2, 'variant:slapjack deck:short minutes:0');
  await game.playUntil(() => game.isPaused);
  world.discord.silenceGateway();
  await world.advance(15 * MINUTE);
  expect(game.record.status).toBe('playing');
  world.discord.restoreGateway();
  await world.eventually(() => world.bot.connected());
  await world.advance(10 * MINUTE);
  expect(game.record.ending).toMatchObject({ reason: 'abandoned' });
});

test('a table that is deleted comes back with the next flip, which is judged like any other', async () => {
  const { world, game } = await dealt(2, 'variant:slapjack deck:short');
  await game.toFlip();
  world.discord.deleteMessage(game.table);
  await game.toMatch();
  game.pressAfter(500, 1, 'SNAP!');
  await game.toFlip();
  expect(game.entries('race')).toMatchObject([{ winner: 1, calls: [{ ms: 500 }] }]);
  expect(game.flips.map(({ number }) => number - 1)).toEqual(range(game.flips.length));
});
