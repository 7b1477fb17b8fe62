import { PermissionFlagsBits as Permission } from 'discord.js';
import { expect, test } from 'vitest';
import { MODULES } from '../../../src/features/index.js';
import { matchesOf } from '../../../src/features/tournaments/rules/tournament.js';
import { StoredTournaments } from '../../../src/features/tournaments/sql.js';
import { HOUR, MINUTE, SECOND } from '../../../src/lib/clock.js';
import { buttonsOf, textOf } from '../../../src/local-discord/message-parts.js';
import { openStore } from '../../../src/store/store.js';
import { importExport } from '../../../src/store/transfer/import.js';
import { higher } from '../../games/higher/index.js';
import { concede } from '../../support/controls.js';
import { openWorld, privateAnswer } from '../../support/open-world.js';
import { exportOf } from '../../support/sample-games.js';
import { Cup } from '../../support/tournament.js';

const resultsOf = (cup: Cup) => matchesOf(cup.record).map(({ result }) => result);

// `npm run bench:tournaments` plays every game of four rounds to its end.
test.each(['snarkas', 'snap'])('twelve play %s in threads, across a restart in mid-round', async (kind) => {
  const world = await openWorld();
  const cup = await Cup.start(world, 12, `game:${kind} rounds:2`);
  const pairs = cup.called;
  expect(new Set(pairs.map(({ channel }) => channel)).size).toBe(6);
  for (const { call, people, channel } of pairs) {
    expect([...call.pinged].sort()).toEqual(people.map(({ id }) => id).sort());
    expect(cup.text).toContain(`<#${channel.id}>`);
  }

  // One game is over, one is running, one player is ready, and the rest have done nothing.
  for (const pair of pairs.slice(0, 2)) await cup.ready(pair);
  await cup.concede(pairs[0]!);
  const handsOf = ({ people, channel }: (typeof pairs)[0]) =>
    people.filter((it) => world.sees(it, channel).some((message) => textOf(message).includes('YOUR HAND')));
  expect(handsOf(pairs[1]!).length).toBe(kind === 'snarkas' ? 2 : 0);
  await world.press(pairs[2]!.people[0]!, 'Ready', pairs[2]!.call);
  const before = matchesOf(cup.record).map((match) => ({ ...match, deadline: expect.anything() }));
  await world.restart(10 * MINUTE);
  await cup.breathe();
  expect(matchesOf(cup.record)).toMatchObject(before);

  await cup.hurry();
  cup.checkEnded(2);
  expect(cup.endings[0]!.attachments.length).toBe(1);
  const champion = cup.people[cup.record.ending!.champion!]!;
  expect(privateAnswer(await world.run(champion, '/gems'))).toContain('1 tournament title');
  expect(privateAnswer(await world.run(cup.people[11]!, '/gems'))).not.toContain('title');
});

test('games that are played out count by their verdicts, in a game that it has never heard of', async () => {
  const world = await openWorld({ games: [higher] as never });
  const cup = await Cup.start(world, 5, 'rounds:1');
  expect(cup.text).toContain('has a bye');
  await cup.play();
  cup.checkEnded(1);
  for (const { gameId, result } of matchesOf(cup.record)) {
    const { winners } = world.store.games.find(gameId!)!;
    expect(result).toEqual({
      why: 'played',
      played: [true, true],
      points: [0, 1].map((seat) => Number(winners.includes(seat)) / winners.length),
    });
  }
});

test('whoever is not ready in three minutes forfeits, and is dropped at the second time', async () => {
  const world = await openWorld();
  const cup = await Cup.start(world, 6);
  const sleeper = cup.people[5]!;
  for (const round of [1, 2]) {
    const own = cup.called.find(({ people }) => people.includes(sleeper))!;
    await world.press(
      own.people.find((it) => it !== sleeper)!,
      'Ready',
      own.call,
    );
    for (const pair of cup.called.filter(({ call }) => call !== own.call)) {
      await cup.ready(pair);
      await cup.concede(pair);
    }
    const { deadline } = matchesOf(cup.record).find(({ result }) => !result)!;
    await world.advance(deadline! - world.clock.now() - SECOND);
    expect([cup.record.rounds.length, cup.called.length]).toEqual([round, 1]);
    await world.advance(20 * SECOND);
    expect(textOf(own.call)).toContain('because Player 6 was not ready in time');
    expect(buttonsOf(own.call)).toEqual([]);
  }
  expect(cup.record.entrants[5]!.status).toBe('dropped');
  expect(cup.called.flatMap(({ people }) => people)).not.toContain(sleeper);
  expect(cup.text).toContain('~~Player 6~~');
});

