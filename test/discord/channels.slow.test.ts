import { describe, expect, test } from 'vitest';
import { HOUR, MINUTE, SECOND } from '../../src/lib/clock.js';
import { textOf } from '../../src/local-discord/message-parts.js';
import { MEMBER_PERMISSIONS } from '../../src/local-discord/model.js';
import { SHELF_LIFE } from '../../src/tables/registry/sweep.js';
import { openWorld } from '../support/open-world.js';
import { SnarkasGame } from '../support/snarkas.js';
import type { World } from '../support/world.js';

const refusals = ({ discord: { traffic } }: World) =>
  [401, 403, 404, 429].reduce((count, status) => count + (traffic.byStatus[status] ?? 0), 0);

async function gameIn(where: 'channel' | 'thread', plays = 2, options = '') {
  const world = await openWorld();
  const channel = where === 'thread' ? world.discord.addThread(world.channel, 'cards') : world.channel;
  const [ana, ben] = world.people('Ana', 'Ben');
  const game = await SnarkasGame.start(world, [ana, ben], `goal:150 ${options}`, channel);
  await game.playUntil(() => game.state.turnNumber === plays);
  return { world, game, channel, ana, ben };
}

test.each([
  ['its usual permissions', MEMBER_PERMISSIONS],
  ['no permission at all', 0n],
])('with %s, table and hands outlast their tokens', async (_, permissions) => {
  const world = await openWorld();
  world.channel.botPermissions = permissions;
  const game = await SnarkasGame.start(world, world.people('Ana', 'Ben'), 'goal:150 turn_seconds:300');
  const refusedAtStart = refusals(world);
  for (let play = 0; play < 50; play++) {
    await world.advance(play < 12 ? 3 * MINUTE : 10 * SECOND);
    await game.play();
    game.expectShown();
  }
  expect(game.plays.filter(({ by }) => by.startsWith('computer'))).toEqual([]);
  expect(world.sees(null).map((it) => /moved|score|round 2/.exec(textOf(it))?.[0])).toEqual([
    'moved',
    'score',
    'round 2',
  ]);
  expect(refusals(world)).toBe(refusedAtStart);
});

test('a deleted table is posted again by the next play', async () => {
  const { world, game } = await gameIn('channel');
  world.discord.deleteMessage(world.table());
  await game.play();
  game.expectShown();
});

test('a dismissed hand comes back with My hand, which the ping offers', async () => {
  const { world, game } = await gameIn('channel');
  const { member, hand } = game.turn!;
  world.discord.dismiss(hand);
  await world.advance(15 * SECOND);
  await world.press(member, 'My hand', world.sees(null).at(-1));
  await game.play();
  expect(game.plays.at(-1)!.by).toBe(member.id);
});

test('a deleted Snap table is posted again, and the game goes on', async () => {
  const world = await openWorld();
  const [ana] = world.people('Ana');
  const opened = await world.run(ana, '/snap start computer:easy');
  await world.advance(6 * SECOND);
  world.discord.deleteMessage(opened.message);
  const { length } = world.store.games.log(opened.id);
  await world.advance(6 * SECOND);
  expect(world.withButton(null, 'SNAP!')).toBeDefined();
  expect(world.store.games.log(opened.id).length).toBeGreaterThan(length);
});

test('an archived thread is reopened, and the game goes on', async () => {
  const { world, game, channel } = await gameIn('thread');
  world.discord.updateThread(channel, { archived: true });
  await game.play();
  await game.play();
  expect(channel.thread!.archived).toBe(false);
  game.expectShown();
});

test('permissions are removed while every token is dead: the next press brings the table back', async () => {
  const { world, game } = await gameIn('channel', 2, 'turn_seconds:600');
  world.guild.botPermissions = 0n;
  await world.restart(20 * MINUTE);
  const before = refusals(world);
  await world.advance(5 * MINUTE);
  expect(refusals(world)).toBe(before);
  expect(game.plays).toHaveLength(2);
  await game.play();
  expect(textOf(world.table())).toContain(`**${game.people[game.state.turn]!.name}** to play`);
});

type Scene = Awaited<ReturnType<typeof gameIn>>;

describe.each<[string, 'channel' | 'thread', (scene: Scene) => void]>([
  [
    'the thread is locked',
    'thread',
    (it) => it.world.discord.updateThread(it.channel, { locked: true, archived: true }),
  ],
  ["the thread's channel is deleted", 'thread', ({ world }) => world.discord.deleteChannel(world.channel)],
  ['the channel is deleted', 'channel', ({ world }) => world.discord.deleteChannel(world.channel)],
  ['the bot is removed', 'channel', ({ world }) => world.discord.removeBot(world.guild)],
])('%s', (what, where, happen) => {
  test.each(['while the bot runs', ...(what === 'the bot is removed' ? [] : ['while it is down'])])(
    '%s: the game ends, and asks Discord little',
    async (when) => {
      const scene = await gameIn(where);
      const { world, game } = scene;
      if (when === 'while it is down') await world.stopBot();
      happen(scene);
      if (when === 'while it is down') await world.startBot();
      await world.settle();
      const before = refusals(world);
      await world.advance(12 * MINUTE);
      expect(game.record).toMatchObject({ status: 'stopped', ending: { reason: 'lost-channel' } });
      expect(world.bot.liveTables()).toBe(0);
      expect(world.store.games.awake()).toEqual([]);
      expect(refusals(world) - before).toBeLessThan(15);
    },
  );
});

test('a game whose server removed the bot while it was down is put away, as one that never had it would be', async () => {
  const { world, game } = await gameIn('channel');
  await world.stopBot();
  world.discord.removeBot(world.guild);
  await world.startBot();
  await world.advance(12 * MINUTE);
  expect(game.record).toMatchObject({ ending: null, shelvedAt: expect.any(Number) });
  expect(world.bot.liveTables()).toBe(0);

  await world.skip(SHELF_LIFE);
  await world.advance(2 * HOUR);
  expect(game.record).toMatchObject({ status: 'stopped', winners: [] });
  expect(refusals(world)).toBeLessThan(15);
});

test('a game that loses its channel keeps its finished rounds, and the bot can be added again', async () => {
  const { world, game, ana } = await gameIn('channel', 50);
  world.discord.removeBot(world.guild);
  await world.eventually(() => game.record.status === 'stopped');
  world.discord.addBot(world.guild);
  expect(textOf((await world.run(ana, '/gems')).message)).toContain(`${game.state.sides[0]!.total}💎`);
  expect(world.game(await world.run(ana, '/snarkas start')).status).toBe('lobby');
});

test('channels that are deleted leave the settings, while the bot runs or is down', async () => {
  const world = await openWorld();
  const [ana] = world.people('Ana');
  const [first, second] = [world.discord.addChannel(world.guild), world.discord.addChannel(world.guild)];
  const allowed = () => world.store.settings.get(world.guild.id).channelIds;
  world.store.settings.change(world.guild.id, { channelIds: [first.id, second.id] });
  world.discord.deleteChannel(first);
  await world.eventually(() => allowed().length === 1);
  expect(textOf((await world.run(ana, '/snap start')).message)).toBe(
    `This server keeps its games in <#${second.id}>.`,
  );

  await world.stopBot();
  world.discord.deleteChannel(second);
  await world.startBot();
  await world.eventually(() => allowed().length === 0);
  expect(world.game(await world.run(ana, '/snap start')).status).toBe('lobby');
});
