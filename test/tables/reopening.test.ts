import { describe, expect, test } from 'vitest';
import { DAY, MINUTE, SECOND } from '../../src/lib/clock.js';
import { buttonsOf, textOf } from '../../src/local-discord/message-parts.js';
import { plain, sharedBot } from '../features/standings/server.js';
import { concede, guestPageOf } from '../support/controls.js';
import { refusal } from '../support/english.js';
import { bar, erase, expectToTravel, namesAt, watchPings } from './waiting.js';

const newServer = sharedBot();
const HERE = "I'm here now";
const EXPIRY = 11 * MINUTE;

test.each([
  ['snarkas', 'goal:75'],
  ['snap', 'variant:irish'],
])(
  'an expired %s lobby is a line, which opens one table days later and tells its host',
  async (kind, options) => {
    const server = await newServer();
    const { world, channel, ana, ben, cy } = server;
    const old = await world.run(ana, `/${kind} start ${options}`, channel);
    const line = old.message;
    await world.press(ana, 'Add computer', line);
    await world.advance(EXPIRY);
    expect(textOf(line)).not.toContain('\n');
    await world.restart(3 * DAY);
    const pings = watchPings(server);

    const [opened] = [ben, ben, cy].map((it) => world.discord.press(it, line, HERE));
    await world.settle();
    expect(namesAt(server, opened!)).toEqual(['Ben', 'normal', 'Cy']);
    expect(world.game(opened!).options).toEqual(world.game(old).options);
    expect(buttonsOf(line)).toEqual([]);
    const [, table, ping, ...more] = world.sees(null, channel);
    expect([table, more, pings()]).toEqual([opened!.message, [], ['Ana']]);
    expectToTravel(server, old);
    expectToTravel(server, opened!);

    await world.press(ana, 'Join', ping);
    expect(namesAt(server, opened!)).toContain('Ana');
    expect(world.sees(null, channel)).toEqual([line, table]);
    await server.concede(ben, `/${kind} stop`);
    expect(await server.forge(server.di, line, `reopen:${old.id}`)).toBe(refusal('game-over'));
  },
);

test('a line that must wait for a rate limit to lose its buttons is no work that would hold up a stop', async () => {
  const server = await newServer();
  const { world, ana, ben } = server;
  const line = await server.run(ana, '/snarkas start');
  await world.advance(EXPIRY);
  world.discord.fault = ({ method, path }) =>
    method === 'PATCH' && path.endsWith(line.id) ? { kind: 'rate-limit', retryAfterMs: SECOND } : undefined;
  await world.press(ben, HERE, line);
  world.discord.fault = () => undefined;
  expect([world.bot.inFlight(), buttonsOf(line).length]).toEqual([0, 3]);
  await world.advance(2 * SECOND);
  expect(buttonsOf(line)).toEqual([]);
});

test('friends who keep missing each other find the ping still there, and can play over days', async () => {
  const server = await newServer();
  const { world, channel, ana, ben } = server;
  await server.run(ana, '/snarkas start');
  await world.advance(EXPIRY);
  const pings = watchPings(server);
  await world.press(ben, HERE, channel);
  await world.advance(EXPIRY);
  await world.press(ana, 'Join', channel);
  await world.advance(EXPIRY);
  const slow = await world.press(ben, 'Play over days', channel);
  await world.advance(DAY / 2);
  await world.press(ana, 'Join', channel);
  expect(pings()).toEqual(['Ana', 'Ben', 'Ana', 'Ben']);
  expect([namesAt(server, slow), world.game(slow).options]).toMatchObject([
    ['Ben', 'Ana'],
    { turn_hours: 24 },
  ]);
  await server.concede(ben, '/snarkas stop');
});