test('members join late and leave, and only the organiser or a moderator starts and stops it', async () => {
  const world = await openWorld();
  const [ana, ben, cy, dee, eli] = world.people('Ana', 'Ben', 'Cy', 'Dee', 'Eli');
  const mo = world.discord.addMember(world.guild, 'Mo', { permissions: Permission.ManageMessages });
  expect(privateAnswer(await world.run(ana, '/tournament status'))).toContain('no tournament here');
  const cup = await Cup.signUp(world, [ana, ben], 'rounds:3');
  const board = cup.boards[0]!;
  expect(privateAnswer(await world.run(ben, '/tournament start'))).toContain('one at a time');
  expect(privateAnswer(await world.press(ana, 'Start', board))).toContain('at least 3');
  for (const member of [cy, dee]) await world.press(member, 'Join', board);
  expect(privateAnswer(await world.press(ben, 'Start', board))).toContain('Only the organiser');
  const seen = world.sees(ana).length;
  world.discord.press(ana, board, 'Start');
  await world.press(ana, 'Start', board);
  await cup.breathe();
  expect(world.sees(ana)).toHaveLength(seen);

  expect(privateAnswer(await world.press(eli, 'Join', board))).toContain('round 2');
  const own = cup.called.find(({ people }) => people.includes(dee))!;
  expect(privateAnswer(await world.press(eli, 'Ready', own.call))).toContain('another pair');
  await concede(world, dee, '/tournament leave');
  expect(textOf(own.call)).toContain('because Dee did not play');
  const other = cup.called[0]!;
  await cup.ready(other);
  const asked = await world.run(other.people[0]!, '/snarkas stop', other.channel);
  expect(privateAnswer(asked)).toContain('your opponent gets the point');
  await world.press(other.people[0]!, 'Yes, stop', asked.message);
  await cup.breathe();
  expect(cup.record.rounds[0]!.matches.find(({ gameId }) => gameId)!.result!.points).toEqual([0, 1]);
  expect(cup.called.flatMap(({ people }) => people.map(({ name }) => name)).sort()).toEqual([
    'Ana',
    'Ben',
    'Cy',
    'Eli',
  ]);

  const { call } = cup.called[0]!;
  expect(privateAnswer(await world.run(ben, '/tournament stop'))).toContain('Only the organiser');
  await concede(world, mo, '/tournament stop');
  await cup.breathe();
  expect(cup.text).toContain('It was stopped');
  expect([buttonsOf(call), cup.endings, cup.record.closed]).toEqual([[], [], true]);
});

test('a deleted message, call or thread is made again, and costs nobody a point', async () => {
  const world = await openWorld();
  const cup = await Cup.start(world, 8, 'rounds:1');
  const [first, second, third, fourth] = cup.called;
  const pairs = matchesOf(cup.record).map(({ pair }) => pair);
  world.discord.deleteMessage(cup.boards[0]!);
  world.discord.deleteMessage(first!.call);
  await cup.ready(fourth!);
  await world.advance(MINUTE);
  for (const { channel } of [second!, fourth!]) world.discord.deleteChannel(channel);
  await world.eventually(() => world.guild.channels.size === 5);
  await world.stopBot();
  world.discord.deleteChannel(third!.channel);
  await world.startBot();
  await cup.breathe();

  expect(resultsOf(cup)).toEqual([null, null, null, null]);
  expect(matchesOf(cup.record).map(({ pair }) => pair)).toEqual(pairs);
  expect(cup.called.map(({ call }) => call.pinged.length)).toEqual([2, 2, 2, 2]);
  // With nothing else to make it look, the bot finds out before anybody forfeits.
  world.discord.deleteMessage(cup.called[0]!.call);
  for (const pair of cup.called) {
    await cup.ready(pair);
    await cup.concede(pair);
  }
  await world.advance(4 * MINUTE);
  await cup.hurry();
  expect(resultsOf(cup).map((it) => it!.why)).not.toContain('no-show');
  expect([cup.boards.length, cup.endings.length]).toEqual([1, 1]);
});

