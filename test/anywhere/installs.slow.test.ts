import { ApplicationIntegrationType as Install } from 'discord.js';
import { describe, expect, test } from 'vitest';
import { offersUserInstall } from '../../src/discord/setup/installs.js';
import { playsWithoutBot } from '../../src/features/play/index.js';
import { Standings } from '../../src/features/standings/sql/standings.js';
import { readConfig } from '../../src/host/config/config.js';
import { doctor } from '../../src/host/doctor.js';
import { erase } from '../../src/host/erase.js';
import { MINUTE, SECOND } from '../../src/lib/clock.js';
import type { Channel, Member } from '../../src/local-discord/model.js';
import { guildsIn } from '../../src/store/transfer/export.js';
import { startChild, startDiscord } from '../host/real-time.js';
import { idFor } from '../support/controls.js';
import { Host } from '../support/host.js';
import { openWorld } from '../support/open-world.js';
import { gather } from '../support/places.js';
import { scratch } from '../support/scratch.js';
import { SnarkasGame } from '../support/snarkas.js';
import type { World } from '../support/world.js';

const WARNING = 40;
const travelling = ({ discord }: World) =>
  discord.globalCommands.filter((it) => it.integration_types?.includes(Install.UserInstall)).length;
const puts = ({ discord }: World) => discord.traffic.byRoute['PUT /applications/{application_id}/commands'];

async function examine({ discord, databasePath }: World): Promise<string> {
  const env = { DISCORD_TOKEN: discord.token, DISCORD_API_URL: discord.apiUrl, DATABASE_PATH: databasePath };
  const lines: string[] = [];
  await doctor(readConfig(env, scratch()), (line) => lines.push(line));
  return lines.join('\n');
}

describe('the switch for User Install', () => {
  test('costs nothing while it is off, and takes effect at a restart, of which doctor tells', async () => {
    const world = await openWorld({
      locales: 'locales',
      cardFaces: true,
      rateLimits: false,
      prepare: (_, it) => (it.userInstall = false),
    });
    expect([travelling(world), world.discord.traffic.refused]).toEqual([0, []]);
    expect(world.logs.filter(({ level }) => level >= WARNING)).toEqual([]);
    expect(await examine(world)).toMatch(/User Install is off.*tick Installation.*anybody/s);
    expect(await examine(world)).not.toMatch(/^(note|FAIL) +(Installs|Commands|Portal)/m);

    for (const [isOn, before] of [
      [true, 'off'],
      [false, 'on'],
    ] as const) {
      world.discord.userInstall = isOn;
      expect(await examine(world)).toContain(`as when User Install was ${before}. Restart the bot.`);
      await world.restart();
      expect(travelling(world) > 0).toBe(isOn);
      expect(await examine(world)).toMatch(/ok +Commands +all \d+ are registered/);
    }
  });

  test.each([true, false])('stays as registered (%s) until Discord says how it stands', async (wasOn) => {
    const world = await openWorld({
      cardFaces: true,
      rateLimits: false,
      prepare: (_, it) => (it.userInstall = wasOn),
    });
    const before = travelling(world);
    world.discord.fault = ({ route }) =>
      route.endsWith('/applications/@me') ? { kind: 'error', status: 403 } : undefined;
    world.discord.userInstall = !wasOn;
    await world.restart();
    await world.advance(MINUTE);
    expect([travelling(world), puts(world)]).toEqual([before, 1]);

    world.discord.fault = undefined;
    await world.advance(2 * MINUTE);
    expect([travelling(world) > 0, puts(world)]).toEqual([!wasOn, 2]);
  });

  test('stays as registered if the application comes without it', async () => {
    const { discord, bot } = await openWorld();
    const application = { ...(await bot.application), integration_types_config: undefined };
    const registered = JSON.parse(JSON.stringify(discord.globalCommands));
    expect([offersUserInstall(application, registered), offersUserInstall(application, [])]).toEqual([
      true,
      false,
    ]);
  });

  test.each([true, false])('decides whether the start-up lines give the link (%s)', async (isOn) => {
    const { discord, env } = await startDiscord(2);
    discord.userInstall = isOn;
    const bot = await startChild({
      cwd: scratch(),
      env: { ...env, DISCORD_SHARD_IDS: '1', DISCORD_SHARD_TOTAL: '2' },
    });
    await bot.stop();
    const link = `client_id=${discord.applicationId}&integration_type=1&scope=applications.commands`;
    expect([bot.stdout.includes(link), /own account|User Install/.test(bot.stdout)]).toEqual([isOn, isOn]);
    expect(discord.traffic.byRoute['GET /applications/@me']).toBe(1);
  });
});

