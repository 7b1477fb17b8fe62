// The daily deal, puzzles and reviews without the bot, and what is left of the features that need it.
import { PermissionFlagsBits as Permission } from 'discord.js';
import { expect, onTestFinished, test } from 'vitest';
import { MOST_DEALS } from '../../src/features/daily/dealer.js';
import { DAY, HOUR, MINUTE } from '../../src/lib/clock.js';
import { buttonsOf, menusOf, optionsOf, textOf } from '../../src/local-discord/message-parts.js';
import type { Channel, Member, Message } from '../../src/local-discord/model.js';
import { newDeals, play } from '../features/daily/players.js';
import { openWorld, privateAnswer } from '../support/open-world.js';
import { gather, PLACES, type Place } from '../support/places.js';
import { Cup } from '../support/tournament.js';

const labelsOf = (message: Message) => buttonsOf(message).map(({ label }) => label);

async function friends(place: Place) {
  const world = await openWorld({ dailyDeal: newDeals(), rateLimits: false });
  onTestFinished(() => void expect(world.discord.traffic.refused).toEqual([]));
  const { channel, clubId, people } = gather(world.discord, place, 'Ana', 'Ben');
  const [ana, ben] = people;
  const finish = async (member: Member, on: Message, habit = 0): Promise<Message> => {
    const { message: screen } = await world.press(member, 'Play', on);
    await play(world, [{ member, screen, habit }]);
    return screen;
  };
  const daily = async (where: Channel = channel) =>
    finish(ana, (await world.run(ana, '/daily', where)).message);
  const forge = (member: Member, on: Message, id: string) =>
    world.settled(world.discord.forge(member, on, id));
  return { world, channel, clubId, ana, ben, finish, daily, forge };
}

test.each(PLACES)(
  'in a %s, a shared result is all that a friend needs, today and tomorrow',
  async (place) => {
    const { world, ana, ben, finish, daily } = await friends(place);
    const own = await daily();
    expect(labelsOf(own)).toEqual(['Share', 'Review', 'Replay', 'Main menu']);
    const { message: shared } = await world.press(ana, 'Share', own);
    await world.skip(HOUR);
    expect(privateAnswer(await world.press(ben, 'Rules', shared))).toContain('Flop');
    const result = await finish(ben, shared, 1);
    expect(textOf(result)).toContain('of 2');
    expect((await world.press(ben, 'Share', result)).message.onlyFor).toBeNull();
    const { message: review } = await world.press(ben, 'Review', result);
    await world.eventually(() => !textOf(review).includes('going through'));
    expect(textOf(review)).toMatch(/accuracy/i);

    await world.skip(DAY);
    const board = privateAnswer(await world.press(ben, 'Results', shared));
    for (const name of ['Ana', 'Ben', '2 players']) expect(board).toContain(name);
    expect(textOf(await finish(ben, shared))).toContain('2 days in a row');
  },
);

test('in the bot’s own messages there is nobody to share with, and a puzzle outlasts a restart', async () => {
  const { world, channel, ana, daily } = await friends('bot');
  expect(labelsOf(await daily())).toEqual(['Review', 'Replay', 'Main menu']);
  const { message } = await world.run(ana, '/puzzle', channel);
  await world.skip(DAY);
  for (let plays = 0; plays < 20 && optionsOf(message).length > 0; plays++) {
    await world.advance(MINUTE / 10);
    await world.choose(ana, message, optionsOf(message)[0]!.value);
  }
  expect(world.store.sql.column('SELECT count(*) FROM solvers')).toEqual([1]);
  expect(optionsOf(message)).toEqual([]);
});

test('a result is not shared where Discord would hide it, outside the chosen channels, or under a bar', async () => {
  const { world, channel, clubId, ana, daily, forge } = await friends('strange-server');
  const result = await daily();
  const share = async () => {
    await world.advance(MINUTE / 10);
    return world.press(ana, 'Share', result);
  };
  ana.permissions &= ~Permission.UseExternalApps;
  expect(privateAnswer(await share())).toContain('Nobody else would see');
  ana.permissions |= Permission.UseExternalApps | Permission.ModerateMembers;

  const other = world.discord.addChannel(channel.guild);
  world.store.settings.change(clubId, { channelIds: [other.id] });
  expect(privateAnswer(await share())).toContain(other.id);
  world.store.settings.change(clubId, { channelIds: [] });

  const { message: page } = await world.run(ana, '/moderate', channel);
  await forge(ana, page, `moderate:${ana.id}:bar`);
  expect(privateAnswer(await share())).toContain('barred');
  await world.advance(MINUTE / 10);
  await forge(ana, page, `moderate:${ana.id}:bar:undo`);
  expect((await share()).message.onlyFor).toBeNull();
});

