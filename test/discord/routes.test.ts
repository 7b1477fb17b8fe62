import { describe, expect, test } from 'vitest';
import { MINUTE, SECOND } from '../../src/lib/clock.js';
import { buttonsOf, textOf } from '../../src/local-discord/message-parts.js';
import type { ApiRequest, Fault } from '../../src/local-discord/rest/rest-server.js';
import { openWorld } from '../support/open-world.js';
import { SnapGame } from '../support/snap.js';
import { SnarkasGame } from '../support/snarkas.js';
import type { World } from '../support/world.js';

const isTokenEdit = ({ method, route }: ApiRequest) => method === 'PATCH' && route.startsWith('/webhooks');
const isFollowUp = ({ method, route }: ApiRequest) => method === 'POST' && route.startsWith('/webhooks');

function failOnce(world: World, matches: (request: ApiRequest) => boolean, fault: Fault) {
  world.discord.fault = (request) => {
    if (!matches(request)) return undefined;
    world.discord.fault = undefined;
    return fault;
  };
}

/** Plays Snap for that long, and gives the longest time that a card which was no match stayed up. */
async function longestFlip(world: World, ms: number): Promise<number> {
  const game = await SnapGame.start(world, world.people('Ana', 'Ben'), 'pace:fast minutes:0');
  game.callMatches();
  await world.advance(ms);
  const times = [...game.flips.map(({ at }) => at), world.clock.now()];
  expect(game.flips.length).toBeGreaterThan(ms / 2000);
  return Math.max(...game.flips.map(({ call, at }, index) => (call ? 0 : times[index + 1]! - at)));
}

test.each<Fault>([
  { kind: 'rate-limit', retryAfterMs: 45 * SECOND },
  { kind: 'error', status: 503 },
])('while edits by token meet a $kind, Snap flips as the bot, and seldom asks again', async (fault) => {
  const world = await openWorld();
  let refused = 0;
  world.discord.fault = (request) => (isTokenEdit(request) ? (refused++, fault) : undefined);
  expect(await longestFlip(world, 45 * SECOND)).toBeLessThan(2200);
  expect(refused).toBeLessThan(6);
});

describe('if edits count toward a channel’s 30 follow-ups a minute', () => {
  const rateLimits = { tokenEditsCountAsFollowUps: true };

  test('Snap keeps its pace, after two refusals', async () => {
    const world = await openWorld({ rateLimits });
    expect(await longestFlip(world, 3 * MINUTE)).toBeLessThan(1600);
    expect(world.discord.traffic.byStatus[429]).toBe(2);
  });

  test('the player in turn gets their hand first, and once the limit is known never waits', async () => {
    const world = await openWorld({ rateLimits });
    const game = await SnarkasGame.start(world, world.people('Ana', 'Ben', 'Cy', 'Dee'), 'goal:150');
    const edited: (string | null)[] = [];
    world.discord.on('message', ({ onlyFor }) => onlyFor && edited.push(onlyFor));
    const waits: number[] = [];
    while (game.state.turnNumber < 44) {
      await world.advance(4 * SECOND);
      const mover = game.turn!.member;
      edited.length = 0;
      await game.play();
      const playedAt = world.clock.now();
      await world.advance(MINUTE, () => game.turn);
      waits.push(world.clock.now() - playedAt);
      expect(edited.find((id) => id !== mover.id)).toBe(game.turn!.member.id);
    }
    // It takes two refusals to know it.
    expect(waits.filter((it) => it > 0).length).toBeLessThanOrEqual(2);
    expect(world.discord.traffic.byStatus[429]).toBeLessThanOrEqual(3);
    await world.advance(55 * SECOND);
    expect(textOf(world.table())).toContain(`**${game.turn!.member.name}** to play`);
  });
});

