import { PermissionFlagsBits as Permission } from 'discord.js';
import { expect, test } from 'vitest';
import { MINUTE } from '../../src/lib/clock.js';
import { buttonsOf, menusOf, textOf } from '../../src/local-discord/message-parts.js';
import type { Message } from '../../src/local-discord/model.js';
import { t } from '../support/english.js';
import { openWorld, privateAnswer } from '../support/open-world.js';
import { gather, PLACES } from '../support/places.js';
import { SnarkasGame } from '../support/snarkas.js';

const labelsOf = (message: Message): unknown[] => buttonsOf(message).map(({ label }) => label);

test.each([
  ['group', 'table.no-threads-here'],
  ['strange-server', 'table.no-bot'],
] as const)('in a %s, a table that was to have a thread opens in place', async (place, why) => {
  const world = await openWorld();
  const { channel, people } = gather(world.discord, place, 'Ana', 'Ben');
  const opened = await world.run(people[0], '/snarkas start thread:True', channel);
  expect(privateAnswer(opened)).toBe(t(why));
  await world.press(people[1], 'Join', channel);
  expect(world.game(opened).seats).toHaveLength(2);
  expect(world.discord.traffic.refused).toEqual([]);
});

test('a server that has lost the bot isn’t held to its threads and slow games, or told of them each time', async () => {
  const world = await openWorld();
  const { channel, clubId, people } = gather(world.discord, 'strange-server', 'Ana');
  world.store.settings.change(clubId, { alwaysThread: true, snarkas: { turn_hours: 24 } });
  const opened = await world.run(people[0], '/snarkas start', channel);
  expect(opened.message).toBe(world.table(channel));
  expect(world.game(opened).options).not.toHaveProperty('turn_hours');
});

test.each(PLACES)('in a %s no slow game is offered, and whoever asks is led to a duel', async (place) => {
  const world = await openWorld();
  const { channel, people } = gather(world.discord, place, 'Ana', 'Ben');
  const [ana] = people;
  const asked = await world.run(ana, '/snarkas start turn_hours:24', channel);
  expect([privateAnswer(asked), labelsOf(asked.message)]).toEqual(
    place === 'group'
      ? [t('slow.no-bot.chat'), [t('duel.new')]]
      : [t('slow.no-bot'), [t('duel.new'), t('trouble.add-bot')]],
  );

  const lobby = (await world.run(ana, '/snarkas start', channel)).message;
  const menus = menusOf((await world.press(ana, 'Options', lobby)).message).map((it) => it.custom_id);
  expect(menus.join()).toContain('turn_seconds');
  expect(menus.join()).not.toContain('turn_hours');
  await world.advance(11 * MINUTE);
  expect(labelsOf(lobby)).toContain(t('lobby.here-now'));
  expect(labelsOf(lobby)).not.toContain(t('lobby.reopen-slow'));
  expect(world.discord.traffic.refused).toEqual([]);
});

test('in a chat, a challenge pings its opponent, and one to somebody who isn’t there can be withdrawn', async () => {
  const world = await openWorld();
  const { channel, people } = gather(world.discord, 'group', 'Ana', 'Ben', 'Cy');
  const [ana, ben, cy] = people;
  const unanswered = await world.run(ana, '/snap start opponent:Cy', channel);
  world.discord.removeMember(cy);
  await world.press(ana, 'Withdraw', channel);
  expect(world.game(unanswered).status).toBe('stopped');

  const opened = await world.run(ana, '/snap start opponent:Ben', channel);
  expect(world.sees(null, channel).flatMap((it) => it.pinged)).toEqual([ben.id]);
  await world.press(ben, 'Accept', channel);
  expect(world.game(opened).status).toBe('playing');
  expect(world.discord.traffic.refused).toEqual([]);
});

test.each([
  '/snarkas start',
  '/snarkas start opponent:Snarkas',
  '/snarkas start opponent:Ana',
  '/snap start private:True',
])('in the bot’s own messages, %s offers the computer', async (line) => {
  const world = await openWorld();
  const { channel, people } = gather(world.discord, 'bot', 'Ana');
  const asked = await world.run(people[0], line, channel);
  expect(privateAnswer(asked)).toContain(t('table.alone'));
  await world.advance(2000);
  expect(world.game(await world.press(people[0], 'hard', channel))).toMatchObject({
    status: 'playing',
    seats: [{ userId: people[0].id }, { level: 'hard' }],
  });
});

test('in a chat nobody moderates: a table is its host’s to stop, or its last player’s', async () => {
  const world = await openWorld();
  const { channel, people } = gather(world.discord, 'group', 'Ana', 'Ben');
  const [ana, ben] = people;
  world.discord.install(ben);
  const game = await SnarkasGame.start(world, people, '', channel);
  expect(privateAnswer(await world.run(ben, '/snarkas stop', channel))).toBe(t('refusal.host-stops'));

  for (const [member, deed] of [
    [ana, 'leave'],
    [ben, 'stop'],
  ] as const) {
    const { message } = await world.run(member, `/snarkas ${deed}`, channel);
    const yes = buttonsOf(message).find((it) => 'custom_id' in it && it.custom_id?.endsWith(':yes'));
    await world.advance(2000);
    if (yes) await world.press(member, yes.label!, message);
  }
  expect(game.record.ending).toMatchObject({ reason: 'stopped' });
  expect(world.discord.traffic.refused).toEqual([]);
});

test('a server without the bot shows a member their own games, and of others’ only this channel’s', async () => {
  const world = await openWorld();
  const { discord } = world;
  const { channel, people } = gather(discord, 'strange-server', 'Ana', 'Cy');
  const [ana, cy] = people;
  discord.install(cy);
  const staff = discord.addChannel(channel.guild, 'staff');
  discord.updateChannel(staff, { overwrites: { [cy.id]: { deny: Permission.ViewChannel } } });
  await world.run(cy, '/help', discord.addThread(channel, 'talk'));
  expect(world.store.sql.column('SELECT thread_id FROM threads')).toEqual([]);
  await (await SnarkasGame.start(world, [ana], 'computer:easy', staff)).skip();
  await world.run(ana, '/snap start', staff);
  await world.run(ana, '/snarkas start', channel);
  const shown = async (member: typeof ana, line: string): Promise<string> =>
    textOf((await world.run(member, line, channel)).message);

  expect(await shown(ana, '/games')).toContain(staff.id);
  expect(menusOf((await world.run(ana, '/replay', channel)).message)).toHaveLength(1);
  expect(await shown(cy, '/games')).toContain(channel.id);
  expect(await shown(cy, '/games')).not.toContain(staff.id);
  expect(await shown(cy, '/replay')).toBe(t('replay.none-seen'));
  expect(discord.traffic.refused).toEqual([]);
});
