import { readFileSync } from 'node:fs';
import { setImmediate as turn } from 'node:timers/promises';
import { PermissionFlagsBits as Permission } from 'discord.js';
import { pino } from 'pino';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { startBot } from '../../src/bot.js';
import { StoredDuels } from '../../src/features/duels/sql.js';
import { MINUTE, SECOND } from '../../src/lib/clock.js';
import { range } from '../../src/lib/lists.js';
import { seededRandom } from '../../src/lib/random.js';
import { textOf } from '../../src/local-discord/message-parts.js';
import type { Channel, Member, Message } from '../../src/local-discord/model.js';
import { deleteClub } from '../../src/store/clubs/deserted.js';
import { MEMBERS } from '../../src/store/clubs/members.js';
import { ERASED, NO_CLUB } from '../../src/store/lists/erased.js';
import { openStore } from '../../src/store/store.js';
import { SaveFailed } from '../../src/tables/table-store.js';
import { DAILY_DEAL } from '../support/defaults.js';
import { forgetMe, Host } from '../support/host.js';
import { checkStore } from '../support/invariants.js';
import { saveShortGame } from '../support/monkey/history.js';
import { openWorld, privateAnswer } from '../support/open-world.js';
import {
  ANA,
  BEN,
  exportOf,
  importText,
  newStore,
  NO_TABLES,
  NOON,
  playSnarkas,
} from '../support/sample-games.js';
import { screensOf } from '../support/phone.js';
import { gather, PLACES } from '../support/places.js';
import { SnarkasGame } from '../support/snarkas.js';
import { Cup } from '../support/tournament.js';
import type { World } from '../support/world.js';
import { meet, tablesHolding } from './one-person.js';

const [ASK, YES] = ['Erase me everywhere…', 'Yes, everywhere'];

async function askEverywhere(world: World, member: Member, channel?: Channel): Promise<Message> {
  const { message } = await world.run(member, '/forget-me', channel);
  await world.press(member, ASK, message);
  await world.advance(SECOND);
  return message;
}

async function forgetEverywhere(world: World, member: Member, channel?: Channel): Promise<Message> {
  const message = await askEverywhere(world, member, channel);
  await world.press(member, YES, message);
  await world.eventually(() => textOf(message).startsWith('Done.'));
  await world.advance(10 * SECOND);
  return message;
}

/** Zed is in the middle of something in each kind of place. */
async function busyWorld() {
  const world = await openWorld({ dailyDeal: DAILY_DEAL });
  const [zed, ana, ben] = world.people('Zedekiah', 'Ana', 'Ben');
  const cup = await Cup.signUp(world, [ana, zed, ben]);
  await world.run(zed, '/snarkas start thread:true');
  const group = meet(world, 'group', zed, ana);
  const game = await SnarkasGame.start(world, group.people, '', group.channel);
  await game.playUntil(() => game.plays.length >= 2);
  const strange = meet(world, 'strange-server', ana, zed);
  const duel = await world.run(strange.people[0], `/snarkas duel opponent:${zed.id}`, strange.channel);
  const other = meet(world, 'server', ben, zed);
  await world.settle();
  const challenge = await world.run(other.people[0], `/snap start opponent:${zed.id}`, other.channel);
  const alone = meet(world, 'bot', zed);
  await world.press(
    alone.people[0],
    'Play',
    (await world.run(alone.people[0], '/daily', alone.channel)).message,
  );
  await SnarkasGame.start(world, alone.people, 'computer:easy', alone.channel);
  const without = meet(world, 'group', ana, ben);
  await SnarkasGame.start(world, without.people, '', without.channel);
  await world.advance(SECOND);
  return { world, zed, ana, cup, group, game, duel, challenge, alone, without };
}