test('without threads, games of Snap take turns in the channel', async () => {
  const world = await openWorld();
  world.channel.botPermissions = Permission.ViewChannel;
  expect(privateAnswer(await world.run(world.people('Ana')[0], '/tournament start'))).toContain(
    'Send Messages',
  );
  world.channel.botPermissions |= Permission.SendMessages;
  const cup = await Cup.start(world, 4, 'game:snap rounds:1');
  expect(cup.called.map(({ channel }) => channel)).toEqual([world.channel]);

  const [zed] = world.people('Zed');
  await world.run(zed, '/snap start');
  const pair = cup.called[0]!;
  await cup.ready(pair);
  expect(textOf(pair.call)).toContain('as soon as the other table');
  await world.run(zed, '/snap leave');
  expect(world.store.games.find(cup.called[0]!.gameId!)).toMatchObject({ status: 'playing' });
  await cup.hurry();
  expect([resultsOf(cup).map((it) => it!.why), cup.endings.length]).toEqual([['forfeit', 'forfeit'], 1]);
});

test('a game that drags on is stopped after an hour, and the score decides', async () => {
  const world = await openWorld({ games: [higher] as never });
  world.store.settings.change(world.guild.id, { higher: { turn_seconds: 600 } });
  const cup = await Cup.start(world, 4, 'rounds:1');
  const pair = cup.called[0]!;
  await cup.ready(pair);
  const { gameId } = cup.called[0]!;
  for (let turn = 0; turn < 7; turn++) {
    await world.advance(8 * MINUTE);
    const member = pair.people[turn % 2]!;
    const hand = world.handInTurn(member, pair.channel)!;
    await world.choose(member, hand, String(world.store.games.find(gameId!)!.state!['hands'][turn % 2][0]));
  }
  await world.advance(HOUR - 55 * MINUTE);
  const { ending } = world.store.games.find(gameId!)!;
  const [one, other] = ending!.standings.map(({ score }) => score) as [number, number];
  expect(ending!.reason).toBe('overtime');
  expect(resultsOf(cup)[0]).toEqual({
    why: 'score',
    played: [true, true],
    points: [(Math.sign(one - other) + 1) / 2, (Math.sign(other - one) + 1) / 2],
  });
  expect(cup.endings.length).toBe(1);
});

test('export and import carry a tournament, and /forget-me takes a player out of every copy', async () => {
  const world = await openWorld();
  const cup = await Cup.start(world, 4);
  const gone = cup.people[0]!;
  const textOfAll = (store = world.store) => exportOf(store);
  const early = textOfAll();
  const copy = openStore(`${world.databasePath}.copy`, MODULES);
  const bring = (text: string, store = copy) => importExport(store, [Buffer.from(text)]);
  bring(early);
  expect(exportOf(world.store, undefined, cup.people[1]!.id)).toContain(cup.id);
  expect(textOfAll(copy)).toBe(early);
  expect(() => bring(early.replace(/"pair":\[\d/, '"pair":[7'))).toThrow('an entrant whom it does not list');

  const asked = await world.run(gone, '/forget-me');
  await world.press(gone, buttonsOf(asked.message)[0]!.label!, asked.message);
  await cup.breathe();
  expect(cup.text).toContain('Anonymous');
  expect(cup.called.length).toBe(1);
  expect(bring(textOfAll()).erased).toHaveLength(1);
  bring(early, world.store);
  for (const text of [textOfAll(), textOfAll(copy), cup.text])
    expect(text).not.toMatch(new RegExp(`${gone.id}|Player 1`));
  expect(new StoredTournaments(copy).find(cup.id)!.rounds).toEqual(cup.record.rounds);
  copy.close();
});

test('a sign-up tells long names apart, and outlasts an organiser who is erased', async () => {
  const world = await openWorld();
  const people = world.people('Ana', 'Alexandria the Magnificent One', 'Alexandria the Magnificent Two');
  const cup = await Cup.signUp(world, people);
  await world.press(people[0], 'Yes, erase my data', (await world.run(people[0], '/forget-me')).message);
  await cup.breathe();
  expect(cup.text).toContain('Alexandria…t One, Alexandria…t Two');
  expect(cup.text).not.toContain('<@');
});

test('a barred member is taken out and cannot join, and a deleted channel ends the tournament', async () => {
  const world = await openWorld();
  const mo = world.discord.addMember(world.guild, 'Mo', { permissions: Permission.ModerateMembers });
  const cup = await Cup.start(world, world.people('Ana', 'Ben', 'Cy', 'Dee'));
  await world.press(mo, 'Bar', (await world.run(mo, '/moderate member:Dee')).message);
  expect([cup.record.entrants[3]!.status, cup.called.length]).toEqual(['removed', 1]);
  await world.press(cup.people[3]!, 'Join', cup.boards[0]);
  expect(cup.record.entrants[3]!.status).toBe('removed');

  world.discord.deleteChannel(world.channel);
  await world.eventually(() => cup.record.closed);
  expect(cup.record.ending).toMatchObject({ reason: 'lost-channel', champion: null });
});