test('each conversation has a deal of its own, and a person opens only so many a day', async () => {
  const { world, ana, ben } = await friends('group');
  const begin = async (member: Member, channel: Channel) => {
    const there = world.discord.addMember(channel.guild, member.name, { id: member.id });
    world.discord.install(there);
    return privateAnswer(
      await world.press(there, 'Play', (await world.run(there, '/daily', channel)).message),
    );
  };
  for (let deal = 0; deal < MOST_DEALS; deal++) await begin(ana, world.discord.addConversation('group'));
  const [oneMore, tomorrow] = [
    world.discord.addConversation('group'),
    world.discord.addConversation('group'),
  ];
  expect(await begin(ana, oneMore)).toContain(`only ${MOST_DEALS} places a day`);
  expect(await begin(ana, world.channel)).toContain('Daily deal, par');
  const seeds = () => world.store.sql.column(`SELECT DISTINCT extras ->> '$.seed' FROM games`);
  expect(seeds()).toHaveLength(MOST_DEALS + 1);

  await begin(ben, oneMore);
  expect(await begin(ana, oneMore)).toContain('Daily deal, par');
  world.clock.advance(DAY);
  expect(await begin(ana, tomorrow)).toContain('Daily deal, par');
});

test.each([
  ['group', 'can’t be added to a chat'],
  ['strange-server', 'A manager can add it'],
] as const)('in a %s, no ping is offered or promised', async (place, advice) => {
  const { world, channel, ana, forge } = await friends(place);
  const { message } = await world.run(ana, '/play', channel);
  expect(labelsOf(message)).not.toContain('Notify me');
  for (const id of ['notify', 'daily-remind']) {
    await world.advance(MINUTE / 10);
    expect(privateAnswer(await forge(ana, message, id))).toContain(advice);
  }
});

test('without the bot, /settings offers what tokens can do, and /moderate goes by permissions', async () => {
  const { world, channel, clubId, ana, ben, forge } = await friends('strange-server');
  ana.permissions |= Permission.ModerateMembers;
  const { message: page } = await world.run(ana, `/moderate member:${ben.id}`, channel);
  const act = async (id: string) => {
    await world.advance(MINUTE / 10);
    return privateAnswer(await forge(ana, page, id));
  };
  expect(await act(`moderate:${ben.id}:bar`)).toContain('takes **Manage Server**');
  expect(world.store.games.isBarred(clubId, ben.id)).toBe(false);
  ana.permissions |= Permission.ManageGuild;
  await act(`moderate:${ben.id}:bar`);
  expect(world.store.games.isBarred(clubId, ben.id)).toBe(true);
  expect(await act(`moderate-erase:${ben.id}:yes`)).toContain('needs the bot');
  await world.restart();
  expect(privateAnswer(await world.run(ana, '/moderate', channel))).toContain('barred');

  const { message } = await world.run(ana, '/settings time_zone:Tokyo', channel);
  expect(textOf(message)).toMatch(/Asia\/Tokyo[^]*A daily card needs the bot/);
  expect(menusOf(message)).toEqual([]);
  await forge(ana, message, 'settings:channels');
  expect(menusOf(message)).toHaveLength(1);
  expect(privateAnswer(await forge(ana, message, 'honours'))).toContain('A manager can add it');
});

test('a server that has lost the bot is sent nothing, and no old news when it adds it again', async () => {
  const { world, finish } = await friends('group');
  const { discord, guild, channel } = world;
  const people = world.people('Cy', 'Dee', 'Eve');
  const [cy] = people;
  guild.botPermissions |= Permission.ManageRoles;
  const role = discord.addRole(guild, 'Leader');
  await world.press(cy, 'Remind me', await finish(cy, (await world.run(cy, '/daily')).message));
  const cup = await Cup.start(world, people, 'rounds:1');
  await world.stopBot();
  discord.removeBot(guild);
  await world.startBot();
  world.store.settings.change(guild.id, {
    honours: { channelId: channel.id, roles: [{ honour: 'leader', roleId: role.id }] },
  });
  const before = world.sees(null).length;
  await world.advance(MINUTE);
  expect(cup.record.closed).toBe(true);
  // Into the next week.
  await world.skip(5 * DAY);
  await world.advance(MINUTE);
  expect(world.logs.filter(({ level }) => level >= 40).map(({ msg }) => msg)).not.toContainEqual(
    expect.stringContaining('Could not post'),
  );

  discord.addBot(guild);
  await world.advance(HOUR + MINUTE, () => cy.roles.has(role));
  expect([...cy.roles]).toEqual([role]);
  expect(world.sees(null).slice(before).map(textOf)).toEqual([]);
});