describe('everywhere', () => {
  test('takes a person out of all that they are in, and leaves other clubs as they were', async () => {
    const { world, zed, cup, group, game, duel, challenge, alone, without } = await busyWorld();
    const untouched = exportOf(world.store, [without.clubId]);

    const answer = await forgetEverywhere(world, group.people[0], group.channel);

    expect([answer.onlyFor, textOf(answer)]).toEqual([
      zed.id,
      expect.stringContaining('every server and chat'),
    ]);
    expect(tablesHolding(world.store, zed.id, zed.name, alone.channel.id)).toEqual([]);
    for (const suffix of ['', '-wal'])
      expect(readFileSync(world.databasePath + suffix, 'latin1').includes(zed.id)).toBe(false);
    expect(game.record).toMatchObject({ status: 'playing', seats: [{ presence: 'left' }, { name: 'Ana' }] });
    expect(new StoredDuels(world.store).find(duel.id)?.ending).toBe('called-off');
    expect(world.game(challenge).ending?.reason).toBe('declined');
    expect(textOf(world.sees(null, alone.channel).at(-1)!)).toMatch(/stopped[^]*Anonymous/);
    expect(cup.text).not.toContain(zed.name);
    expect([...world.guild.channels.values()].map((it) => it.name).join()).not.toContain(zed.name);
    expect(exportOf(world.store, [without.clubId])).toBe(untouched);
    expect(world.discord.traffic.refused).toEqual([]);
    checkStore(world.store);
  });

  test('asks nothing of a server that has removed the bot, and tidies up there when it is back', async () => {
    const world = await openWorld();
    const { discord, guild } = world;
    guild.botPermissions |= Permission.ManageRoles;
    const role = discord.addRole(guild, 'Champion');
    const people = world.people('Zedekiah', 'Ana', 'Ben', 'Cy');
    const [zed] = people;
    world.store.settings.change(guild.id, {
      honours: { channelId: null, roles: [{ honour: 'champion', roleId: role.id }] },
    });
    await (await Cup.start(world, people, 'rounds:1')).hurry();
    await world.run(zed, '/snarkas start thread:true');
    const left = () => [
      zed.roles.has(role),
      [...guild.channels.values()].some((it) => it.name.includes(zed.name)),
    ];
    discord.removeBot(guild);
    await world.advance(MINUTE);
    discord.traffic.refused.length = 0;

    const alone = meet(world, 'bot', zed);
    await forgetEverywhere(world, alone.people[0], alone.channel);
    await world.restart();
    await world.advance(MINUTE);
    expect([discord.traffic.refused, left()]).toEqual([[], [true, true]]);

    discord.addBot(guild);
    await world.advance(61 * MINUTE);
    expect(left()).toEqual([false, false]);
    expect(tablesHolding(world.store, zed.id)).toEqual([]);
  });

  test('is not confirmed by a tap that slips, and a double tap erases once', async () => {
    const world = await openWorld();
    const [zed] = world.people('Zedekiah');
    await SnarkasGame.start(world, [zed], 'computer:easy');
    const erasing = vi.spyOn(world.store.erasures, 'eraseEverywhere');
    const { message } = await world.run(zed, '/forget-me');
    await world.press(zed, ASK, message);
    await world.advance(150);
    await world.press(zed, YES, message);
    expect(erasing).not.toHaveBeenCalled();

    await world.advance(SECOND);
    await world.press(zed, YES, message);
    await world.advance(150);
    await world.settled(world.discord.forge(zed, message, 'forget-everywhere:yes'));
    await world.eventually(() => textOf(message).startsWith('Done.'));
    expect(erasing).toHaveBeenCalledOnce();
  });

  test('that is cut short keeps them out meanwhile, holds in an export, and is finished at the next start', async () => {
    const { world, zed, game, alone } = await busyWorld();
    const message = await askEverywhere(world, zed);
    const { sql } = world.store;
    const { writeInSlices } = sql;
    vi.spyOn(sql, 'writeInSlices')
      .mockImplementationOnce(writeInSlices)
      .mockRejectedValue(new SaveFailed('full'));
    await world.press(zed, YES, message);
    await world.eventually(() => textOf(message).includes('Erasing has begun'));

    expect(tablesHolding(world.store, zed.name)).toContain('members');
    expect(privateAnswer(await world.run(alone.people[0], '/puzzle', alone.channel))).toContain(
      'Erasing has begun',
    );
    expect(exportOf(world.store)).not.toContain(zed.id);

    await world.restart();
    await world.eventually(() => world.store.erasures.unfinished().length === 0);
    await world.advance(10 * SECOND);
    expect(tablesHolding(world.store, zed.id, zed.name, alone.channel.id)).toEqual([]);
    expect(game.record.seats[0]).toMatchObject({ presence: 'left' });
    expect(world.discord.traffic.refused).toEqual([]);
  });

  test.each(['restore', 'import'] as const)(
    'holds after a %s of older data, even of a club that was lost meanwhile',
    async (how) => {
      const { world, zed, group, alone } = await busyWorld();
      const host = new Host(world);
      const older = how === 'restore' ? host.backup() : host.export();
      await host.whileStopped(() => {
        const store = openStore(world.databasePath, world.modules);
        deleteClub(store.sql, group.clubId, NO_CLUB);
        store.close();
      });
      await forgetEverywhere(world, zed);

      await host[how](older);
      await world.advance(10 * SECOND);

      expect(tablesHolding(world.store, zed.id, zed.name, alone.channel.id)).toEqual([]);
      expect(world.store.members.anyIn(group.clubId)).toBe(true);
    },
  );

  test('says how far it reaches where another process serves other clubs', async () => {
    const world = await openWorld();
    const { discord, modules, clock } = world;
    const [zed] = world.people('Zedekiah');
    const alone = meet(world, 'bot', zed);
    expect(textOf(await askEverywhere(world, zed))).not.toContain('several parts');
    await world.stopBot();
    const { token, apiUrl } = discord;
    const [store, log, shards] = [newStore(), pino({ level: 'silent' }), { ids: [0], total: 2 }];
    world.bot = await startBot({ token, apiUrl, store, modules, log, clock, shards });
    onTestFinished(() => world.bot.stop());

    expect(textOf(await askEverywhere(world, alone.people[0], alone.channel))).toContain('several parts');
    const answer = textOf(await forgetEverywhere(world, alone.people[0], alone.channel));
    expect(answer).toContain('several parts');
    expect(answer).not.toContain('every server');
  });
});

