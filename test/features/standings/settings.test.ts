import { PermissionFlagsBits } from 'discord.js';
import { describe, expect, it } from 'vitest';
import { buttonsOf, chosenIn, menusOf, optionsOf } from '../../../src/local-discord/message-parts.js';
import { SNAP_DEFAULTS, SNARKAS_DEFAULTS } from '../../support/defaults.js';
import { plain, rowsOf, sharedBot, type Server } from './server.js';

const DEFAULT_SETTINGS = {
  snarkas: SNARKAS_DEFAULTS,
  snap: SNAP_DEFAULTS,
  channelIds: [],
  alwaysThread: false,
  practiceCounts: false,
  language: 'auto',
};
const newServer = sharedBot();

async function open(server: Server, section: string) {
  const message = await server.run(server.ana, '/settings');
  await server.world.press(server.ana, section, message);
  return message;
}

async function set(server: Server, section: string, choices: Record<string, string>) {
  const message = await open(server, section);
  for (const [name, value] of Object.entries(choices)) {
    await server.choose(server.ana, message, `settings-set:${name}`, value);
    expect(plain(message)).toContain('Saved');
  }
  expect(menusOf(message).flatMap(chosenIn)).toEqual(expect.arrayContaining(Object.values(choices)));
}

const settingsOf = ({ world, guild }: Server) => world.store.settings.get(guild.id);

describe('/settings', () => {
  it('shows a new server’s defaults, privately', async () => {
    const server = await newServer();
    const message = await server.run(server.ana, '/settings');
    expect(plain(message)).toMatch(
      /50 gems.*60 seconds.*Classic Snap.*every channel.*Practice gems don.t count/s,
    );
    expect(message.onlyFor).toBe(server.ana.id);
    // A phone has room for a title, and a line of small print for each section that has settings.
    expect(plain(message).split('\n')).toHaveLength(
      1 + buttonsOf(message).filter(({ label }) => label !== 'Welcome').length,
    );
  });

  it('sets what start uses for the options left out, in this server only, and after a restart', async () => {
    const [server, other] = [await newServer(), await newServer()];
    const { world, channel, ben, cy, di } = server;
    await set(server, 'Snarkas', { goal: '100', turn_seconds: '30', must_capture: 'true' });
    await set(server, 'Snap', {
      variant: 'irish',
      deck: 'short',
      pace: 'slow',
      flip: 'manual',
      minutes: '0',
    });
    await world.restart();
    const optionsAfter = async (...args: Parameters<typeof world.run>) =>
      world.game(await world.run(...args)).options;
    expect(await optionsAfter(ben, '/snarkas start', channel)).toEqual({
      goal: 100,
      turn_seconds: 30,
      must_capture: true,
    });
    expect(await optionsAfter(cy, '/snarkas start goal:75 must_capture:false', channel)).toEqual({
      goal: 75,
      turn_seconds: 30,
      must_capture: false,
    });
    expect(await optionsAfter(di, '/snap start pace:fast', channel)).toEqual({
      variant: 'irish',
      deck: 'short',
      pace: 'fast',
      flip: 'manual',
      minutes: 0,
    });
    expect(await optionsAfter(other.ben, '/snarkas start', other.channel)).toEqual(DEFAULT_SETTINGS.snarkas);
  });

  it('keeps new games to the chosen channels and their threads, until allowed everywhere', async () => {
    const server = await newServer();
    const { world, guild, channel, ana, ben, cy } = server;
    const cards = world.discord.addChannel(guild, 'cards');
    const message = await open(server, 'Channels');
    await server.choose(ana, message, 'settings-channels', [cards.id]);
    const opens = async (where: typeof channel) =>
      world.store.games.find((await world.run(ben, '/snarkas start', where)).id) !== null;
    expect(await server.read(cy, '/snap start')).toContain(`<#${cards.id}>`);
    expect([
      await opens(channel),
      await opens(cards),
      await opens(world.discord.addThread(cards, 'a')),
    ]).toEqual([false, true, true]);
    expect(await server.read(cy, '/gems')).toMatch(/\b0💎/);
    await world.press(ana, 'Allow everywhere', message);
    expect(await opens(channel)).toBe(true);
  });

  it('can send every game to a thread', async () => {
    const server = await newServer();
    const { world, guild, channel } = server;
    await set(server, 'Channels', { thread: 'true' });
    const { channelId } = world.game(await world.run(server.ben, '/snarkas start', channel));
    expect(guild.channels.get(channelId)?.thread?.parent).toBe(channel);
  });

  it('can count practice gems on the board, old ones included, and stop again', async () => {
    const server = await newServer();
    const { ana, ben, cy } = server;
    server.past([
      [ana, 50],
      [ben, 20],
    ]);
    server.past([[ben, 40]]);
    const board = async () => rowsOf(await server.read(cy, '/leaderboard'));
    expect(await board()).toEqual(['🥇 Ana · 50💎', '🥈 Ben · 20💎']);
    await set(server, 'Leaderboard', { practice: 'true' });
    expect(await board()).toEqual(['🥇 Ben · 60💎', '🥈 Ana · 50💎']);
    expect(await server.read(ben, '/gems')).toMatch(
      /20💎.*40💎 from practice.*Rank #1 of 2 here, with 60💎/s,
    );
    await set(server, 'Leaderboard', { practice: 'false' });
    expect(await board()).toEqual(['🥇 Ana · 50💎', '🥈 Ben · 20💎']);
  });

  it.each([
    ['settings-set:goal:snarkas', ['51']],
    ['settings-set:goal:snarkas', []],
    ['settings-set:turn_seconds:snarkas', ['0']],
    ['settings-set:__proto__:snarkas', ['true']],
    ['settings-channels', ['1><@everyone']],
  ])('refuses the made-up choice %s %j', async (id, values) => {
    const server = await newServer();
    const answer = await server.forge(server.ana, await server.run(server.ana, '/settings'), id, values);
    expect(answer).toContain('nothing was changed');
    expect(settingsOf(server)).toEqual(DEFAULT_SETTINGS);
  });
});

