import { describe, expect, test } from 'vitest';
import { MINUTE, SECOND } from '../../src/lib/clock.js';
import { shardOf } from '../../src/lib/club-ids.js';
import type { LocalDiscord } from '../../src/local-discord/local-discord.js';
import { buttonsOf, textOf } from '../../src/local-discord/message-parts.js';
import { guildsIn } from '../../src/store/transfer/export.js';
import { anotherBot, noFaces } from '../discord/another-bot.js';
import { ManualClock } from '../support/manual-clock.js';
import { openWorld, privateAnswer } from '../support/open-world.js';
import { gather, type Place } from '../support/places.js';
import { SnarkasGame } from '../support/snarkas.js';

/** One whose id alone would put it on shard 1 of 2. */
function gatherOnSecond(discord: LocalDiscord, place: Place) {
  for (;;) {
    const found = gather(discord, place, 'Ana', 'Ben');
    if (shardOf(found.channel.guild.id, 2) === 1) return found;
    (discord.clock as ManualClock).advance(1);
  }
}

describe.each([
  { place: 'group', strayShard: 'own', carrier: 0 },
  { place: 'strange-server', strayShard: 'own', carrier: 1 },
  { place: 'strange-server', strayShard: 'first', carrier: 0 },
] as const)('in one process, a $place that shard $carrier hears', ({ place, strayShard, carrier }) => {
  /** A connection that is given up stays down until the sockets' clock moves. */
  async function playing() {
    const sockets = new ManualClock();
    const world = await openWorld({ shards: 2, networkClock: sockets }, { unanswered: true });
    world.discord.strayShard = strayShard;
    const { channel, people } = gatherOnSecond(world.discord, place);
    const game = await SnarkasGame.start(world, people, '', channel);
    const mend = () => world.eventually(() => (sockets.advance(SECOND / 2), world.bot.connected()));
    return { world, game, mend };
  }

  test('loses no turn while that shard is dead', async () => {
    const { world, game, mend } = await playing();
    world.discord.killConnections(carrier);
    await world.advance(3 * MINUTE);
    expect([game.plays, world.bot.connected()]).toEqual([[], false]);

    await mend();
    await world.advance(2 * MINUTE, () => game.plays.length > 0);
    expect(game.plays).toMatchObject([{ by: expect.stringContaining('computer') }]);
  });

  test('plays on, and its turns run out, while the other shard is down', async () => {
    const { world, game } = await playing();
    world.discord.dropGateway({}, 1 - carrier);
    await world.eventually(() => !world.bot.connected());
    await game.play();
    await world.advance(2 * MINUTE, () => game.plays.length > 1);
    expect([game.plays.length, world.bot.connected()]).toEqual([2, false]);
  });

  test.each([false, true])(
    'keeps its lobby through an outage of that shard (unheard since a restart: %s)',
    async (restarted) => {
      const { world, mend } = await playing();
      const { channel, people } = gatherOnSecond(world.discord, place);
      const lobby = await world.run(people[0], '/snarkas start', channel);
      const lapses = () => world.game(lobby).status !== 'lobby';
      if (restarted) await world.restart();
      world.discord.dropGateway({}, carrier);
      await world.eventually(() => !world.bot.connected());
      await world.advance(120 * MINUTE);
      await mend();
      expect(await world.advance(5 * MINUTE, lapses)).toBe(false);
      expect(await world.advance(120 * MINUTE, lapses)).toBe(true);
    },
  );
});

test("a server that shard 0 hears plays on while its own shard can't log in", async () => {
  const world = await openWorld({ shards: 2 });
  const { discord, clock } = world;
  discord.strayShard = 'first';
  const { channel, people } = gatherOnSecond(discord, 'strange-server');
  const game = await SnarkasGame.start(world, people, '', channel);
  await world.stopBot();
  discord.refuseHandshakes(0, ...Array<number>(100).fill(502));
  const starting = world.startBot();
  await world.eventually(() => discord.connectedShards.length > 0);
  expect(discord.connectedShards).toEqual([0]);
  for (const member of people) await discord.press(member, world.table(channel), 'My hand').done;

  await world.eventually(() => (clock.advance(SECOND / 10), game.plays.length > 0));
  expect(discord.connectedShards).toEqual([0]);
  await world.eventually(() => (clock.advance(MINUTE), discord.connectedShards.length > 1));
  await starting;
  expect(world.logs.map(({ msg }) => msg)).toContain(
    'Observed: a server without the bot is heard on shard 0',
  );
});

describe('with two processes', () => {
  async function twoProcesses(strayShard: 'own' | 'first') {
    const world = await openWorld({ shards: 2 });
    const { discord, clock } = world;
    await world.stopBot();
    discord.strayShard = strayShard;
    discord.fault = noFaces;
    const bots = [0, 1].map((id) => anotherBot(discord, { clock, shards: { ids: [id], total: 2 } }));
    await Promise.all(bots.map(({ starting }) => starting));
    return { discord, stored: () => bots.map(({ store }) => guildsIn(store)), bots };
  }

  test('a conversation is the first one’s, and a server without the bot its own one’s', async () => {
    const { discord, stored, bots } = await twoProcesses('own');
    const places = (['group', 'strange-server'] as const).map((it) => gatherOnSecond(discord, it));
    for (const { people, channel } of places) await discord.run(people[0], channel, '/snarkas start').done;
    expect(stored()).toEqual(places.map(({ clubId }) => [clubId]));
    for (const { starting } of bots)
      expect((await (await starting).application).integration_types_config).toHaveProperty('1');
  });

  test('one that hears the other’s server stores nothing, and says what would make it work', async () => {
    const { discord, stored } = await twoProcesses('first');
    const { people, channel, clubId } = gatherOnSecond(discord, 'strange-server');
    const refused = discord.run(people[0], channel, '/snarkas start');
    await refused.done;
    expect(privateAnswer(refused)).toContain('A manager can add it');
    expect(buttonsOf(refused.message)).toMatchObject([{ url: expect.stringContaining('scope=bot') }]);
    expect(stored()).toEqual([[], []]);

    discord.addBot(channel.guild);
    const opened = discord.run(people[0], channel, '/snarkas start');
    await opened.done;
    expect([textOf(opened.message), stored()]).toEqual([expect.stringContaining('Ana'), [[], [clubId]]]);
  });
});
