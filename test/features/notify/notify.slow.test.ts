import { Locale, PermissionFlagsBits as Permission } from 'discord.js';
import { expect, test } from 'vitest';
import { StoredSubscriptions } from '../../../src/features/notify/sql.js';
import { DAY, HOUR, MINUTE, SECOND } from '../../../src/lib/clock.js';
import { packageFile } from '../../../src/lib/package-files.js';
import { buttonsOf, textOf } from '../../../src/local-discord/message-parts.js';
import type { Channel, Member } from '../../../src/local-discord/model.js';
import { openWorld } from '../../support/open-world.js';
import { exportOf, importText, newStore } from '../../support/sample-games.js';
import { bar, erase, expectToTravel, namesAt, watchPings } from '../../tables/waiting.js';
import { plain, Server, sharedBot } from '../standings/server.js';

const newServer = sharedBot();

async function toggle({ world, channel }: Server, member: Member, where: Channel = channel): Promise<string> {
  await world.advance(2 * SECOND);
  const menu = (await world.run(member, '/play', where)).message;
  return plain((await world.settled(world.discord.press(member, menu, 'notify'))).message);
}

/** Ana opens a lobby and leaves it. */
async function openAndLeave({ world, channel, ana }: Server, where: Channel = channel): Promise<void> {
  await world.press(ana, 'Leave', (await world.run(ana, '/snarkas start', where)).message);
}

test('a subscriber is pinged under the lobby, which says so, and joins from the ping', async () => {
  const server = await newServer();
  const { world, channel, ana, ben, cy } = server;
  for (const member of [ana, ben, cy]) expect(await toggle(server, member)).toContain(`<#${channel.id}>`);
  const pings = watchPings(server);
  const opened = await world.run(ana, '/snarkas start', channel);
  const [lobby, ping] = world.sees(null, channel);
  expect(pings()).toEqual(['Ben', 'Cy']);
  expect(textOf(lobby!)).toContain('2 people were told');
  expect(textOf(ping!)).toContain('Ana would like a game of Snarkas');
  expectToTravel(server, opened);

  await world.restart();
  await world.press(ben, 'Join', ping);
  expect(namesAt(server, opened)).toEqual(['Ana', 'Ben']);
  await world.press(ana, 'Start', channel);
  expect([pings(), ping!.deleted]).toEqual([['Ben', 'Cy'], true]);
  await server.concede(ana, '/snarkas stop');
});

test('the same button undoes it, on the ping too, and a double tap is one tap', async () => {
  const server = await newServer();
  const { world, channel, ana, ben, cy } = server;
  for (const member of [ben, cy]) await toggle(server, member);
  const menu = await server.run(server.di, '/play');
  for (let tap = 0; tap < 2; tap++) world.discord.press(server.di, menu, 'Notify me');
  expect(await toggle(server, cy)).toContain('no longer');
  const pings = watchPings(server);
  const opened = await world.run(ana, '/snap start', channel);
  expect(plain((await world.press(ben, 'Notify me', channel)).message)).toContain('no longer');
  await world.press(ana, 'Leave', opened.message);
  await world.advance(2 * HOUR);
  await openAndLeave(server);
  expect(pings()).toEqual(['Ben', 'Di', 'Di']);
});

test('nobody hears of a table that would not take them, or of another channel’s', async () => {
  const server = await newServer();
  const { world, guild, channel, ana, ben, cy, di } = server;
  await server.snarkas([cy, server.member('Ed')]);
  for (const member of [ben, cy, di]) await toggle(server, member);
  bar(server, di);
  const pings = watchPings(server);
  await openAndLeave(server, world.discord.addChannel(guild));
  await server.run(server.member('Flo'), '/snarkas start computer:easy');
  const challenge = await server.run(ana, `/snarkas start opponent:${server.member('Gus').id}`);
  await world.press(ana, 'Withdraw', challenge);
  expect(pings()).toEqual(['Gus']);
  await openAndLeave(server);
  expect(pings()).toEqual(['Gus', 'Ben']);
  expect(await toggle(server, di)).toContain('no longer');
  expect(await toggle(server, di)).not.toContain('pinged');
  world.discord.deleteChannel(channel);
  await world.advance(SECOND);
});

