import { describe, expect, test } from 'vitest';
import { HOUR, MINUTE, SECOND } from '../../src/lib/clock.js';
import { buttonsOf, textOf } from '../../src/local-discord/message-parts.js';
import type { Member } from '../../src/local-discord/model.js';
import { takesQueue } from '../../src/tables/waiting/queue.js';
import { plain, sharedBot, type Server } from '../features/standings/server.js';
import { refusal } from '../support/english.js';
import { bar, erase, expectToTravel, namesAt, watchPings } from './waiting.js';

const newServer = sharedBot();
const NEXT = "I'm next";

async function queue({ world, channel }: Server, ...people: Member[]): Promise<void> {
  for (const member of people) {
    await world.advance(3 * SECOND);
    await world.press(member, NEXT, world.table(channel));
  }
}

/** Four play a round of Snarkas to its end, with these people next. */
async function playedOut(server: Server, ...next: Member[]) {
  const { world, channel, ana, ben, cy, di } = server;
  const people = [ana, ben, cy, di];
  const game = await server.snarkas(people, 'goal:0');
  await queue(server, ...next);
  await game.skip();
  await world.advance(5 * SECOND);
  const won = (seat: number) => game.record.winners.includes(seat);
  const [winners, losers] = [true, false].map((it) => people.filter((_, seat) => won(seat) === it));
  const ending = world.withButton(null, 'Rematch', channel)!;
  return { game, ending, winners: winners as [Member, Member], losers: losers as [Member, Member] };
}

test('a queue is in order, shown, undone by its button, exported and erased', async () => {
  const server = await newServer();
  const { world, channel, ana, ben, cy, di } = server;
  const [zed, yan] = [server.member('Zed'), server.member('Yan')];
  const game = await server.snarkas([ana, ben], 'turn_seconds:600');
  await queue(server, cy, zed, di, ana, cy, cy);
  await world.press(cy, NEXT, world.table(channel));
  await world.restart();
  expect(plain(world.table(channel))).toContain('Next game: Zed, Di, Cy');
  expectToTravel(server, game);
  await erase(server, zed);
  expect(plain(world.table(channel))).toContain('Next game: Di, Cy');
  bar(server, yan);
  expect(plain((await world.press(yan, NEXT, channel)).message)).toBe(refusal('barred'));
  await server.concede(ana, '/snarkas stop');
});

test('Rematch seats whoever is next and pings them; of two losers the later makes room, and can be next', async () => {
  const server = await newServer();
  const { world } = server;
  const { ending, winners, losers } = await playedOut(server, server.member('Eve'));
  const pings = watchPings(server);
  const opened = await world.press(losers[0], 'Rematch', ending);
  expect(namesAt(server, opened).sort()).toEqual([losers[0].name, 'Eve']);
  const refused = (await world.press(losers[1], 'Rematch', ending)).message;
  expect(plain(refused)).toBe(refusal('seats-held'));
  await world.press(losers[1], NEXT, refused);
  for (const member of winners) await world.press(member, 'Join', opened.message);
  expect(plain(opened.message)).toContain(`Next game: ${losers[1].name}`);
  // The winners are still partners.
  const [one, other] = winners.map(({ name }) => namesAt(server, opened).indexOf(name));
  expect(other! - one!).toBe(2);
  await world.advance(MINUTE);
  expect(pings().filter((it) => it !== losers[1].name)).toEqual([...winners.map(({ name }) => name), 'Eve']);
});

