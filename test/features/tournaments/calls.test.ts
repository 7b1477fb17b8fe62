import { expect, test } from 'vitest';
import { gameEnded, matchesOf } from '../../../src/features/tournaments/rules/tournament.js';
import { MINUTE, SECOND } from '../../../src/lib/clock.js';
import { buttonsOf, textOf } from '../../../src/local-discord/message-parts.js';
import type { Member } from '../../../src/local-discord/model.js';
import { openWorld, privateAnswer } from '../../support/open-world.js';
import { Cup } from '../../support/tournament.js';

test('/games leads to a call while its minutes run, and lists the tournament before and after', async () => {
  const world = await openWorld();
  const games = async (member: Member) => (await world.run(member, '/games')).message;
  const cup = await Cup.signUp(world, 4);
  expect(textOf(await games(cup.people[1]!))).toMatch(/Your tables.*Snarkas tournament.*You will be pinged/s);
  await world.press(cup.people[0]!, 'Start');
  await cup.breathe();

  const { people, call, channel } = cup.called[0]!;
  const [one, other] = people as [Member, Member];
  const list = await games(one);
  expect(textOf(list)).toMatch(new RegExp(`^### Waiting for you.*${other.name}.*Ready.*<t:\\d+:R>`, 's'));
  expect(textOf(list)).not.toContain('no table');
  expect(buttonsOf(list)).toMatchObject([{ url: expect.stringContaining(`${channel.id}/${call.id}`) }]);
  expect(textOf(await games(world.people('Zed')[0]))).toContain('You have no table');

  await world.press(one, 'Ready', call);
  expect(textOf(await games(one))).toMatch(/^### Your tables.*You are ready/s);
  await world.press(other, 'Ready', call);
  expect(textOf(await games(one))).not.toContain('tournament');
});

test('a call is made again however often it is lost, and where none will stay the tournament is given up', async () => {
  const world = await openWorld();
  const cup = await Cup.start(world, 4, 'rounds:1');
  await cup.ready(cup.called[1]!);
  await cup.concede(cup.called[1]!);
  let lost = 0;
  for (; !cup.record.ending && lost < 30; lost++) {
    expect(cup.called.map(({ call }) => buttonsOf(call)[0]?.label)).toEqual(['Ready']);
    world.discord.deleteMessage(cup.called[0]!.call);
    await world.advance(3 * MINUTE + SECOND);
    expect(matchesOf(cup.record)[0]!.result).toBeNull();
  }
  expect([lost, cup.record.ending]).toMatchObject([20, { reason: 'lost-channel', champion: null }]);
});

test('lost calls don’t use up the replays of a lost game', async () => {
  const world = await openWorld();
  const cup = await Cup.start(world, 4, 'rounds:1');
  for (let lost = 0; lost < 3; lost++) {
    const { call, people } = cup.called[0]!;
    world.discord.deleteMessage(call);
    await world.run(people[0]!, '/tournament status');
    await cup.breathe();
  }
  await cup.ready(cup.called[0]!);
  const game = world.store.games.find(cup.called[0]!.gameId!)!;
  const lost = { ...game, ending: { reason: 'fault', by: null, at: 0, standings: [] } } as const;
  expect(matchesOf(gameEnded(cup.record, lost, () => true))[0]).toMatchObject({
    gameId: null,
    result: null,
    replays: 1,
  });
});

test('leaving and stopping ask first, say what it costs, and take a double tap for one', async () => {
  const world = await openWorld();
  const cup = await Cup.signUp(world, 6);
  const [ana, ben, cy, dee] = cup.people as [Member, Member, Member, Member];
  const statusOf = ({ id }: Member) => cup.record.entrants.find(({ userId }) => userId === id)?.status;
  const twice = async (member: Member, label: string, message: (typeof cup.boards)[0]) => {
    world.discord.press(member, message, label);
    await world.press(member, label, message);
  };
  // Nothing is lost by the sign-up's button.
  await world.press(dee, 'Leave', cup.boards[0]);
  const early = (await world.run(ben, '/tournament leave')).message;
  expect([statusOf(dee), statusOf(ben)]).toEqual([undefined, 'in']);
  await world.press(dee, 'Join', cup.boards[0]);

  // The board still has its Leave button as the tournament starts.
  world.discord.press(ana, cup.boards[0]!, 'Start');
  const late = await world.press(cy, 'Leave', cup.boards[0]);
  expect(privateAnswer(late)).toContain('Leave the tournament?');
  await cup.breathe();
  await world.press(cy, 'Cancel', late.message);
  await world.press(ben, 'Yes, leave', early);
  expect([statusOf(ben), statusOf(cy)]).toEqual(['in', 'in']);
  expect(textOf(early)).toMatch(/You forfeit your match against .*can’t win the title/s);
  await twice(ben, 'Yes, leave', early);
  expect([statusOf(ben), textOf(early)]).toEqual(['left', expect.stringContaining('You have left')]);
  expect(privateAnswer(await world.run(ben, '/tournament leave'))).toContain('not in this tournament');

  const asked = (await world.run(ana, '/tournament stop')).message;
  expect([textOf(asked), cup.record.ending]).toEqual([expect.stringContaining('Stop the tournament?'), null]);
  await world.settled(world.discord.forge(cy, cup.boards[0]!, buttonsOf(asked)[0]!.custom_id!));
  expect(cup.record.ending).toBeNull();
  await twice(ana, 'Yes, stop', asked);
  expect([textOf(asked), cup.record.ending?.reason]).toEqual([
    expect.stringContaining('is stopped'),
    'stopped',
  ]);
});