test('once an hour and three times a day, however many channels, and through a restart', async () => {
  const server = await newServer();
  const { world, guild, channel, ben } = server;
  const other = world.discord.addChannel(guild);
  for (const where of [channel, other]) await toggle(server, ben, where);
  const pings = watchPings(server);
  const counts = [];
  for (const [step, minutes] of [0, 59, 2, 61, 61, 20 * 60, 61].entries()) {
    await world.skip(minutes * MINUTE);
    await openAndLeave(server, step % 2 ? other : channel);
    counts.push(pings().length);
  }
  expect(counts).toEqual([1, 1, 2, 3, 3, 3, 4]);
});

test('the tenth ignored ping says that it is the last, and sitting down starts the count again', async () => {
  const server = await newServer();
  const { world, channel, ana, ben, cy } = server;
  for (const member of [ben, cy]) await toggle(server, member);
  const pings = watchPings(server);
  const lastCalls = [];
  for (let table = 1; table <= 12; table++) {
    await world.advance(9 * HOUR);
    const { message } = await world.run(ana, '/snarkas start', channel);
    if (textOf(world.sees(null, channel).at(-1)!).includes(`last such ping for <@${ben.id}>,`))
      lastCalls.push(table);
    if (table === 5) for (const label of ['Join', 'Leave']) await world.press(cy, label, message);
    await world.press(ana, 'Leave', message);
  }
  const told = (name: string) => pings().filter((it) => it === name).length;
  expect([told('Ben'), told('Cy'), lastCalls]).toEqual([10, 12, [10]]);
  expect(await toggle(server, ben)).toContain('You’ll be pinged');
  await openAndLeave(server);
  expect(told('Ben')).toBe(11);
});

test('a ping that is seen hours later opens the table again', async () => {
  const server = await newServer();
  const { world, channel, ana, ben } = server;
  await toggle(server, ben);
  const pings = watchPings(server);
  await server.run(ana, '/snarkas start goal:0');
  await world.advance(8 * HOUR);
  const again = await world.press(ben, 'Join', channel);
  expect([world.game(again).options, pings()]).toMatchObject([{ goal: 0 }, ['Ben', 'Ana']]);
  await server.concede(ben, '/snarkas stop');
});

test('friends who keep missing each other get three invitations a day, of whatever kind', async () => {
  const server = await newServer();
  const { world, channel, ana, ben } = server;
  await toggle(server, ben);
  const pings = watchPings(server);
  await server.run(ana, '/snarkas start');
  const comeBack = async (member: Member, hours: number): Promise<void> => {
    await world.advance(hours * HOUR);
    await world.press(member, "I'm here now", channel);
  };
  for (const member of [ben, ana, ben, ana, ben, ana, ben]) await comeBack(member, 1);
  expect(pings()).toEqual(['Ben', 'Ana', 'Ben', 'Ana', 'Ben', 'Ana']);
  await comeBack(ana, 18);
  expect(pings().slice(6)).toEqual(['Ben']);
  await erase(server, ben);
  await server.concede(ana, '/snarkas stop');
});

test.each([
  ['at once pings whoever has had the day’s invitations', MINUTE, ['Ben']],
  ['hours later is one of the day’s invitations', 2 * HOUR, []],
])('a rematch %s', async (_, wait, pinged) => {
  const server = await newServer();
  const { world, channel, ana, ben } = server;
  await toggle(server, ben);
  for (let table = 0; table < 3; table++) {
    await openAndLeave(server);
    await world.advance(HOUR + MINUTE);
  }
  await (await server.snarkas([ana, ben], 'goal:0')).skip();
  await world.advance(wait);
  const pings = watchPings(server);
  await world.press(ana, 'Rematch', channel);
  expect(pings()).toEqual(pinged);
  await server.concede(ana, '/snarkas stop');
});

