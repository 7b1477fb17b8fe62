import { ChannelType, PermissionFlagsBits as Permission } from 'discord.js';
import { describe, expect, test } from 'vitest';
import { range } from '../../src/lib/lists.js';
import { optionsOf, textOf } from '../../src/local-discord/message-parts.js';
import type { Channel, Member, Message } from '../../src/local-discord/model.js';
import { savePastGame } from '../features/standings/past-games.js';
import { openWorld } from '../support/open-world.js';
import { SnarkasGame } from '../support/snarkas.js';

const VIEW = Permission.ViewChannel;

/** Only the role Staff sees #staff. Ana and Ben have it, and Cy hasn't. */
async function setUp() {
  const world = await openWorld({ rateLimits: false });
  const { discord, guild } = world;
  const [ana, ben, cy] = world.people('Ana', 'Ben', 'Cy');
  const role = discord.addRole(guild, 'Staff');
  for (const member of [ana, ben]) member.roles.add(role);
  const staff = discord.addChannel(guild, 'staff');
  const forStaff = { [guild.id]: { deny: VIEW }, [role.id]: { allow: VIEW } };
  discord.updateChannel(staff, { overwrites: forStaff });

  const answer = async (member: Member, line: string, channel?: Channel) =>
    (await world.run(member, line, channel)).message;
  const lists = async (member: Member, lobbyIn: Channel, from?: Channel) =>
    whole(await answer(member, '/games', from)).includes(lobbyIn.id);
  const replays = async (member: Member, from?: Channel) =>
    optionsOf(await answer(member, '/replay', from)).map(({ value }) => value);
  const forge = async (member: Member, customId: string, values?: string[]) =>
    (await world.settled(discord.forge(member, await answer(member, '/gems'), customId, { values }))).message;
  const past = (channel: Channel, ...people: Member[]) => {
    world.clock.advance(1);
    const players = people.map(({ id, name }) => ({ id, name, gems: [5] }));
    return savePastGame(world.store, {
      guildId: guild.id,
      channelId: channel.id,
      at: world.clock.now(),
      players,
    });
  };
  return { world, discord, guild, ana, ben, cy, role, staff, forStaff, answer, lists, replays, forge, past };
}

const whole = (message: Message) => JSON.stringify(message.components);

