import { ChannelType, Locale, PermissionFlagsBits as Permission } from 'discord.js';
import { expect, test } from 'vitest';
import { DAY, HOUR, MINUTE, SECOND } from '../../src/lib/clock.js';
import { packageFile } from '../../src/lib/package-files.js';
import { buttonsOf, optionsOf, textOf } from '../../src/local-discord/message-parts.js';
import type { Channel } from '../../src/local-discord/model.js';
import { optionsPageOf } from '../support/controls.js';
import { openWorld, privateAnswer } from '../support/open-world.js';
import { Cup } from '../support/tournament.js';
import type { World } from '../support/world.js';

const threadsOf = ({ guild }: World): Channel[] => [...guild.channels.values()].filter((it) => it.thread);

test('a game’s thread stays open for a day, a slow game’s for a week, and an archived one is opened again', async () => {
  const world = await openWorld();
  const [ana, ben] = world.people('Ana', 'Ben');
  await world.run(ana, '/snarkas start computer:easy thread:true');
  await world.run(ben, '/snarkas start turn_hours:24 thread:true');
  const [live, slow] = threadsOf(world) as [Channel, Channel];
  expect([live, slow].map((it) => it.thread!.archivesAfter)).toEqual([DAY / MINUTE, (7 * DAY) / MINUTE]);
  await world.advance(DAY + HOUR);
  expect([live, slow].map((it) => it.thread!.archived)).toEqual([true, false]);

  await world.restart();
  await world.press(ana, 'My hand', live);
  await world.advance(MINUTE, () => world.handInTurn(ana, live));
  const hand = world.handInTurn(ana, live)!;
  await world.choose(ana, hand, optionsOf(hand)[0]!.value);
  await world.advance(10 * SECOND);
  expect(live.thread!.archived).toBe(false);
  expect(
    world.sees(null, live).filter((it) => buttonsOf(it).some(({ label }) => label === 'Rules')),
  ).toHaveLength(1);
});

test('a tournament in a thread that was archived keeps its one message', async () => {
  const world = await openWorld();
  const [ana, ben] = world.people('Ana', 'Ben');
  const thread = world.discord.addThread(world.channel, 'cup');
  const { message } = await world.run(ana, '/tournament start', thread);
  world.discord.updateThread(thread, { archived: true });
  await world.press(ben, 'Join', message);
  await world.advance(5 * SECOND);
  expect(world.sees(null, thread).map(textOf)).toEqual([expect.stringContaining('Ana, Ben')]);
});

test('a tournament makes the threads that its channel takes now, and they stay open for a day', async () => {
  const world = await openWorld();
  const cup = await Cup.signUp(world, 4);
  world.discord.updateChannel(world.channel, { type: ChannelType.GuildAnnouncement });
  await world.press(cup.people[0]!, 'Start');
  await cup.breathe();
  expect(threadsOf(world).map((it) => it.thread!.archivesAfter)).toEqual([DAY / MINUTE, DAY / MINUTE]);
});

test.each([
  ['their channel is deleted', false, false],
  ['their channel is deleted while the bot is down', true, false],
  ['the threads are deleted while the bot is down', true, true],
])('games and tournaments in threads end when %s', async (_, isDown, threadsOnly) => {
  const world = await openWorld();
  const { discord, guild } = world;
  const [ana, ben, cy] = world.people('Ana', 'Ben', 'Cy');
  const cards = discord.addChannel(guild, 'cards');
  const putAway = await world.run(ana, '/snarkas start computer:easy thread:true', cards);
  await world.advance(HOUR);
  const slow = await world.run(ben, '/snarkas start turn_hours:24 thread:true', cards);
  const { id } = await world.run(cy, '/tournament start', discord.addThread(cards, 'cup'));
  const cup = new Cup(world, id, [cy]);
  const spared = await world.run(
    cy,
    '/snarkas start turn_hours:24',
    discord.addThread(world.channel, 'other'),
  );
  await world.advance(MINUTE);
  discord.updateThread(spared.message.channel, { archived: true });

  if (isDown) await world.stopBot();
  for (const it of threadsOnly ? threadsOf(world).filter((it) => it.thread!.parent === cards) : [cards])
    discord.deleteChannel(it);
  if (isDown) await world.startBot();
  await world.eventually(() => cup.record.ending && world.game(slow).ending && world.game(putAway).ending);
  expect([world.game(slow).ending!.reason, world.game(spared).ending]).toEqual(['lost-channel', null]);
  expect(privateAnswer(await world.run(ana, '/games'))).not.toContain(world.game(putAway).channelId);
});