test('a ping whose slow table has begun leads to another like it', async () => {
  const server = await newServer();
  const { world, channel, ana, ben, cy } = server;
  await toggle(server, cy);
  await server.run(ana, '/snarkas start goal:0');
  await world.advance(HOUR / 2);
  const ping = world.withButton(null, 'Join', channel)!;
  const { message: lobby } = await world.press(ben, 'Play over days', channel);
  await world.press(ana, 'Join', lobby);
  await world.press(ben, 'Start', lobby);
  const { message: refusal } = await world.press(cy, 'Join', ping);
  const own = await world.press(cy, 'Open a table', refusal);
  expect(world.game(own)).toMatchObject({ hostId: cy.id, options: { goal: 0, turn_hours: 24 } });
  for (const member of [cy, ben]) await server.concede(member, '/snarkas stop');
});

test('a table in a new thread calls the channel’s subscribers there, where the button is still the channel’s', async () => {
  const server = await newServer();
  const { world, guild, channel, ana, ben } = server;
  await toggle(server, ben);
  const pings = watchPings(server);
  const opened = await world.run(ana, '/snarkas start thread:true', channel);
  const thread = guild.channels.get(world.game(opened).channelId)!;
  expect(pings()).toEqual(['Ben']);
  const answer = plain((await world.press(ben, 'Notify me', thread)).message);
  expect(answer).toContain(`no longer be pinged about new tables in <#${channel.id}>`);
  await world.press(ana, 'Leave', thread);
});

test('where the bot may not post, the ping comes by the opener’s token', async () => {
  const server = await newServer();
  server.guild.botPermissions &= ~Permission.SendMessages;
  await toggle(server, server.ben);
  const pings = watchPings(server);
  await openAndLeave(server);
  expect(pings()).toEqual(['Ben']);
});

test('a crowd is told in several pings, a hundred at a time, and those left out come first the next time', async () => {
  const server = await newServer();
  const { world, channel, ana } = server;
  const crowd = Array.from({ length: 110 }, (_, index) => server.member(`Fan ${index}`));
  const menus = crowd.map((member) => world.discord.run(member, channel, '/play'));
  await world.settle();
  crowd.forEach((member, index) => world.discord.press(member, menus[index]!.message, 'Notify me'));
  await world.settle();
  const pings = watchPings(server);
  const opened = await world.run(ana, '/snarkas start', channel);
  await world.advance(10 * SECOND);
  expect(new Set(pings()).size).toBe(100);
  expectToTravel(server, opened);
  await world.press(ana, 'Leave', opened.message);
  await world.advance(2 * HOUR);
  await server.run(ana, '/snarkas start');
  await world.advance(10 * SECOND);
  expect([pings().length, new Set(pings()).size]).toEqual([200, 110]);
  await server.concede(ana, '/snarkas stop');
});

test('an erasure takes the wish and its pings, and an older export brings back no wish that was ended', async () => {
  const server = await newServer();
  const { world, guild, ana, ben, cy } = server;
  for (const member of [ben, cy]) await toggle(server, member);
  const older = exportOf(world.store, [guild.id]);
  await server.run(ana, '/snarkas start');
  await erase(server, ben);
  await toggle(server, cy);
  const copy = newStore();
  for (const text of [exportOf(world.store, [guild.id]), older]) importText(copy, text);
  expect(new StoredSubscriptions(copy).hasAny(guild.id, cy.id)).toBe(false);
  await server.concede(ana, '/snarkas stop');
  await world.advance(DAY);
  const pings = watchPings(server);
  await openAndLeave(server);
  expect(pings()).toEqual([]);
});

test('the ping is in the language that its readers share', async () => {
  const server = new Server(await openWorld({ locales: packageFile('locales') }));
  const { world, channel, ben, cy } = server;
  for (const member of [ben, cy]) {
    world.discord.changeLocale(member, Locale.German);
    await toggle(server, member);
  }
  await server.run(server.ana, '/snap start');
  const ping = world.sees(null, channel).at(-1)!;
  expect(textOf(ping)).toContain('Ana hat Lust');
  expect(buttonsOf(ping).map(({ label }) => label)).toContain('Sag mir Bescheid');
});
