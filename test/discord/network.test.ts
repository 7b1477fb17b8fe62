import { describe, expect, test } from 'vitest';
import { MINUTE, SECOND } from '../../src/lib/clock.js';
import { optionsOf, textOf } from '../../src/local-discord/message-parts.js';
import { openWorld } from '../support/open-world.js';
import { SnarkasGame } from '../support/snarkas.js';

async function twoPeople() {
  const world = await openWorld({}, { unanswered: true });
  const game = await SnarkasGame.start(world, world.people('Ana', 'Ben'));
  const { member, hand } = game.turn!;
  const choose = (how: object) => world.discord.choose(member, hand, optionsOf(hand)[0]!.value, how);
  return { world, game, choose };
}

test('an edit that is held up lets no newer one pass it', async () => {
  const { world, game } = await twoPeople();
  const table = world.table();
  world.discord.fault = ({ body }) => {
    if (!JSON.stringify(body).includes('My hand')) return undefined;
    world.discord.fault = undefined;
    return { kind: 'stall', ms: 5 * SECOND };
  };
  await game.playUntil(() => game.state.turnNumber === 3);
  expect(textOf(table)).toContain('dealt.');
  await world.advance(5 * SECOND);
  game.expectShown();
});

describe('nobody loses a turn to the timer', () => {
  test('while every request fails', async () => {
    const { world, game } = await twoPeople();
    world.discord.fault = () => ({ kind: 'error', status: 503 });
    await world.advance(5 * MINUTE);
    world.discord.fault = undefined;
    await world.advance(MINUTE - SECOND);
    expect(game.plays).toEqual([]);
    await world.advance(2 * MINUTE, () => game.plays.length > 0);
    expect(game.plays).toMatchObject([{ by: 'computer:normal' }]);
  });

  test('while the gateway is down, though requests work', async () => {
    const { world, game } = await twoPeople();
    world.discord.dropGateway({ unreachable: true });
    await world.eventually(() => !world.bot.connected());
    await world.advance(5 * MINUTE);
    world.discord.restoreGateway();
    await world.eventually(() => world.bot.connected());
    await world.advance(30 * SECOND);
    expect(game.plays).toEqual([]);
    expect(textOf(game.turn!.hand)).toContain(/<t:\d+:R>/.exec(textOf(world.table()))![0]);
    await game.play();
    expect(game.plays[0]!.by).not.toContain('computer');
  });

  test.each(['answers again', 'is resumed'])('while the gateway is silent, until it %s', async (how) => {
    const { world, game } = await twoPeople();
    world.discord.silenceGateway();
    await world.advance(10 * MINUTE);
    expect([game.plays, game.record.status, world.bot.connected()]).toEqual([[], 'playing', false]);
    if (how === 'is resumed') world.discord.dropGateway();
    else world.discord.restoreGateway();
    await world.eventually(() => world.bot.connected());
    await world.advance(MINUTE - SECOND);
    expect(game.plays).toEqual([]);
    await world.advance(2 * MINUTE, () => game.plays.length > 0);
    expect(game.plays).toMatchObject([{ by: 'computer:normal' }]);
  });
});

test('a play made while the gateway is down is played once when it resumes', async () => {
  const { world, game, choose } = await twoPeople();
  world.discord.dropGateway();
  const play = choose({});
  await world.eventually(() => play.state === 'answered');
  expect(game.plays).toHaveLength(1);
  game.expectShown();
});

test('an interaction that is delivered twice is played and answered once', async () => {
  const { world, game, choose } = await twoPeople();
  const play = choose({});
  play.deliver();
  await world.settle();
  play.deliver();
  await game.play();
  expect(game.plays).toHaveLength(2);
  expect(world.discord.traffic.byStatus[400]).toBeUndefined();
});

test('a start that is delivered again after a restart opens nothing, and leaves its finished game alone', async () => {
  const world = await openWorld();
  const [ana] = world.people('Ana');
  const opened = await world.run(ana, '/snarkas start computer:easy');
  await world.run(ana, '/snarkas stop');
  const before = world.game(opened);
  await world.restart();
  opened.deliver();
  await world.run(ana, '/gems');
  expect(world.game(opened)).toEqual(before);
});

test('a play that is acknowledged too late is kept, and shown to all', async () => {
  const { world, game, choose } = await twoPeople();
  const play = choose({ delayMs: 4 * SECOND });
  await world.advance(5 * SECOND);
  await world.eventually(() => game.plays.length === 1);
  expect(play.state).toBe('failed');
  game.expectShown();
});

test('a start that is acknowledged too late still shows its table', async () => {
  const world = await openWorld({}, { unanswered: true });
  const [ana] = world.people('Ana');
  world.discord.run(ana, world.channel, '/snarkas start', { delayMs: 4 * SECOND });
  await world.advance(5 * SECOND);
  await world.eventually(() => world.withButton(null, 'Join'));
  expect(textOf(world.table())).toContain('**Ana** (host)');
});

test('a press whose message is deleted before its answer is answered, and the table is posted anew', async () => {
  const world = await openWorld();
  const [ana, ben] = world.people('Ana', 'Ben');
  const { message: lobby } = await world.run(ana, '/snarkas start');
  const { message: board } = await world.run(ana, '/leaderboard');
  const presses = [world.discord.press(ben, lobby, 'Join'), world.discord.choose(ana, board, 'time')];
  for (const message of [lobby, board]) world.discord.deleteMessage(message);
  await world.advance(SECOND);
  expect(presses.map(({ state }) => state)).toEqual(['answered', 'answered']);
  expect(textOf(world.table())).toContain('Ben');
});
