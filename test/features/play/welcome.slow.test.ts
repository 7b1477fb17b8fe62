import { copyFileSync, rmSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { ChannelType, Locale, PermissionFlagsBits as Permission } from 'discord.js';
import { describe, expect, test, vi } from 'vitest';
import { DAY, MINUTE, SECOND } from '../../../src/lib/clock.js';
import { JobProcess } from '../../../src/lib/job-process.js';
import { packageFile } from '../../../src/lib/package-files.js';
import { buttonsOf, textOf } from '../../../src/local-discord/message-parts.js';
import { MEMBER_PERMISSIONS, type Message } from '../../../src/local-discord/model.js';
import { idFor } from '../../support/controls.js';
import { DAILY_DEAL } from '../../support/defaults.js';
import { Host } from '../../support/host.js';
import { openWorld, privateAnswer } from '../../support/open-world.js';
import type { World, WorldOptions } from '../../support/world.js';

const MUTE = MEMBER_PERMISSIONS & ~Permission.SendMessages;

function welcomes(world: World): Message[] {
  return [...world.guild.channels.values()]
    .flatMap((channel) => world.sees(null, channel))
    .filter((it) => idFor(it, 'play-game'));
}

/** The server adds the bot, having first removed it. */
async function addBot(world: World): Promise<Message[]> {
  world.clock.advance(SECOND);
  world.discord.removeBot(world.guild);
  world.discord.addBot(world.guild);
  await caughtUp(world);
  return welcomes(world);
}

/** A command is answered only after the events that came before it. */
async function caughtUp(world: World): Promise<void> {
  await world.run(world.people('Onlooker')[0], '/help');
}

/** A server that added the bot that long before it first started. */
function joined(ago: number, more?: WorldOptions['prepare']): WorldOptions {
  return {
    prepare(path, discord) {
      for (const guild of discord.guilds.values()) discord.addBot(guild, discord.clock.now() - ago);
      more?.(path, discord);
    },
  };
}

function loseDatabase({ databasePath }: World): void {
  for (const suffix of ['', '-wal', '-shm']) rmSync(databasePath + suffix, { force: true });
}

describe('a server that adds the bot', () => {
  test('gets two lines, a picture and the buttons in its system channel, silently', async () => {
    const world = await openWorld();
    world.guild.systemChannel = world.discord.addChannel(world.guild, 'lobby');
    const [welcome, ...more] = await addBot(world);
    expect(more).toEqual([]);
    expect(welcome).toMatchObject({
      channel: { name: 'lobby' },
      pinged: [],
      attachments: [{ filename: 'welcome.png' }],
    });
    expect(textOf(welcome!)).toMatch(/^.*Snarkas and Snap.*\n.*`\/play`.*$/m);
    expect(buttonsOf(welcome!).map(({ label }) => label)).toEqual([
      'Snarkas',
      'Snap',
      'Daily deal',
      'Notify me',
      'Set up a daily card',
    ]);
  });

  test('or else in the highest text channel where the bot may post, with no refused request', async () => {
    const world = await openWorld();
    const { discord, guild } = world;
    guild.systemChannel = Object.assign(world.channel, { botPermissions: MUTE });
    discord.addChannel(guild, 'voice', undefined, ChannelType.GuildVoice);
    discord.addChannel(guild, 'hidden').botPermissions = 0n;
    discord.addChannel(guild, 'older').position = 2;
    discord.addChannel(guild, 'higher').position = 1;
    const refused: string[] = [];
    discord.on('request', ({ route, status }) => status >= 400 && refused.push(route));
    expect((await addBot(world)).map(({ channel }) => channel.name)).toEqual(['higher']);
    expect(refused).toEqual([]);
  });

  test('in the next channel if Discord refuses the first after all', async () => {
    const world = await openWorld();
    world.discord.addChannel(world.guild, 'next');
    world.discord.addBot(world.guild);
    world.channel.botPermissions = MUTE;
    await caughtUp(world);
    await world.advance(MINUTE);
    expect(welcomes(world).map(({ channel }) => channel.name)).toEqual(['next']);
  });

  test('gets none where the bot may post nowhere', async () => {
    const world = await openWorld();
    world.guild.botPermissions = MUTE;
    expect(await addBot(world)).toEqual([]);
  });

  test.each<[string, (world: World) => unknown]>([
    ['without Attach Files', ({ guild }) => (guild.botPermissions &= ~Permission.AttachFiles)],
    [
      'when the painter fails',
      () => vi.spyOn(JobProcess.prototype, 'run').mockRejectedValueOnce(new Error('No canvas')),
    ],
    [
      'when uploads are refused',
      ({ discord }) =>
        (discord.fault = ({ files }) => (files.length > 0 ? { kind: 'error', status: 403 } : undefined)),
    ],
  ])('gets it as text %s', async (_, trouble) => {
    const world = await openWorld({}, { errors: true });
    trouble(world);
    expect(await addBot(world)).toMatchObject([{ attachments: [] }]);
  });

  test('gets it once Discord is well again', async () => {
    const world = await openWorld();
    world.discord.fault = ({ route }) =>
      route.startsWith('/channels') ? { kind: 'error', status: 503 } : undefined;
    await addBot(world);
    await world.advance(2 * MINUTE);
    expect(welcomes(world)).toEqual([]);
    world.discord.fault = undefined;
    await world.advance(5 * MINUTE);
    expect(welcomes(world)).toHaveLength(1);
  });

  test('gets it in its own language, and each presser is answered privately in theirs', async () => {
    const world = await openWorld({ locales: packageFile('locales'), dailyDeal: DAILY_DEAL });
    world.guild.locale = Locale.German;
    const [welcome] = (await addBot(world)) as [Message];
    const before = JSON.stringify(welcome.components);
    expect(textOf(welcome)).toContain('Hallo!');

    await world.restart(400 * DAY);
    const [ana] = world.people('Ana');
    ana.locale = Locale.French;
    for (const { label } of buttonsOf(welcome)) {
      const answer = await world.press(ana, label!, welcome);
      expect(answer.message.onlyFor).toBe(ana.id);
      expect(buttonsOf(answer.message).find((it) => it.custom_id === 'play-menu')?.label).toMatch(
        /Retour|Menu principal/,
      );
    }
    expect(JSON.stringify(welcome.components)).toBe(before);
  });

  test('gets it although the bot was switched off, or had never run', async () => {
    const world = await openWorld();
    await world.stopBot();
    world.clock.advance(SECOND);
    world.discord.addBot(world.guild);
    await world.restart(90 * DAY);
    await caughtUp(world);
    expect(welcomes(world)).toHaveLength(1);

    const fresh = await openWorld(joined(2 * DAY));
    await caughtUp(fresh);
    expect(welcomes(fresh)).toHaveLength(1);
  });
});

describe('there is none', () => {
  test('in a server that has had the bot for long, though the database is new', async () => {
    const world = await openWorld();
    await caughtUp(world);
    expect(welcomes(world)).toEqual([]);
  });

  test('in a server that added a released version a minute before the upgrade, until it really is new', async () => {
    const world = await openWorld(
      joined(MINUTE, (path) => copyFileSync(packageFile('test/fixtures/1.1.0.db'), path)),
    );
    await world.restart();
    await caughtUp(world);
    expect(welcomes(world)).toEqual([]);
    expect(await addBot(world)).toHaveLength(1);
  });

  test('in a server that played before it removed the bot', async () => {
    const world = await openWorld();
    await world.run(world.people('Ana')[0], '/snarkas start');
    expect(await addBot(world)).toEqual([]);
  });
});

describe('the welcome, even if deleted, does not come again after', () => {
  test.each<[string, (world: World, backup: string) => unknown]>([
    ['an outage', ({ discord, guild }) => [false, true].forEach((it) => discord.setAvailable(guild, it))],
    [
      'a new session',
      async (world) => {
        world.discord.dropGateway({ code: 4009 });
        while (world.discord.logins < 2) await world.advance(SECOND).then(() => sleep(20));
      },
    ],
    ['a restart', (world) => world.restart()],
    ['being removed and added again', addBot],
    [
      'an import into a new database',
      async (world) => {
        const host = new Host(world);
        const text = host.export();
        await world.stopBot();
        loseDatabase(world);
        await host.import(text);
      },
    ],
    ['a restore of an older backup', (world, backup) => new Host(world).restore(backup)],
    [
      'the server’s erasure',
      async (world) => {
        world.store.erasures.eraseGuild(world.guild.id);
        await world.restart();
      },
    ],
  ])('%s', async (_, upheaval) => {
    const world = await openWorld();
    const backup = new Host(world).backup();
    world.discord.deleteMessage((await addBot(world))[0]!);
    await world.advance(10 * MINUTE);
    await upheaval(world, backup);
    await caughtUp(world);
    expect(welcomes(world)).toEqual([]);
  });
});

test('a process with another database finds the welcome in the channel, and posts no second', async () => {
  const world = await openWorld();
  await addBot(world);
  await world.stopBot();
  loseDatabase(world);
  await world.restart(DAY);
  await caughtUp(world);
  expect(welcomes(world)).toHaveLength(1);
});

describe('from /settings', () => {
  async function page(world: World) {
    const manager = world.discord.addMember(world.guild, 'Mo', { permissions: Permission.ManageGuild });
    const { message } = await world.run(manager, '/settings');
    await world.press(manager, 'Welcome', message);
    return { manager, message };
  }

  test('a manager posts it where they are, once for a double tap', async () => {
    const world = await openWorld();
    const { manager, message } = await page(world);
    const first = world.discord.press(manager, message, 'Post it here');
    await world.press(manager, 'Post it here', message);
    expect(privateAnswer(first)).toContain('is posted');
    expect(welcomes(world)).toMatchObject([{ attachments: [{ filename: 'welcome.png' }] }]);
  });

  test('also where the bot may not post', async () => {
    const world = await openWorld();
    world.channel.botPermissions = 0n;
    const { manager, message } = await page(world);
    await world.press(manager, 'Post it here', message);
    expect(welcomes(world)).toHaveLength(1);
  });

  test('but not once they have stopped being one', async () => {
    const world = await openWorld();
    const { manager, message } = await page(world);
    manager.permissions = MEMBER_PERMISSIONS;
    expect(privateAnswer(await world.press(manager, 'Post it here', message))).toContain('Manage Server');
    expect(welcomes(world)).toEqual([]);
  });
});