describe('in the store', () => {
  const [CHAT, GROUP] = ['dm-800000000000000011', 'dm-800000000000000012'];
  const SOLO = [ANA, { level: 'easy' } as const];

  test.each(['old, new', 'new, old'])(
    'an erasure from everywhere travels with an export: %s',
    async (order) => {
      const [store, elsewhere, copy] = [newStore(), newStore(), newStore()];
      playSnarkas(store, 1, { guildId: CHAT, seats: SOLO });
      playSnarkas(elsewhere, 2, { guildId: GROUP });
      const older = [exportOf(store), exportOf(elsewhere)];
      await store.erasures.eraseEverywhere(ANA.userId, NO_TABLES, NOON + MINUTE);

      const files = [...older, exportOf(store)];
      for (const file of order === 'old, new' ? files : files.reverse()) importText(copy, file);

      expect(tablesHolding(copy, ANA.userId, CHAT)).toEqual([]);
      expect(copy.members.nameOf(GROUP, BEN.userId)).toBe(BEN.name);
    },
  );

  test('an export from the middle of it is not taken for a later erasure', async () => {
    const store = newStore();
    for (const it of range(60)) playSnarkas(store, it + 1, { guildId: CHAT });
    const erasing = store.erasures.eraseEverywhere(ANA.userId, NO_TABLES, NOON);
    while (store.erasures.unfinished().length < 2) await Promise.resolve();
    const noted = ERASED.where(store, 'true');

    // As the copy that an export is made from does, and a start after a crash.
    store.erasures.finishAtOnce();
    await erasing;
    expect(ERASED.where(store, 'true')).toEqual(noted);
  });

  test('what a person does afterwards, in a new club, survives an export and an import', async () => {
    const [store, copy] = [newStore(), newStore()];
    await store.erasures.eraseEverywhere(ANA.userId, NO_TABLES, NOON);
    importText(copy, exportOf(store));
    playSnarkas(store, 1, { guildId: CHAT, seats: SOLO });
    store.preferences.change(CHAT, ANA.userId, { cardsAsWords: true });

    importText(copy, exportOf(store));

    expect(JSON.parse(exportOf(copy))).toEqual(JSON.parse(exportOf(store)));
    expect(copy.preferences.get(CHAT, ANA.userId).cardsAsWords).toBe(true);
  });

  test('the event loop turns while it passes over clubs that do not know them', async () => {
    const store = newStore();
    store.sql.write(() => {
      for (const it of range(3000)) MEMBERS.put(store, { guildId: `dm-${it}`, ...BEN });
    });
    MEMBERS.put(store, { guildId: 'dm-999', ...ANA });
    const erasing = store.erasures.eraseEverywhere(ANA.userId, NO_TABLES, NOON);
    await turn();
    expect(store.members.nameOf('dm-999', ANA.userId)).not.toBeNull();

    expect(await erasing).toBe(true);
    expect(tablesHolding(store, ANA.userId)).toEqual([]);
    expect(store.sql.column('SELECT guild_id FROM erased ORDER BY 1')).toEqual(['*', 'dm-999']);
  });
});