describe('a server', () => {
  const gemsIn = ({ store, clock }: World, clubId: string, people: Member[]) =>
    people.map(({ id }) => new Standings(store).profile(clubId, id, clock.now()).total.gems);
  const welcomesIn = (world: World, channel: Channel) =>
    world.sees(null, channel).filter((it) => idFor(it, 'play-game'));
  const channelLookups = ({ discord }: World) => discord.traffic.byRoute['GET /channels/{channel_id}'];

  test.each([true, false])(
    'that adds the bot keeps its gems and its game (bot running: %s)',
    async (isRunning) => {
      const world = await openWorld();
      const { channel, clubId, people } = gather(world.discord, 'strange-server', 'Ana', 'Ben');
      await (await SnarkasGame.start(world, people, '', channel)).playUntil();
      const gems = gemsIn(world, clubId, people);
      expect(Math.max(...gems)).toBeGreaterThan(0);
      const game = await SnarkasGame.start(world, people, '', channel);
      await game.play();

      if (!isRunning) await world.stopBot();
      world.clock.advance(SECOND);
      world.discord.addBot(channel.guild);
      if (!isRunning) await world.startBot();
      await world.eventually(() => welcomesIn(world, channel).length > 0);
      expect(gemsIn(world, clubId, people)).toEqual(gems);
      await world.restart();
      await game.playUntil();
      expect(game.record.status).toBe('finished');
      expect([welcomesIn(world, channel).length, world.discord.traffic.refused]).toEqual([1, []]);

      world.discord.removeBot(channel.guild);
      expect(await examine(world)).toContain(`The bot has left ${clubId}`);
    },
  );

  test('without the bot leaves no trace once its only player is erased', async () => {
    const world = await openWorld();
    const { channel, clubId, people } = gather(world.discord, 'strange-server', 'Ana');
    const { message } = await world.run(people[0], '/preferences', channel);
    expect(guildsIn(world.store)).toEqual([]);
    await world.settled(
      world.discord.forge(people[0], message, 'preference:cardsAsWords', { values: ['true'] }),
    );
    expect(playsWithoutBot(world.store, clubId)).toBe(true);
    await new Host(world).whileStopped((config) => erase(config, { user: people[0].id, yes: true }));
    expect(guildsIn(world.store)).toEqual([]);
  });

  test('that removes the bot keeps its gems, and goes on by a member’s own install', async () => {
    const world = await openWorld();
    const { discord, guild } = world;
    const people = world.people('Ana', 'Ben');
    await (await SnarkasGame.start(world, people)).playUntil();
    const gems = gemsIn(world, guild.id, people);
    discord.removeBot(guild);
    await world.advance(MINUTE);
    expect(await examine(world)).toContain(`The bot has left ${guild.id}`);

    discord.install(people[0]);
    const game = await SnarkasGame.start(world, people);
    expect(gemsIn(world, guild.id, people)).toEqual(gems);
    await game.playUntil();
    expect([game.record.status, discord.traffic.refused]).toEqual(['finished', []]);
    expect(await examine(world)).not.toMatch(/has left|erase/);
  });

  test('without the bot, like a conversation, is not lost at a new session, and doctor leaves both be', async () => {
    const world = await openWorld();
    const { discord } = world;
    discord.removeBot(world.guild);
    const lobbies = [];
    for (const place of ['group', 'strange-server'] as const) {
      const { channel, people } = gather(discord, place, 'Ana');
      lobbies.push(await world.run(people[0], '/snarkas start', channel));
    }
    await world.advance(10 * SECOND);
    discord.dropGateway({ code: 4009 });
    await world.eventually(() => discord.logins === 2 && world.bot.connected());
    await world.restart();
    await world.advance(10 * SECOND);
    expect(lobbies.map((it) => world.game(it).status)).toEqual(['lobby', 'lobby']);
    expect([channelLookups(world), discord.traffic.refused]).toEqual([undefined, []]);

    const report = await examine(world);
    expect(report).toContain('(servers: 1, 1 of them without the bot, conversations: 1, games: 2)');
    expect(report).toMatch(/^ok +Servers +The bot is in none/m);
    expect(report).not.toMatch(/has left|erase/);
  });
});
