import { ChannelType, PermissionFlagsBits as Permission } from 'discord.js';
import { expect, test } from 'vitest';
import { inviteUrl } from '../../src/discord/setup/invite.js';
import { HOUR, MINUTE } from '../../src/lib/clock.js';
import { buttonsOf, menusOf, textOf } from '../../src/local-discord/message-parts.js';
import { APPLICATION, MEMBER_PERMISSIONS, type Channel, type Member } from '../../src/local-discord/model.js';
import { t } from '../support/english.js';
import { openWorld, privateAnswer } from '../support/open-world.js';
import { gather } from '../support/places.js';
import { SnarkasGame } from '../support/snarkas.js';

async function setUp() {
  const world = await openWorld();
  const { discord } = world;
  const [ana, ben, cy] = world.people('Ana', 'Ben', 'Cy');
  const challenge = async (more = '', game = 'snarkas') => {
    const opened = await world.run(ana, `/${game} start opponent:Ben private:True ${more}`.trim());
    return { opened, thread: discord.channels.get(world.game(opened).channelId)! };
  };
  const membersOf = (thread: Channel): string[] =>
    [...thread.thread!.memberIds].filter((it) => it !== APPLICATION.id);
  const says = async (member: Member, line: string, channel?: Channel): Promise<string> =>
    privateAnswer(await world.run(member, line, channel));
  return { world, discord, ana, ben, cy, challenge, membersOf, says };
}

test('a challenge and its rematch are played where only the two, and moderators, see them', async () => {
  const { world, discord, ana, ben, cy, challenge, membersOf, says } = await setUp();
  const moderator = discord.addMember(world.guild, 'Mo', { permissions: Permission.ManageThreads });
  const { opened, thread } = await challenge();

  expect(privateAnswer(opened)).toContain(`<#${thread.id}>`);
  expect(thread).toMatchObject({ type: ChannelType.PrivateThread, thread: { invitable: false } });
  expect(world.sees(ben, thread).flatMap((it) => it.pinged)).toEqual([ben.id]);
  expect(world.sees(moderator, thread)).toHaveLength(2);
  expect(world.sees(cy, thread)).toEqual([]);
  expect((await world.run(cy, '/games', thread)).state).toBe('refused');
  expect(await says(ben, '/games')).toContain(thread.id);
  expect(await says(cy, '/games')).not.toContain(thread.id);

  await world.press(ben, 'Accept', thread);
  await new SnarkasGame(world, opened.id, [ana, ben], thread).skip();
  const rematch = await world.press(ben, 'Rematch', thread);

  expect(world.game(rematch).channelId).toBe(thread.id);
  expect(await says(cy, '/games')).not.toContain(thread.id);
  expect(await says(cy, '/replay')).toBe(t('replay.none-seen'));
  expect(menusOf((await world.run(ben, '/replay')).message)).toHaveLength(1);
  expect(await says(cy, '/gems member:Ana')).not.toContain('Ben');
  expect(world.sees(null)).toEqual([]);
  expect(membersOf(thread)).toEqual([ana.id, ben.id]);
  expect(discord.traffic.refused).toEqual([]);
});

test('no ping lets a third person in', async () => {
  const { world, ana, ben, cy, challenge, membersOf, says } = await setUp();
  const { thread } = await challenge();
  await world.press(ben, 'Decline', thread);
  await world.restart();

  for (const line of [
    '/snarkas start opponent:Cy',
    '/snap start opponent:Cy private:True',
    '/snarkas duel opponent:Cy',
  ])
    expect(await says(ana, line, thread)).toBe(t('challenge.not-in-thread', { name: 'Cy' }));
  expect(world.game(await world.run(ben, '/snap start opponent:Ana private:True', thread)).channelId).toBe(
    thread.id,
  );
  expect(membersOf(thread)).not.toContain(cy.id);
});

test('a private game against the computer calls none of the channel’s subscribers', async () => {
  const { world, discord, ana, cy, membersOf } = await setUp();
  await world.run(cy, '/play');
  await world.press(cy, t('notify.button'));
  const open = await world.run(ana, '/snarkas start');
  expect(world.game(open).calls).toMatchObject([{ userIds: [cy.id] }]);
  await world.advance(12 * HOUR);

  const { channelId } = world.game(await world.run(ana, '/snap start computer:easy private:True'));

  expect(membersOf(discord.channels.get(channelId)!)).toEqual([ana.id]);
});

test('a slow game pings its players there, also once the thread has been archived', async () => {
  const { world, discord, ben, challenge } = await setUp();
  const { opened, thread } = await challenge('turn_hours:24');
  await world.press(ben, 'Accept', thread);
  await world.advance(20 * MINUTE);
  discord.updateThread(thread, { archived: true });
  const since = world.clock.now();
  await world.advance(25 * HOUR);

  expect(world.game(opened).status).toBe('playing');
  expect(world.sees(null, thread).filter((it) => it.createdAt > since && it.pinged.length > 0)).not.toEqual(
    [],
  );
  expect(world.sees(null)).toEqual([]);
});