describe('/games and /replay', () => {
  test('follow who may see a channel at that very moment', async () => {
    const { world, discord, guild, ana, ben, cy, role, staff, forStaff, lists, replays, past } =
      await setUp();
    await world.run(ana, '/snarkas start', staff);
    const id = past(staff, ana);
    const sees = async (member: Member) => {
      const listed = await lists(member, staff);
      expect(await replays(member)).toEqual(listed ? [id] : []);
      return listed;
    };
    expect([await sees(ben), await sees(cy)]).toEqual([true, false]);
    expect(discord.run(cy, staff, '/games').state).toBe('refused');
    ben.roles.delete(role);
    cy.roles.add(role);
    expect([await sees(ben), await sees(cy)]).toEqual([false, true]);

    const muted = discord.addRole(guild, 'Muted');
    cy.roles.add(muted);
    for (const [overwrites, expected] of [
      [{}, true],
      [{ [muted.id]: { deny: VIEW } }, false],
      [{ [role.id]: { allow: VIEW }, [muted.id]: { deny: VIEW } }, true],
      [{ ...forStaff, [cy.id]: { deny: VIEW } }, false],
      [{ [muted.id]: { deny: VIEW }, [cy.id]: { allow: VIEW } }, true],
      [{ [guild.id]: { deny: Permission.ReadMessageHistory } }, false],
    ] as const) {
      discord.updateChannel(staff, { overwrites });
      expect(await sees(cy), Object.keys(overwrites).join()).toBe(expected);
    }
    discord.updateChannel(staff, { overwrites: {}, nsfw: true });
    expect(await sees(cy)).toBe(false);

    // A server where only a role sees anything.
    discord.updateChannel(staff, { nsfw: false });
    const everyone = guild.roles.get(guild.id)!;
    discord.updateRole(guild, everyone, { permissions: everyone.permissions & ~VIEW });
    expect(await sees(cy)).toBe(false);
    discord.updateRole(guild, muted, { permissions: VIEW });
    expect([await sees(ben), await sees(cy)]).toEqual([false, true]);

    await world.stopBot();
    discord.updateChannel(staff, { overwrites: { [guild.id]: { deny: VIEW } } });
    await world.startBot();
    expect(await sees(cy)).toBe(false);
    guild.owner = cy;
    expect(await sees(cy)).toBe(true);
    // Her own.
    expect([await lists(ana, staff), await replays(ana)]).toEqual([true, [id]]);
  });

  test('learn of a change that was made while the connection was down', async () => {
    const { world, discord, ana, cy, staff, forStaff, lists } = await setUp();
    await world.run(ana, '/snarkas start', staff);
    discord.updateChannel(staff, { overwrites: {} });
    expect(await lists(cy, staff)).toBe(true);
    discord.dropGateway({ unreachable: true });
    await world.eventually(() => !world.bot.connected());
    discord.updateChannel(staff, { overwrites: forStaff });
    discord.restoreGateway();
    await world.eventually(() => world.bot.connected());
    expect(await lists(cy, staff)).toBe(false);
  });

  test('show the chat of a voice channel only to those who may connect to it', async () => {
    const { world, discord, guild, ana, ben, cy, lists } = await setUp();
    const voice = discord.addChannel(guild, 'voice', undefined, ChannelType.GuildVoice);
    discord.updateChannel(voice, { overwrites: { [cy.id]: { deny: Permission.Connect } } });
    await world.run(ana, '/snarkas start', voice);
    expect([await lists(ben, voice), await lists(cy, voice)]).toEqual([true, false]);
  });

  test('show a thread to whoever sees its channel, and a private one only from inside', async () => {
    const { world, discord, guild, ana, ben, cy, staff, lists, replays, past } = await setUp();
    const cards = discord.addChannel(guild, 'cards');
    const made = async (channel: Channel) =>
      discord.channels.get(
        world.game(await world.run(ana, '/snarkas start thread:True', channel)).channelId,
      )!;
    const [open, staffs] = [await made(cards), await made(staff)];
    const secret = discord.addThread(world.channel, 'secret', undefined, ChannelType.PrivateThread);
    for (const member of [ana, cy]) discord.addToThread(secret, member.id);
    await world.run(ana, '/snarkas start', secret);
    const [inOpen, inStaffs, inSecret] = [open, staffs, secret].map((thread) => past(thread, ana));
    discord.updateThread(open, { archived: true });
    await world.restart();

    const listedFor = async (member: Member, from?: Channel) => [
      await lists(member, open, from),
      await lists(member, staffs, from),
      await lists(member, secret, from),
    ];
    expect([await listedFor(cy), await replays(cy)]).toEqual([[true, false, false], [inOpen]]);
    expect(await replays(ben)).toEqual([inStaffs, inOpen]);
    expect([await listedFor(cy, secret), await replays(cy, secret)]).toEqual([
      [true, false, true],
      [inSecret, inOpen],
    ]);
  });

  test('ask Discord once where a thread belongs, and hide it while Discord doesn’t say', async () => {
    const { world, discord, ana, cy, replays, past } = await setUp();
    const [thread, gone] = ['old', 'gone'].map((name) => discord.addThread(world.channel, name));
    const id = past(thread!, ana);
    past(gone!, ana);
    discord.deleteChannel(gone!);
    discord.fault = ({ method }) => (method === 'GET' ? { kind: 'error', status: 502 } : undefined);
    expect(await replays(cy)).toEqual([]);
    let asked = 0;
    discord.fault = ({ method }) => void (asked += Number(method === 'GET'));
    expect([await replays(cy), await replays(cy), asked]).toEqual([[id], [id], 2]);
  });

  test('are not crowded out by a busy hidden channel', async () => {
    const { world, ana, cy, staff, replays, past } = await setUp();
    const id = past(world.channel, ana);
    range(30).forEach(() => past(staff, ana));
    expect(await replays(cy)).toEqual([id]);
  });

  test('drop a challenge in a channel that its opponent no longer sees', async () => {
    const { world, ana, ben, role, staff, lists } = await setUp();
    await world.run(ana, `/snarkas start opponent:${ben.id}`, staff);
    expect(await lists(ben, staff)).toBe(true);
    ben.roles.delete(role);
    expect(await lists(ben, staff)).toBe(false);
  });
});