describe('a shared 429 on an edit', () => {
  /** Refuses that many edits by token, and tells which channels' tables are edited as the bot. */
  async function refused(times: number, code?: number) {
    const world = await openWorld();
    const other = world.discord.addChannel(world.discord.addGuild());
    const [ana] = world.people('Ana');
    await world.run(ana, '/snap start computer:easy');
    world.discord.fault = (request) =>
      isTokenEdit(request) && times-- > 0
        ? { kind: 'rate-limit', retryAfterMs: SECOND, shared: true, code }
        : undefined;
    await world.advance(15 * SECOND);
    expect(times).toBeLessThanOrEqual(0);
    await world.run(world.discord.addMember(other.guild, 'Ben'), '/snap start computer:easy', other);
    const asBot = new Set<string>();
    world.discord.on('request', ({ method, path }) => {
      if (method === 'PATCH' && path.startsWith('/channels')) asBot.add(path.split('/')[2]!);
    });
    await world.advance(10 * SECOND);
    return { here: world.channel.id, asBot: [...asBot] };
  }

  test('changes nothing, if it is the only one', async () => {
    expect((await refused(1)).asBot).toEqual([]);
  });

  test('changes nothing, if it names another cause', async () => {
    expect((await refused(3, 40062)).asBot).toEqual([]);
  });

  test('changes only its own channel, if it comes again', async () => {
    const { here, asBot } = await refused(2);
    expect(asBot).toEqual([here]);
  });
});

test('the next player’s hand leaves before the table, whose token it shares', async () => {
  const world = await openWorld();
  const game = await SnarkasGame.start(world, world.people('Ana', 'Ben'));
  const edited: (string | null)[] = [];
  world.discord.on('message', ({ onlyFor }) => edited.push(onlyFor));

  while (game.state.turnNumber < 2) {
    const mover = game.turn!.member;
    edited.length = 0;
    await game.play();
    expect(edited.filter((id) => id !== mover.id)).toEqual([game.turn!.member.id, null]);
  }
});

test('while the bot’s own posts are limited for long, a ping goes by token', async () => {
  const world = await openWorld();
  const game = await SnarkasGame.start(world, world.people('Ana', 'Ben'));
  world.discord.fault = ({ route }) =>
    route.startsWith('/channels') ? { kind: 'rate-limit', retryAfterMs: 45 * SECOND } : undefined;
  await world.advance(15 * SECOND);
  expect(world.sees(null).at(-1)).toMatchObject({ pinged: [game.turn!.member.id], repliesTo: world.table() });
});

test.each([
  [404, 10015],
  [404, 10008],
  [404, 0],
  [403, 40333],
  [403, 0],
])('one %i (code %i) on a hand’s follow-up only delays it', async (status, code) => {
  const world = await openWorld();
  failOnce(world, isFollowUp, { kind: 'error', status, code });
  const game = await SnarkasGame.start(world, world.people('Ana', 'Ben'));
  expect(world.discord.fault).toBeUndefined();
  await world.advance(SECOND);
  game.expectShown();
});

test('a 10062 for an answer that was shown gives one table, and a hand', async () => {
  const world = await openWorld();
  failOnce(world, ({ route }) => route.endsWith('/callback'), {
    kind: 'error',
    status: 404,
    code: 10062,
    when: 'after',
  });
  const game = await SnarkasGame.start(world, world.people('Ana'), 'computer:easy');
  await game.play();
  expect(world.sees(null).filter((it) => buttonsOf(it).length > 0)).toHaveLength(1);
  game.expectShown();
});

test('a 429 that names no wait is waited out for longer and longer', async () => {
  const world = await openWorld();
  const times: number[] = [];
  const began = world.clock.now();
  world.discord.fault = (request) =>
    isFollowUp(request) && times.push(request.at - began) < 4 ? { kind: 'error', status: 429 } : undefined;
  const game = await SnarkasGame.start(world, world.people('Ana'), 'computer:easy');
  await world.advance(15 * SECOND);
  expect(times).toEqual([0, 2000, 6000, 14_000]);
  expect(game.handOf(game.people[0]!)).toBeDefined();
});