test('a locked lobby opens again for its guests alone, and pings nobody who is erased or barred', async () => {
  const server = await newServer();
  const { world, channel, ana, ben, cy, di } = server;
  const zed = server.member('Zed');
  const old = await world.run(ana, '/snarkas start', channel);
  for (const member of [cy, zed]) await world.press(member, 'Join', old.message);
  await server.choose(ana, await guestPageOf(world, ana, old.message), 'invite', [ben.id]);
  await world.advance(EXPIRY);
  expectToTravel(server, old);
  await erase(server, zed);
  bar(server, cy);
  const pings = watchPings(server);
  expect(plain((await world.press(di, HERE, old.message)).message)).toBe(refusal('locked'));
  expect(plain((await world.press(cy, HERE, old.message)).message)).toBe(refusal('barred'));
  const opened = await world.press(ben, HERE, old.message);
  expect(plain((await world.press(di, 'Join', opened.message)).message)).toBe(refusal('locked'));
  await world.press(ana, 'Join', channel);
  expect([namesAt(server, opened), pings()]).toEqual([['Ben', 'Ana'], ['Ana']]);
});

test('an expired rematch opens again as a rematch, from its line or from the ending', async () => {
  const server = await newServer();
  const { world, channel, ana, ben } = server;
  const game = await server.snarkas([ana, ben]);
  await server.concede(ana, '/snarkas stop');
  await world.advance(5 * SECOND);
  await world.press(ana, 'Rematch', channel);
  await world.advance(EXPIRY);
  const pings = watchPings(server);
  await world.press(ben, HERE, channel);
  await world.advance(EXPIRY);
  const opened = await world.press(ana, 'Rematch', channel);
  expect([world.game(opened).origin?.id, pings()]).toEqual([game.id, ['Ana', 'Ben']]);
});

describe('a challenge', () => {
  test('that expired is made again by either of the two, within the limits', async () => {
    const server = await newServer();
    const { world, channel, ana, ben, cy } = server;
    const pings = watchPings(server);
    await server.run(ana, '/snap start opponent:Ben');
    for (let again = 0; again < 2; again++) {
      await world.advance(EXPIRY);
      await world.press(ana, HERE, channel);
    }
    await world.advance(EXPIRY);
    expect(plain((await world.press(ana, HERE, channel)).message)).toContain('nobody is pestered');
    expect(plain((await world.press(cy, HERE, channel)).message)).toBe(refusal('not-challenged'));
    const opened = await world.press(ben, HERE, channel);
    await world.press(ana, 'Accept', channel);
    expect([world.game(opened).status, pings()]).toEqual(['playing', ['Ben', 'Ben', 'Ben', 'Ana']]);
    await server.concede(ben, '/snap stop');
  });

  test('whose maker is erased is not made again', async () => {
    const server = await newServer();
    const zed = server.member('Zed');
    const line = await server.run(zed, '/snarkas start opponent:Ben');
    await server.world.advance(EXPIRY);
    await erase(server, zed);
    expect(plain((await server.world.press(server.ben, HERE, line)).message)).toBe(refusal('opponent-gone'));
  });

  test.each([
    ['snarkas', ''],
    ['snap', ''],
    ['snarkas', 'thread:true'],
  ])('that crosses another at %s %s makes one game', async (kind, options) => {
    const server = await newServer();
    const { world, guild, channel, ana, ben } = server;
    const first = world.discord.run(ana, channel, `/${kind} start opponent:Ben ${options}`);
    const second = await world.run(ben, `/${kind} start opponent:Ana ${options}`, channel);
    const games = [first, second].flatMap(({ id }) => world.store.games.find(id) ?? []);
    expect(games).toMatchObject([{ status: 'playing' }]);
    await concede(world, ana, `/${kind} stop`, guild.channels.get(games[0]!.channelId));
  });

  test('that crosses one to another game leads to that', async () => {
    const server = await newServer();
    const { world, channel, ana, ben } = server;
    const first = await world.run(ana, '/snarkas start opponent:Ben', channel);
    const answer = await server.run(ben, '/snap start opponent:Ana');
    expect(plain(answer)).toContain('Ana has already challenged you to Snarkas');
    await world.press(ben, 'Accept', answer);
    expect(world.game(first).status).toBe('playing');
  });
});