test('a forged or old button tells no more of a hidden game than of one that isn’t there', async () => {
  const { world, ana, ben, cy, role, staff, answer, forge } = await setUp();
  const game = await SnarkasGame.start(world, [ana], 'computer:easy', staff);
  const expectNothing = async () => {
    for (const control of [
      ...[
        'replay:@',
        'replay-step:@:next:1',
        'review:@',
        'review-seat:@:0',
        'review-page:@:0:1:next',
        'retry:@:1',
        'retry-page:@:1:0',
      ],
      ...['retry-play:@:1:0:0', 'rules:@', 'help:@:snarkas:1', 'help-variant:@', 'rematch:@', 'hand:@'],
      ...['replay-pick', 'join:@', 'guests:@', 'stop:@'],
    ]) {
      const about = async (id: string) => textOf(await forge(cy, control.replace('@', id), [id]));
      expect(await about(game.id), control).toBe(await about('123'));
    }
  };
  await expectNothing();
  await game.skip();
  await expectNothing();

  const replay = await answer(ben, '/replay');
  await world.choose(ben, replay, game.id);
  expect(textOf(replay)).toContain('Ana');
  ben.roles.delete(role);
  await world.press(ben, '▶', replay);
  expect(textOf(replay)).not.toContain('Ana');
  await world.press(ben, 'Other games', replay);
  expect(optionsOf(replay)).toEqual([]);
});

test('a moderator can void a game in a hidden channel, without being told of it', async () => {
  const { world, ana, ben, cy, staff, answer, forge, past } = await setUp();
  cy.roles.add(
    world.discord.addRole(world.guild, 'Mod', { position: 2, permissions: Permission.ModerateMembers }),
  );
  const id = past(staff, ana, ben);
  const list = await forge(cy, `moderate-games:${ana.id}`);
  const screens = [whole(list)];
  await world.choose(cy, list, id);
  screens.push(whole(list));
  await world.press(cy, 'Yes, void', list);
  screens.push(whole(await answer(cy, '/moderate')), whole(await forge(cy, `moderate-void:${ana.id}:${id}`)));
  for (const screen of screens) {
    expect(screen).toContain('hidden channel');
    expect(screen).not.toMatch(/Ben|50–49|won|Snarkas/);
  }
  expect(screens.at(-1)).toContain('Restore');
});

test('a tournament in a hidden channel is shown to its entrants and to those who see it', async () => {
  const { world, ana, ben, cy, role, staff, answer, forge } = await setUp();
  const { id } = await world.run(ana, '/tournament start', staff);
  for (const message of [
    ...[await answer(cy, '/tournament status'), await answer(cy, '/tournament start')],
    ...[await answer(cy, '/tournament leave'), await answer(cy, '/games')],
    ...[await forge(cy, `cup-status:${id}`), await forge(cy, `cup-join:${id}`)],
  ])
    expect(whole(message)).not.toMatch(new RegExp(`Ana|${ana.id}|${staff.id}|${id}`));
  expect(textOf(await answer(ben, '/tournament status'))).toMatch(/Ana$/m);
  ana.roles.delete(role);
  expect(textOf(await answer(ana, '/tournament status'))).toMatch(/Ana$/m);
});

test('a tournament in a public thread that the bot has no note of is shown at the first asking', async () => {
  const { world, guild, ana, cy, answer } = await setUp();
  await world.run(ana, '/snap start thread:true');
  const thread = [...guild.channels.values()].find((it) => it.thread);
  await world.run(ana, '/tournament start', thread);
  // As after an upgrade or an import.
  world.store.sql.run('DELETE FROM threads');
  expect(textOf(await answer(cy, '/tournament status'))).toContain('Ana');
});

test('the note that says where games are kept names only channels that its reader sees', async () => {
  const { world, discord, guild, ana, cy, staff, answer } = await setUp();
  const cards = discord.addChannel(guild, 'cards');
  world.store.settings.change(guild.id, { channelIds: [staff.id, cards.id] });
  expect(textOf(await answer(ana, '/snap start'))).toContain(`<#${staff.id}> and <#${cards.id}>`);
  expect(textOf(await answer(cy, '/snap start'))).toBe(`This server keeps its games in <#${cards.id}>.`);
  world.store.settings.change(guild.id, { channelIds: [staff.id] });
  expect(textOf(await answer(cy, '/snap start'))).toBe(
    'This server keeps its games in channels that you can’t see.',
  );
});