test.each(PLACES)('erasing oneself in a %s that has nothing leaves it nothing', async (place) => {
  const world = await openWorld();
  const { channel, people } = gather(world.discord, place, 'Ana');
  await forgetMe(world, people[0], channel);
  expect(tablesHolding(world.store, channel.guild.id, people[0].id)).toEqual([]);
});

describe('here, in a conversation', () => {
  test('it speaks of the chat, and the last erasure leaves nothing of it, through a restore and an import', async () => {
    const world = await openWorld();
    const host = new Host(world);
    const { channel, people } = meet(world, 'direct', ...world.people('Ana', 'Ben'));
    const [ana, ben] = people;
    await (await SnarkasGame.start(world, people, '', channel)).playUntil();
    const older = [host.backup(), host.export()] as const;
    expect(privateAnswer(await world.run(ana, '/forget-me', channel))).toContain('from this chat’s games');
    await forgetMe(world, ana, channel);
    expect(world.store.erasures.countGames(`dm-${channel.id}`, ben.id)).toBe(1);
    const between = host.backup();

    // He has no commands.
    const [table] = world.sees(null, channel);
    const { message } = await world.settled(world.discord.forge(ben, table!, 'forget-me'));
    await world.advance(SECOND);
    await world.press(ben, 'Yes, erase my data', message);
    await world.eventually(() => textOf(message).includes('are erased from this chat'));

    const left = () => tablesHolding(world.store, channel.id, ana.id, ben.id);
    expect(left()).toEqual([]);
    for (const backup of [older[0], between]) {
      await host.restore(backup);
      expect(left()).toEqual([]);
    }
    await host.import(older[1]);
    expect(left()).toEqual([]);
    expect(world.discord.traffic.refused).toEqual([]);
  });

  test('a friend who was only challenged does not keep it, and one who waits in a lobby does', async () => {
    const world = await openWorld();
    const folk = world.people('Ana', 'Ben');
    const [first, second] = [meet(world, 'direct', ...folk), meet(world, 'direct', ...folk)];
    await world.run(first.people[0], `/snarkas duel opponent:${folk[1].id}`, first.channel);
    const lobby = await world.run(second.people[0], '/snarkas start', second.channel);
    await world.press(second.people[1], 'Join', lobby.message);

    for (const { people, channel } of [first, second]) await forgetMe(world, people[0], channel);
    await world.advance(10 * SECOND);

    expect(tablesHolding(world.store, first.channel.id)).toEqual([]);
    expect(privateAnswer(await world.press(first.people[1], 'Play', first.channel))).toMatch(/duel/);
    expect(world.game(lobby)).toMatchObject({ status: 'lobby', seats: [{ name: 'Ben' }] });
  });
});

test('a game that they had put away is shown again without their name', async () => {
  const world = await openWorld();
  const { channel, people } = gather(world.discord, 'group', 'Ana', 'Ben');
  // So many that the erasure takes a while.
  const random = seededRandom(1);
  for (const it of range(200)) saveShortGame(world, people, world.clock.now() - (it + 1) * MINUTE, random);
  const game = await SnarkasGame.start(world, people, '', channel);
  await world.advance(5 * MINUTE);
  expect(game.record.shelvedAt).not.toBeNull();

  const sent = screensOf(world);
  await forgetEverywhere(world, people[0], channel);
  expect(sent.map(textOf).join()).not.toContain('Ana');
  expect(sent.map(textOf)).toContainEqual(expect.stringMatching(/put away[^]*Anonymous/));
});