test('if nobody presses Rematch whoever is next is asked to, and a loser is told why there is no seat', async () => {
  const server = await newServer();
  const { world, channel } = server;
  const [eve, fay, gus] = ['Eve', 'Fay', 'Gus'].map((it) => server.member(it)) as [Member, Member, Member];
  const { game, ending, winners, losers } = await playedOut(server, eve, fay, gus);
  const pings = watchPings(server);
  const refused = (await world.press(losers[0], 'Rematch', ending)).message;
  expect(plain(refused)).toBe(refusal('seats-held'));
  await world.press(losers[0], NEXT, refused);
  expectToTravel(server, game);
  await world.restart();
  await world.advance(MINUTE);
  expect(pings()).toEqual(['Eve', 'Fay']);

  const opened = await world.press(fay, 'Rematch', channel);
  expect(namesAt(server, opened)).toEqual(['Fay', 'Eve']);
  expect(plain(opened.message)).toContain(`Next game: Gus, ${losers[0].name}`);
  expect(pings().slice(2)).toEqual([...winners.map(({ name }) => name), 'Eve']);
  await world.restart(5 * MINUTE);
  expect(plain((await world.press(losers[1], 'Join', opened.message)).message)).toBe(refusal('seats-held'));
  // The winners don't come, and their seats are not held for ever.
  await world.advance(3 * MINUTE);
  await world.press(losers[1], 'Join', opened.message);
  expect(namesAt(server, opened)).toHaveLength(3);
});

describe('with no need for a loser to go, whoever is next', () => {
  test.each([
    ['takes a free seat', '', 0, ['Ana', 'Cy'], ['Ben', 'Cy']],
    ["takes the computer's seat", 'computer:easy', 0, ['Ana', 'Cy'], ['Cy']],
    ['is only invited, hours later', '', 2 * HOUR, ['Ana'], ['Cy', 'Ben', 'Cy']],
  ])('%s', async (_, options, pause, seats, pinged) => {
    const server = await newServer();
    const { world, channel, ana, ben, cy } = server;
    await server.snarkas(options ? [ana] : [ana, ben], options);
    await queue(server, cy);
    await server.concede(ana, '/snarkas stop');
    const pings = watchPings(server);
    await world.advance(5 * SECOND + pause);
    const opened = await world.press(ana, 'Rematch', channel);
    expect([world.game(opened).status, namesAt(server, opened), pings()]).toEqual(['lobby', seats, pinged]);
  });
});

test('a seat that comes free in a full lobby goes to whoever is next', async () => {
  const server = await newServer();
  const { world, channel, ana, ben, cy, di } = server;
  const opened = await world.run(ana, '/snarkas start', channel);
  for (const label of ['Add computer', 'Add computer']) await world.press(ana, label, opened.message);
  await world.press(ben, 'Join', opened.message);
  await world.press(cy, NEXT, (await world.press(cy, 'Join', opened.message)).message);
  await queue(server, di);
  const pings = watchPings(server);
  await world.press(ben, 'Leave', opened.message);
  await world.press(cy, 'Leave', channel);
  expect([namesAt(server, opened).at(-1), pings()]).toEqual(['Di', ['Cy', 'Di']]);
});

test('on a Snap table it moves no button, and is never a call', async () => {
  const server = await newServer();
  const { world, ana, ben, cy } = server;
  const game = await server.snap([ana, ben]);
  await game.toMatch();
  const shape = () => [
    textOf(game.table).split('\n').length,
    buttonsOf(game.table).map(({ label }) => label),
  ];
  const before = [shape(), game.state.players];
  for (const member of [ben, cy]) await world.press(member, NEXT, game.table);
  await world.advance(500);
  expect([shape(), game.state.players]).toEqual(before);
  expect(world.sees(ben, server.channel).at(-1)).toBe(game.table);
  await world.advance(10 * SECOND, () => plain(game.table).includes('Next game: Cy'));
  expect(plain(game.table)).toContain('Next game: Cy');
  await server.concede(ana, '/snap stop');
  await world.advance(5 * SECOND);
  expect(namesAt(server, await world.press(ben, 'Rematch', server.channel)).sort()).toEqual(['Ben', 'Cy']);
});

test('a challenge and a tournament game have no queue', async () => {
  const server = await newServer();
  const { world, channel, ana, ben, cy } = server;
  const opened = await world.run(ana, '/snarkas start opponent:Ben', channel);
  await world.press(ben, 'Accept', opened.message);
  expect(world.withButton(null, NEXT, channel)).toBeUndefined();
  expect(await server.forge(cy, world.table(channel), `next:${opened.id}`)).toBe(refusal('locked'));
  const open = { ...world.game(opened), byInvitation: undefined };
  expect([takesQueue(open), takesQueue({ ...open, origin: { type: 'tournament', id: '1' } })]).toEqual([
    true,
    false,
  ]);
});