describe('without Manage Server', () => {
  it('the command is hidden, and refused if the server has opened it to all', async () => {
    const { world, channel, ben } = await newServer();
    expect(world.discord.commandsFor(ben).map(({ name }) => name)).not.toContain('settings');
    const asked = await world.settled(world.discord.run(ben, channel, '/settings', { permitted: true }));
    expect(plain(asked.message)).toContain('You need the Manage Server permission');
    expect(buttonsOf(asked.message)).toEqual([]);
  });

  it.each([
    ['settings:snap', undefined],
    ['settings-set:goal:snarkas', ['150']],
    ['settings-channels', ['123']],
    ['settings-season', undefined],
    ['settings-season:2', undefined],
  ])('the forged press %s changes nothing', async (id, values) => {
    const server = await newServer();
    const answer = await server.forge(server.ben, await server.run(server.ben, '/gems'), id, values);
    expect(answer).toContain('You need the Manage Server permission');
    expect(settingsOf(server)).toEqual(DEFAULT_SETTINGS);
    expect(server.profile(server.ben).season).toBe(1);
  });

  it('a screen that was already open stops working', async () => {
    const server = await newServer();
    const message = await open(server, 'Snarkas');
    server.ana.permissions &= ~PermissionFlagsBits.ManageGuild;
    await server.choose(server.ana, message, 'settings-set:goal', '150');
    expect(settingsOf(server)).toEqual(DEFAULT_SETTINGS);
  });
});

describe('a new season', () => {
  it('needs confirming, and a double click starts only one', async () => {
    const server = await newServer();
    const { world, ana } = server;
    const message = await open(server, 'Leaderboard');
    await world.press(ana, 'Start a new season', message);
    await world.press(ana, 'Cancel', message);
    await world.press(ana, 'Start a new season', message);
    expect(server.profile(ana).season).toBe(1);
    const clicks = [1, 2].map(() => world.discord.press(ana, message, 'Yes, start season 2'));
    await world.settle();
    expect(clicks.map(({ state }) => state)).toEqual(['answered', 'answered']);
    expect(server.profile(ana).season).toBe(2);
  });

  it('empties this server’s boards, and deletes no history', async () => {
    const [server, other] = [await newServer(), await newServer()];
    const { world, ana, ben, cy } = server;
    for (const it of [server, other])
      it.past(
        [
          [it.ana, 50, 400],
          [it.ben, 20],
        ],
        { kind: 'snap' },
      );
    const before = server.profile(ana);
    const message = await open(server, 'Leaderboard');
    await world.press(ana, 'Start a new season', message);
    await world.press(ana, 'Yes, start season 2', message);

    for (const options of ['by:gems', 'by:wins', 'by:rating', 'by:time', 'period:week', 'period:month'])
      expect(rowsOf(await server.read(cy, `/leaderboard ${options}`))).toEqual([]);
    expect(server.profile(ana)).toEqual({ ...before, season: 2, place: null });
    expect(optionsOf(await server.run(cy, '/replay'))).toHaveLength(1);
    expect(rowsOf(await other.read(other.cy, '/leaderboard'))).toHaveLength(2);

    server.past([
      [ben, 7],
      [ana, 1],
    ]);
    const board = await server.run(cy, '/leaderboard');
    expect(plain(board)).toMatch(/Season 2\n🥇 Ben · 7💎\n🥈 Ana · 1💎.*This season began/s);
    await server.choose(cy, board, 'board:choose', 'last-season');
    expect(plain(board)).toContain('Season 1\n🥇 Ana · 50💎\n🥈 Ben · 20💎');
    await server.choose(cy, board, 'board:choose', 'all-seasons');
    expect(rowsOf(plain(board))).toEqual(['🥇 Ana · 51💎', '🥈 Ben · 27💎']);
    expect(await server.read(ana, '/gems')).toMatch(
      /51💎\n-# in all seasons.*Rank #2 of 2 in season 2, with 1💎/s,
    );
  });
});
