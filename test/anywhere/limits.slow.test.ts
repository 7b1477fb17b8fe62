import { expect, test } from 'vitest';
import { REVIEW_LIMITS } from '../../src/features/coach/coach.js';
import { HOUR, SECOND } from '../../src/lib/clock.js';
import { range } from '../../src/lib/lists.js';
import { buttonsOf, textOf } from '../../src/local-discord/message-parts.js';
import { CHALLENGE_LIMITS } from '../../src/tables/guests.js';
import { TABLE_LIMITS } from '../../src/tables/registry/admission.js';
import { openWorld, privateAnswer } from '../support/open-world.js';
import { snarkasGame } from '../support/sample-games.js';
import { SnarkasGame } from '../support/snarkas.js';
import { meet } from './one-person.js';

const AT_THE_LIMIT = 'across all servers and chats';

test('slow lobbies in other servers count, and only the person is shown where their tables are', async () => {
  const world = await openWorld();
  const [ana, ben] = world.people('Ana', 'Ben');
  const servers = range(TABLE_LIMITS.perPerson - 1).map(() => meet(world, 'server', ana));
  await world.settle();
  for (const { people, channel } of servers)
    await world.run(people[0], '/snarkas start turn_hours:24', channel);
  const chat = meet(world, 'direct', ana);
  await world.run(chat.people[0], '/snap start', chat.channel);

  // Here she has no commands.
  const group = meet(world, 'group', ben, ana);
  const lobby = await world.run(group.people[0], '/snarkas start', group.channel);
  const refused = await world.press(group.people[1], 'Join', lobby.message);
  expect(privateAnswer(refused)).toContain(AT_THE_LIMIT);
  const { message } = refused;
  await world.press(group.people[1], 'Where are they?', message);
  const links = [];
  for (let isLast = false; !isLast;) {
    links.push(...buttonsOf(message).flatMap((it) => it.url ?? []));
    const next = buttonsOf(message).findLast((it) => it.custom_id?.startsWith('seats:'));
    isLast = !next || Boolean(next.disabled);
    if (!isLast) await world.press(group.people[1], next!.custom_id!, message);
  }
  expect(links.map((it) => it.split('/')[5]).sort()).toEqual(
    [...servers, chat].map((it) => it.channel.id).sort(),
  );
  expect(world.sees(group.people[0], group.channel)).toEqual([lobby.message]);

  await world.run(servers[0]!.people[0], '/snarkas leave', servers[0]!.channel);
  await world.press(group.people[1], 'Join', lobby.message);
  expect(world.game(lobby).seats).toHaveLength(2);
  expect(world.discord.traffic.refused).toEqual([]);
});

test('a game of several people keeps their places while it is put away, and can be brought back at the limit', async () => {
  const world = await openWorld();
  const folk = world.people('Ana', 'Ben');
  const games = [];
  for (const { people, channel } of range(TABLE_LIMITS.perPerson).map(() => meet(world, 'direct', ...folk)))
    games.push(await SnarkasGame.start(world, people, '', channel));
  await world.advance(10 * SECOND);
  for (const { record } of games) world.store.games.save({ ...record, shelvedAt: world.clock.now() }, [], []);
  await world.restart(HOUR);
  expect(world.bot.liveTables()).toBe(0);

  for (const member of folk)
    expect(privateAnswer(await world.run(member, '/snap start'))).toContain(AT_THE_LIMIT);
  const { people, channel } = games[0]!;
  await world.run(people[0]!, '/snarkas hand', channel);
  expect(games[0]!.record.shelvedAt).toBeNull();
  expect(games[0]!.handOf(people[0]!)?.createdAt).toBe(world.clock.now());
});

test('challenges and duels count together in all clubs, to one person and to all', async () => {
  const world = await openWorld();
  const [ana, ...others] = world.people('Ana', ...range(CHALLENGE_LIMITS.toAll).map((it) => `Friend ${it}`));
  let made = 0;
  const challenge = async (friend: typeof ana): Promise<boolean> => {
    const { people, channel } = meet(world, made % 3 ? 'group' : 'strange-server', ana, friend);
    const line = `/snarkas ${made++ % 2 ? 'duel' : 'start'} opponent:${friend.id}`;
    return !textOf((await world.run(people[0], line, channel)).message).includes('nobody is pestered');
  };
  const { toOne, toAll, span } = CHALLENGE_LIMITS;
  const taken = [];
  for (const friend of [...range(toOne + 2).map(() => others[0]!), ...others.slice(1)])
    taken.push(await challenge(friend));

  const times = (count: number, value: boolean) => range(count).map(() => value);
  expect(taken).toEqual([
    ...times(toOne, true),
    false,
    false,
    ...times(toAll - toOne, true),
    ...times(toOne - 1, false),
  ]);
  await world.restart(span);
  expect(await challenge(others[0]!)).toBe(true);
});

test('reviews count together in all clubs', async () => {
  const world = await openWorld();
  const [ana] = world.people('Ana');
  const answers = [];
  for (const id of range(REVIEW_LIMITS.perHour + 1)) {
    const { people, channel, clubId } = meet(world, 'group', ana);
    const seats = [{ userId: ana.id, name: 'Ana', presence: 'here' }, { level: 'easy' }] as const;
    const { record, log } = snarkasGame(world.store, id + 1, { guildId: clubId, seats: [...seats] });
    // With no play of her own to judge, a review is quick.
    world.store.games.save(
      { ...record, channelId: channel.id },
      log.map((it) => (it.type === 'play' ? { ...it, by: 'computer:easy' } : it)),
      [],
    );
    const { message } = await world.run(people[0], '/replay', channel);
    answers.push(
      privateAnswer(await world.settled(world.discord.forge(people[0], message, `review:${record.id}`))),
    );
  }
  expect(answers.map((it) => it.includes('an hour'))).toEqual([
    ...range(REVIEW_LIMITS.perHour).map(() => false),
    true,
  ]);
});
