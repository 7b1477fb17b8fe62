import { expect, test } from 'vitest';
import { Logins } from '../../src/discord/gateway/logins.js';
import { DAY, HOUR, MINUTE, SECOND } from '../../src/lib/clock.js';
import { range } from '../../src/lib/lists.js';
import { Sleeps } from '../../src/lib/sleep.js';
import type { Login } from '../../src/store/logins.js';
import { SILENT_LOG } from '../support/logs.js';
import { ManualClock } from '../support/manual-clock.js';
import { openWorld } from '../support/open-world.js';
import { SnarkasGame } from '../support/snarkas.js';
import type { World } from '../support/world.js';

const waitsOf = ({ logs }: World): string[] =>
  logs.flatMap(({ msg }) => (msg.startsWith('Waiting') ? msg : []));

/** A world whose sockets go by a clock of their own. */
async function worldWithSockets() {
  const sockets = new ManualClock();
  const world = await openWorld({ networkClock: sockets }, { unanswered: true });
  // discord.js spaces logins by 5 s of real time, unless that much has passed on the world's clock.
  await world.advance(10 * SECOND);
  /** Lets the pause between two connections pass, as often as it takes. */
  const until = (holds: () => unknown) =>
    world.eventually(() => {
      if (sockets.untilNextTimer <= SECOND / 2) sockets.advance(SECOND / 2);
      return holds();
    });
  return { world, sockets, until };
}

test('logins that are greeted and then refused are spaced ever wider, and a restart waits its turn too', async () => {
  const { world, until } = await worldWithSockets();
  const { discord, clock } = world;
  discord.refuseLogins();
  discord.dropGateway({ code: 4009 });
  for (const [index, seconds] of [5, 10, 20].entries()) {
    await until(() => waitsOf(world).length > index);
    expect(waitsOf(world)[index]).toBe(
      `Waiting for Discord (it refused the last login). Trying again in ${seconds} s`,
    );
    expect(discord.logins).toBe(index + 2);
    if (seconds < 20) clock.advance(seconds * SECOND);
  }

  discord.refuseLogins(false);
  const restarting = world.restart(5 * SECOND);
  await world.eventually(() => waitsOf(world).length > 3);
  expect([waitsOf(world)[3], discord.logins]).toEqual([expect.stringContaining('in 15 s'), 4]);
  clock.advance(15 * SECOND);
  await restarting;
  expect([world.bot.connected(), discord.logins]).toEqual([true, 5]);
});

test('with no logins left, a start waits until Discord has new ones', async () => {
  const world = await openWorld();
  world.discord.leaveLogins(0, 3 * HOUR);
  const restarting = world.restart();
  await world.eventually(() => waitsOf(world).length > 0);
  expect(waitsOf(world)).toEqual([expect.stringMatching(/logins are left.* 10800 s/)]);
  world.clock.advance(3 * HOUR);
  await restarting;
  expect([world.bot.connected(), world.discord.logins]).toEqual([true, 2]);
});

test.each([
  { shards: 1, succeed: false, restart: false },
  { shards: 64, succeed: false, restart: false },
  { shards: 1, succeed: true, restart: true },
])(
  'no day has 1,000 logins, even if Discord’s count misses them: %o',
  async ({ shards, succeed, restart }) => {
    const clock = new ManualClock();
    const sleeps = new Sleeps(clock);
    const session_start_limit = { total: 1000, remaining: 1000, reset_after: 0, max_concurrency: 1 };
    const info = { url: '', shards, session_start_limit };
    let kept: readonly Login[] = [];
    const stored = { all: () => [...kept], replace: (logins: readonly Login[]) => void (kept = logins) };
    const waitOut = (_: string, ms: number) => sleeps.sleep(ms);
    const start = () =>
      new Logins(info, { clock, stored, log: SILENT_LOG, fetchInfo: async () => info, waitOut });
    let logins = start();
    const times: number[] = [];
    const keepTrying = async (shard: number): Promise<void> => {
      for (;;) {
        if (restart) logins = start();
        await logins.turnOf(shard, '');
        logins.tried(shard);
        if (succeed) logins.succeeded(shard);
        times.push(clock.now());
        await sleeps.sleep(SECOND);
      }
    };
    range(shards).forEach((shard) => void keepTrying(shard));
    const end = clock.now() + 1.2 * DAY;
    do await new Promise(setImmediate);
    while (clock.step(end));

    const busiest = Math.max(
      ...times.map((from) => times.filter((it) => it >= from && it < from + DAY).length),
    );
    expect(busiest).toBeLessThan(1000);
    expect(end - times.at(-1)!).toBeLessThan(HOUR);
  },
);

test('a connection that dies in a game is given up after 3 s, and resumed at once with what it missed', async () => {
  const { world, until } = await worldWithSockets();
  const game = await SnarkasGame.start(world, world.people('Ana', 'Ben'));
  await world.advance(59 * SECOND);
  world.discord.killConnections();
  await world.advance(3 * SECOND);
  const missed = world.discord.run(game.people[0]!, world.channel, '/gems');
  expect(world.bot.connected()).toBe(true);
  world.clock.advance(SECOND);
  expect(world.bot.connected()).toBe(false);
  await until(() => world.bot.connected());
  expect([missed.state, world.discord.logins, game.plays]).toEqual(['answered', 1, []]);
});

test('a connection that dies while nothing happens is resumed within 20 s, through failed handshakes too', async () => {
  const { world, sockets, until } = await worldWithSockets();
  world.discord.killConnections();
  world.discord.refuseHandshakes(502);
  sockets.advance(15 * SECOND);
  expect(world.bot.connected()).toBe(false);
  await until(() => waitsOf(world).length > 0);
  await world.advance(SECOND);
  await world.eventually(() => world.bot.connected());
  expect(world.discord.logins).toBe(1);
});

test.each([
  ['while somebody is awaited', 2 * MINUTE, true],
  ['on an idle bot', HOUR + MINUTE, false],
])('a session that brings no interactions %s is replaced, once', async (_, limit, playing) => {
  const { world, sockets, until } = await worldWithSockets();
  const people = world.people('Ana', 'Ben');
  const pass = async (ms: number): Promise<void> => {
    for (const end = sockets.now() + ms; sockets.step(end);) {
      // The answer to a heartbeat comes before the next look.
      await world.settle();
      await until(() => world.bot.connected());
    }
  };
  if (playing) await SnarkasGame.start(world, people);
  world.discord.deafenSessions();
  await world.advance(61 * SECOND);
  await pass(limit + 3 * MINUTE);
  expect([(await world.run(people[0], '/gems')).state, world.discord.logins]).toEqual(['answered', 2]);
});