test('buttons lead there, and so does the option without an opponent', async () => {
  const { world, discord, ana, ben, cy } = await setUp();
  await world.run(ana, '/play');
  await world.press(ana, 'Snarkas');
  const page = (await world.press(ana, t('play.challenge'))).message;
  const menu = menusOf(page).find((it) => it.placeholder === t('private.pick'))!;
  const byButtons = await world.settled(discord.choose(ana, page, [ben.id], { customId: menu.custom_id }));
  const asked = await world.run(ana, '/snap start private:True');
  expect(privateAnswer(asked)).toBe(t('private.needs-opponent'));
  const byMenu = await world.choose(ana, asked.message, cy.id);

  for (const opened of [byButtons, byMenu])
    expect(discord.channels.get(world.game(opened).channelId)?.type).toBe(ChannelType.PrivateThread);
});

test('two private challenges make one game, and a public one doesn’t stand for a private one', async () => {
  const { world, ana, ben, challenge } = await setUp();
  const inPublic = await world.run(ben, '/snarkas start opponent:Ana');
  const { opened, thread } = await challenge();
  expect(world.game(inPublic).status).toBe('lobby');

  const back = await world.run(ben, '/snarkas start opponent:Ana private:True');

  expect(privateAnswer(back)).toContain(thread.id);
  expect(world.game(opened)).toMatchObject({
    status: 'playing',
    seats: [{ userId: ana.id }, { userId: ben.id }],
  });
});

test('where there can be no private thread, one line says what would work, and no table opens', async () => {
  const { world, discord, ana, says } = await setUp();
  const line = '/snarkas start opponent:Ben private:True';
  const of = (type: ChannelType): Channel => discord.addChannel(world.guild, 'other', undefined, type);
  const unpermitted = Object.assign(of(ChannelType.GuildText), {
    botPermissions: MEMBER_PERMISSIONS & ~Permission.CreatePrivateThreads,
  });
  expect(await says(ana, line, unpermitted)).toBe(t('private.no-thread'));
  for (const channel of [
    of(ChannelType.GuildAnnouncement),
    of(ChannelType.GuildVoice),
    discord.addThread(world.channel, 'talk'),
  ])
    expect(await says(ana, line, channel)).toBe(t('private.no-threads-here'));

  for (const [place, why] of [
    ['group', 'chat'],
    ['strange-server', 'no-bot'],
  ] as const) {
    const { channel, people } = gather(discord, place, 'Ana', 'Ben');
    const answer = await world.run(people[0], line, channel);
    expect(privateAnswer(answer)).toBe(t(`private.${why}`));
    expect(buttonsOf(answer.message)).toHaveLength(why === 'no-bot' ? 1 : 0);
  }

  for (const failing of ['/threads', '/thread-members/{user_id}']) {
    discord.fault = ({ route }) =>
      route.endsWith(failing) ? { kind: 'error', status: 403, code: 50001 } : undefined;
    expect(await says(ana, line)).toBe(t('private.failed'));
  }
  expect(
    [...world.guild.channels.values()].filter(({ type }) => type === ChannelType.PrivateThread),
  ).toMatchObject([{ thread: { archived: true } }]);
  expect(world.store.sql.column('SELECT id FROM games')).toEqual([]);
});

test('a direct message is private enough', async () => {
  const { world, discord } = await setUp();
  const { channel, people } = gather(discord, 'direct', 'Ana', 'Ben');
  const { message } = await world.run(people[0], '/snarkas start opponent:Ben private:True', channel);
  expect([message.onlyFor, textOf(message)]).toEqual([null, expect.stringContaining('challenges')]);
});

test('in a group chat, a challenge that all see doesn’t stand for a private one', async () => {
  const { world, discord, says } = await setUp();
  const { channel, people } = gather(discord, 'group', 'Ana', 'Ben', 'Cy');
  discord.install(people[1]);
  const theirs = await world.run(people[1], '/snarkas start opponent:Ana', channel);
  expect(await says(people[0], '/snarkas start opponent:Ben private:True', channel)).toBe(t('private.chat'));
  expect(world.game(theirs).status).toBe('lobby');
});

test('nothing outside the thread names its game, or both its players, to anybody else', async () => {
  const { world, ana, ben, cy, challenge } = await setUp();
  await world.run(cy, '/play');
  await world.press(cy, t('notify.button'));
  const { opened, thread } = await challenge('goal:0');
  const expectNothing = async (): Promise<void> => {
    const lines = ['/games', '/play', '/replay', '/gems member:Ana', '/snarkas hand', '/snarkas stop'];
    const answers = [];
    for (const line of lines) answers.push((await world.run(cy, line)).message);
    answers.push((await world.settled(world.discord.forge(cy, answers[0]!, 'seats'))).message);
    for (const { components } of answers)
      expect(JSON.stringify(components)).not.toMatch(new RegExp(`${opened.id}|${thread.id}|Ben|${ben.id}`));
    expect(world.sees(null)).toEqual([]);
    expect(world.sees(null, thread).flatMap((it) => it.pinged)).not.toContain(cy.id);
  };

  await expectNothing();
  await world.press(ben, 'Accept', thread);
  await expectNothing();
  await new SnarkasGame(world, opened.id, [ana, ben], thread).skip();
  await world.press(ana, 'Rematch', thread);
  await expectNothing();
  world.discord.deleteChannel(thread);
  await world.restart();
  await expectNothing();
});

test('the invite link asks for the permission', () => {
  const asked = BigInt(new URL(inviteUrl('1')).searchParams.get('permissions')!);
  expect(asked & Permission.CreatePrivateThreads).toBe(Permission.CreatePrivateThreads);
});
