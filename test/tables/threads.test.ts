import { ChannelType, PermissionFlagsBits as Permission } from 'discord.js';
import { describe, expect, test } from 'vitest';
import { MINUTE, SECOND } from '../../src/lib/clock.js';
import { textOf } from '../../src/local-discord/message-parts.js';
import { t } from '../support/english.js';
import { openWorld, privateAnswer } from '../support/open-world.js';
import { SnarkasGame } from '../support/snarkas.js';
import { threadsOf } from './threads.js';

describe.each(['snarkas', 'snap'])('/%s start thread:true', (kind) => {
  const line = `/${kind} start thread:true`;

  test('puts the lobby in a new thread, and answers with the way there', async () => {
    const world = await openWorld();
    const [ana] = world.people('Ana');
    const opened = await world.run(ana, line);
    const [thread] = threadsOf(world);
    expect(privateAnswer(opened)).toContain(`<#${thread!.id}>`);
    expect(textOf(world.table(thread))).toContain('**Ana** (host)');
    expect(world.sees(null)).toEqual([]);
    expect(privateAnswer(await world.run(ana, `/${kind} leave`))).toContain(`is in <#${thread!.id}>`);
  });

  test.each(['the bot lacks the permission', 'Discord refuses'])('uses the channel where %s', async (why) => {
    const world = await openWorld();
    const [ana] = world.people('Ana');
    if (why === 'Discord refuses')
      world.discord.fault = ({ route }) =>
        route.endsWith('/threads') ? { kind: 'error', status: 403, code: 50013 } : undefined;
    else world.guild.botPermissions &= ~Permission.CreatePublicThreads;
    expect(privateAnswer(await world.run(ana, line))).toBe(
      why === 'Discord refuses' ? t('table.thread-failed') : t('table.no-thread'),
    );
    expect(threadsOf(world)).toEqual([]);
    expect(textOf(world.table())).toContain('**Ana** (host)');
  });

  test('in a thread, stays in it', async () => {
    const world = await openWorld();
    const [ana] = world.people('Ana');
    const thread = world.discord.addThread(world.channel, 'cards');
    const opened = await world.run(ana, line, thread);
    expect(world.table(thread)).toBe(opened.message);
    expect(threadsOf(world)).toEqual([thread]);
  });
});

test('hands in a thread ride on the presses made there', async () => {
  const world = await openWorld();
  const [ana, ben] = world.people('Ana', 'Ben');
  world.store.settings.change(world.guild.id, { alwaysThread: true });
  const opened = await world.run(ana, '/snarkas start');
  const [thread] = threadsOf(world);
  await world.press(ben, 'Join', thread);
  await world.press(ana, 'Start', thread);
  const game = new SnarkasGame(world, opened.id, [ana, ben], thread);
  await game.playUntil(() => game.state.turnNumber === 4);
  expect(game.plays.map(({ by }) => by).sort()).toEqual([ana.id, ana.id, ben.id, ben.id]);
  expect(world.sees(ana)).toEqual([opened.message]);
  expect([...thread!.thread!.memberIds]).toEqual([ana.id, ben.id]);
});

test('against the computer in a thread, My hand brings the first hand', async () => {
  const world = await openWorld();
  const [ana] = world.people('Ana');
  const opened = await world.run(ana, '/snarkas start thread:true computer:easy');
  expect(privateAnswer(opened)).toContain('Press **My hand** there.');
  expect(privateAnswer(await world.press(ana, 'My hand', threadsOf(world)[0]))).toContain('YOUR HAND');
});

test('Snap against the computer in a thread flips nothing until its player has come and pressed', async () => {
  const world = await openWorld();
  const [ana] = world.people('Ana');
  const opened = await world.run(ana, '/snap start thread:true computer:hard');
  await world.advance(2 * MINUTE);
  expect(world.store.games.log(opened.id)).toEqual([]);
  await world.press(ana, 'Start', threadsOf(world)[0]);
  await world.advance(13 * SECOND);
  expect(world.store.games.log(opened.id).map(({ type }) => type)).toContain('flip');
});

test('each kind of channel gets the thread that it can have, and a game can be played in all', async () => {
  const world = await openWorld();
  const { discord, guild } = world;
  const channel = (type: ChannelType) => discord.addChannel(guild, 'place', undefined, type);
  const play = async (where: typeof world.channel, options: string) => {
    const [ana] = world.people('Ana');
    discord.addToThread(where, ana.id);
    const opened = await world.run(ana, `/snarkas start computer:easy ${options}`, where);
    const home = guild.channels.get(world.game(opened).channelId)!;
    const answer = textOf(opened.message);
    const game = new SnarkasGame(world, opened.id, [ana], home);
    await world.press(ana, 'My hand', home);
    discord.deleteMessage(world.table(home));
    await game.play();
    await game.play();
    game.expectShown();
    return { home, answer };
  };

  const news = channel(ChannelType.GuildAnnouncement);
  expect((await play(news, 'thread:true')).home.type).toBe(ChannelType.AnnouncementThread);
  for (const type of [ChannelType.GuildVoice, ChannelType.GuildStageVoice]) {
    const chat = channel(type);
    expect(await play(chat, 'thread:true')).toEqual({ home: chat, answer: t('table.no-threads-here') });
  }
  const forum = channel(ChannelType.GuildForum);
  const voice = channel(ChannelType.GuildVoice);
  const secret = discord.addThread(world.channel, 'secret', undefined, ChannelType.PrivateThread);
  world.store.settings.change(guild.id, {
    alwaysThread: true,
    channelIds: [forum.id, voice.id, world.channel.id],
  });
  for (const home of [discord.addThread(forum, 'post'), voice, secret])
    expect(await play(home, '')).toEqual({ home, answer: expect.stringContaining('THE FLOP') });
  expect(discord.traffic.byRoute['POST /channels/{channel_id}/threads']).toBe(1);
  // The bot is no member of the private thread, whatever its permissions: once to join Ana, and once to post.
  expect(discord.traffic.byStatus[403]).toBe(2);
});
