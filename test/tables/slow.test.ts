import { expect, test } from 'vitest';
import { MODULES } from '../../src/features/index.js';
import { GAMES } from '../../src/games/index.js';
import { DAY, HOUR, MINUTE, SECOND } from '../../src/lib/clock.js';
import { range } from '../../src/lib/lists.js';
import { textOf } from '../../src/local-discord/message-parts.js';
import { openStore } from '../../src/store/store.js';
import { higher } from '../games/higher/index.js';
import { openWorld, privateAnswer } from '../support/open-world.js';
import { exportOf, importText } from '../support/sample-games.js';
import { answerPing, SlowGame, stamp } from '../support/slow-game.js';

test('any game of turns can be slow: a missed turn is played, and two in a row give the seat away', async () => {
  const world = await openWorld({ games: [...GAMES, higher] });
  const game = await SlowGame.open(world, '/higher start turn_hours:1');
  const sleeper = game.awaited;
  await world.advance(58 * MINUTE);
  expect([game.plays.length, game.pings.length]).toEqual([0, 2]);
  await world.advance(2 * MINUTE);
  expect(game.plays).toMatchObject([{ by: 'computer:normal' }]);
  await answerPing(world, game);
  await world.restart();
  await world.advance(HOUR + MINUTE);
  expect(game.record.seats).toContainEqual(expect.objectContaining({ userId: sleeper.id, presence: 'away' }));
});

test('a long outage is given back, whether the bot stopped or lost its connection, or was moved', async () => {
  const world = await openWorld();
  const game = await SlowGame.open(world, '/snarkas start turn_hours:24');
  const first = game.deadline;
  await world.advance(HOUR);
  await world.restart(2 * DAY);
  await world.advance(10 * SECOND);
  expect((game.deadline - first) / MINUTE).toBeCloseTo((2 * DAY) / MINUTE, -0.4);
  expect(game.pings).toHaveLength(1);
  for (const message of [world.table(), game.pings[0]!])
    expect(textOf(message)).toContain(stamp(game.deadline));

  const second = game.deadline;
  world.discord.dropGateway({ unreachable: true });
  await world.eventually(() => !world.bot.connected());
  await world.advance(3 * HOUR);
  world.discord.restoreGateway();
  await world.eventually(() => world.bot.connected());
  await world.advance(MINUTE);
  expect(game.deadline - second).toBeGreaterThanOrEqual(3 * HOUR);
  expect(game.deadline - second).toBeLessThan(3 * HOUR + 7 * MINUTE);

  const text = exportOf(world.store);
  await world.stopBot();
  const moved = openStore(world.databasePath, MODULES);
  moved.erasures.eraseGuild(world.guild.id);
  moved.sql.run('DELETE FROM pulse');
  importText(moved, text);
  moved.close();
  await world.restart(5 * DAY);
  await world.advance(MINUTE);
  expect(game.plays).toEqual([]);
  expect(game.deadline - world.clock.now()).toBeGreaterThan(5 * HOUR);
});

test('a short outage over the deadline leaves the player a last chance', async () => {
  const world = await openWorld();
  const game = await SlowGame.open(world, '/snarkas start turn_hours:1');
  await world.advance(57 * MINUTE);
  await world.restart(5 * MINUTE);
  await world.advance(MINUTE);
  expect(game.plays).toEqual([]);
  expect(textOf(world.table())).toContain(stamp(game.deadline));
  await world.advance(2 * MINUTE);
  expect(game.plays).toHaveLength(1);
});

test('a play that Discord never showed is shown, and pinged, after a restart', async () => {
  const world = await openWorld();
  const game = await SlowGame.open(world, '/snarkas start turn_hours:24');
  world.discord.fault = ({ route }) =>
    route.endsWith('/callback') ? undefined : { kind: 'error', status: 500 };
  await answerPing(world, game);
  await world.stopBot();
  world.discord.fault = undefined;
  await world.restart(MINUTE);
  await world.advance(10 * SECOND);
  expect(game.pings.map(({ pinged }) => pinged[0]).slice(1)).toEqual([game.awaited.id]);
  expect(textOf(world.table())).toContain(stamp(game.deadline));
});

test('it needs a channel where the bot may post, and nobody loses a turn while it may not', async () => {
  const world = await openWorld();
  const closed = world.discord.addChannel(world.guild, 'closed');
  closed.botPermissions = 0n;
  const [cy] = world.people('Cy');
  expect(privateAnswer(await world.run(cy, '/snarkas start turn_hours:1', closed))).toContain(
    'Send Messages',
  );

  const game = await SlowGame.open(world, '/snarkas start turn_hours:24');
  world.channel.botPermissions = 0n;
  await world.advance(3 * DAY);
  expect([game.record.status, game.plays]).toEqual(['playing', []]);
  await world.advance(6 * DAY);
  expect(game.record.ending?.reason).toBe('lost-channel');
  expect(world.bot.liveTables()).toBe(0);
});

test('a slow lobby waits a day outside memory, keeps its seats, and ends with its channel', async () => {
  const world = await openWorld();
  const [ana] = world.people('Ana');
  const channels = range(11).map(() => world.discord.addChannel(world.guild));
  const opened = [];
  for (const channel of channels) opened.push(await world.run(ana, '/snarkas start turn_hours:3', channel));
  expect(privateAnswer(opened.pop()!)).toContain('10 open tables');
  expect(privateAnswer(await world.run(ana, '/snap start', channels[0]))).toContain('10 open tables');
  world.discord.deleteChannel(channels[1]!);
  await world.advance(DAY - MINUTE);
  expect(world.game(opened[1]!).ending?.reason).toBe('lost-channel');
  expect([world.game(opened[0]!).status, world.bot.liveTables()]).toEqual(['lobby', 0]);
  await world.advance(2 * MINUTE);
  expect(textOf(opened[0]!.message)).toContain('within a day');
  expect(world.store.games.waits.any).toBe(false);
});
