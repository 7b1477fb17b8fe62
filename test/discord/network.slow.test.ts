import { describe, expect, test } from 'vitest';
import { MINUTE, SECOND } from '../../src/lib/clock.js';
import { seededRandom } from '../../src/lib/random.js';
import { textOf } from '../../src/local-discord/message-parts.js';
import type { ApiRequest, Fault } from '../../src/local-discord/rest/rest-server.js';
import { openWorld } from '../support/open-world.js';
import { SnarkasGame } from '../support/snarkas.js';
import type { World } from '../support/world.js';

const FAULTS: Fault[] = [
  { kind: 'rate-limit', retryAfterMs: 1500 },
  ...(['before', 'after'] as const).flatMap((when): Fault[] => [
    { kind: 'error', status: 502, when },
    { kind: 'reset', when },
    { kind: 'stall', ms: 5 * SECOND, when },
  ]),
];

function spoilATenth(world: World, seed: number) {
  const random = seededRandom(seed);
  world.discord.fault = () => (random.int(10) === 0 ? FAULTS[random.int(FAULTS.length)] : undefined);
}

describe('with a tenth of all requests spoilt', () => {
  test.each([1, 2])('Snarkas finishes, and no edit takes a message back in time (seed %i)', async (seed) => {
    const world = await openWorld({ seed }, { unanswered: true });
    const game = await SnarkasGame.start(world, world.people('Ana', 'Ben'));
    const turnShown = new Map<string, number>();
    const backwards: string[] = [];
    world.discord.on('message', ({ id, components }, change) => {
      const turn = Number(/"play:\d+:(\d+)"/.exec(JSON.stringify(components))?.[1] ?? NaN);
      if (change === 'deleted' || Number.isNaN(turn)) return;
      if (turn < (turnShown.get(id) ?? 0)) backwards.push(`${id}: ${turnShown.get(id)} to ${turn}`);
      turnShown.set(id, turn);
    });
    spoilATenth(world, seed);
    while (!game.record.ending) {
      await game.play();
      await world.advance(SECOND);
      if (game.state.turnNumber % 8 !== 7) continue;
      // Whatever has failed so far, the bot catches up by itself.
      const { fault } = world.discord;
      world.discord.fault = undefined;
      await world.advance(14 * SECOND);
      world.discord.fault = fault;
      game.expectShown();
    }
    await world.advance(MINUTE);

    expect(backwards).toEqual([]);
    expect(game.plays.filter(({ by }) => by.startsWith('computer'))).toEqual([]);
    expect(textOf(world.withButton(null, 'Rematch')!)).toContain('🏆');
    expect(world.store.sql.rows('SELECT 1 FROM gems')).toHaveLength(2 * game.state.rounds.length);
    expect(world.bot.liveTables()).toBe(0);
  });

  test('Snap finishes, and ends up showing its result', async () => {
    const world = await openWorld({}, { unanswered: true });
    const [ana] = world.people('Ana');
    const opened = await world.run(ana, '/snap start computer:hard deck:short minutes:2');
    spoilATenth(world, 3);
    while (!(await world.advance(4 * SECOND, () => world.game(opened).ending))) {
      const label = ['Resume', 'SNAP!'].find((it) => world.withButton(null, it));
      if (label) await world.press(ana, label);
    }
    await world.advance(MINUTE);
    expect(world.game(opened).status).toBe('finished');
    expect(world.withButton(null, 'Rematch')).toBeDefined();
    expect(world.withButton(null, 'SNAP!')).toBeUndefined();
  });
});

test.each([
  ['/snarkas hand', undefined],
  ['/forget-me', 'Yes, erase my data'],
])('after %s, a hand is removed only once the edit that was on its way has landed', async (line, yes) => {
  const world = await openWorld();
  const { discord } = world;
  const game = await SnarkasGame.start(world, world.people('Ana', 'Ben'));
  const { member, hand } = game.turn!;
  await game.play();
  await world.advance(2 * SECOND);
  const editsAHand = ({ method, body }: ApiRequest) =>
    method === 'PATCH' && JSON.stringify(body).includes('YOUR HAND');
  discord.fault = (request) => (editsAHand(request) ? { kind: 'stall', ms: 2 * SECOND } : undefined);
  await game.play();
  await world.advance(SECOND, () => discord.stalledRequests);
  expect(discord.stalledRequests).toBe(1);
  discord.fault = () => undefined;
  const stalledStatuses: number[] = [];
  discord.on('request', ({ fault, status }) => fault && stalledStatuses.push(status));

  const { message } = await world.run(member, line);
  if (yes) await world.press(member, yes, message);
  await world.advance(10 * SECOND);
  expect(hand.deleted).toBe(true);
  expect(stalledStatuses).toEqual([200]);
});