test('a lobby and a sign-up follow the server’s language as it changes', async () => {
  const world = await openWorld({ locales: packageFile('locales') });
  const [ana] = world.people('Ana');
  const lobby = (await world.run(ana, '/snarkas start')).message;
  const signUp = (await world.run(ana, '/tournament start')).message;
  world.discord.changeGuildLocale(world.guild, Locale.German);
  await world.eventually(() => textOf(signUp).includes('Turnier'));
  await world.advance(5 * SECOND);
  expect(buttonsOf(lobby).map(({ label }) => label)).toContain('Regeln');
});

test('managers are told why Discord refuses threads, until it makes one', async () => {
  const world = await openWorld();
  const [ana, ben] = world.people('Ana', 'Ben');
  const mo = world.discord.addMember(world.guild, 'Mo', { permissions: Permission.ManageGuild });
  world.discord.fault = ({ path }) =>
    path.endsWith('/threads') ? { kind: 'error', status: 400, code: 160006 } : undefined;
  await world.run(ana, '/snarkas start thread:true');
  expect(privateAnswer(await world.run(mo, '/settings'))).toMatch(/couldn’t make the last thread.*160006/);
  world.discord.fault = undefined;
  await world.run(ben, '/snarkas start thread:true');
  expect(privateAnswer(await world.run(mo, '/settings'))).not.toContain('⚠️');
});

test('in a voice channel’s chat, what needs the bot’s own posts needs Connect', async () => {
  const world = await openWorld();
  const [ana] = world.people('Ana');
  const voice = world.discord.addChannel(world.guild, 'lounge', undefined, ChannelType.GuildVoice);
  voice.botPermissions = world.guild.botPermissions & ~Permission.Connect;
  for (const line of ['/tournament start', '/snarkas start turn_hours:24'])
    expect(privateAnswer(await world.run(ana, line, voice))).toContain('**Connect**');
  const lobby = await world.run(ana, '/snarkas start', voice);
  const page = await optionsPageOf(world, ana, lobby.message);
  const customId = `option:${lobby.id}:turn_hours`;
  await world.settled(world.discord.choose(ana, page, '24', { customId }));
  expect(textOf(page)).toContain('**Connect**');
  delete voice.botPermissions;
  expect((await world.run(ana, '/tournament start', voice)).message.onlyFor).toBeNull();
});

test('with the commands but no bot, a game is played on tokens, and the rest says what is missing', async () => {
  const world = await openWorld();
  const { discord } = world;
  const guild = discord.addCommandsOnlyGuild();
  const channel = discord.addChannel(guild);
  const ana = discord.addMember(guild, 'Ana', { permissions: Permission.Administrator });
  const ben = discord.addMember(guild, 'Ben');
  const asTheBot: string[] = [];
  discord.on('request', ({ path }) => /\/(channels|guilds)\//.test(path) && asTheBot.push(path));

  const answers = [
    await world.run(ana, '/tournament start', channel),
    await world.press(ana, 'Honours', (await world.run(ana, '/settings', channel)).message),
  ];
  for (const answer of answers) expect(privateAnswer(answer)).toContain('this server has only its commands');
  const slow = await world.run(ana, '/snarkas start turn_hours:24', channel);
  expect(privateAnswer(slow)).toContain('A slow game needs the bot');

  const opened = await world.startGame([ana, ben], '/snarkas start goal:0', channel);
  for (let turns = 0; !world.game(opened).ending && turns < 60; turns++) {
    const inTurn = () => [ana, ben].find((it) => world.handInTurn(it, channel));
    await world.advance(30 * SECOND, inTurn);
    const hand = inTurn() && world.handInTurn(inTurn()!, channel);
    if (hand) await world.choose(inTurn()!, hand, optionsOf(hand)[0]!.value);
  }
  await world.advance(10 * SECOND);
  expect([world.game(opened).status, !!world.withButton(null, 'Rematch', channel)]).toEqual([
    'finished',
    true,
  ]);
  expect(asTheBot).toEqual([]);
});
