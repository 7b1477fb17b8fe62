import { describe, expect, test } from 'vitest';
import { snarkas } from '../../../src/games/snarkas/rules/game.js';
import { legalPlays } from '../../../src/games/snarkas/rules/plays.js';
import { buttonsOf, menusOf, optionsOf, textOf } from '../../../src/local-discord/message-parts.js';
import { concede } from '../../support/controls.js';
import { refusal } from '../../support/english.js';
import { openWorld, privateAnswer } from '../../support/open-world.js';
import { exportOf } from '../../support/sample-games.js';
import { SnarkasGame } from '../../support/snarkas.js';

const NAMES = ['Ana', 'Ben', 'Cy', 'Di'];

async function riggedGame(options = '') {
  const world = await openWorld();
  const [ana, ben, cy] = world.people('Ana', 'Ben', 'Cy');
  const game = await SnarkasGame.start(world, [ana, ben], options);
  await game.rig(['3', '7', '4', '6'], ['10*', 'Z', '7', '1', 'A', '9'], ['5', '5', '8', '2', 'J', '9']);
  return { world, game, ana, ben, cy, hand: game.handOf(ana)! };
}

test.each([2, 3, 4])('%i people play to the end, and find their gems after a restart', async (count) => {
  const world = await openWorld({ seed: count });
  const people = world.people(...NAMES.slice(0, count));
  const game = await SnarkasGame.start(world, people);
  await game.playUntil();
  const { state } = game;

  const notices = world.sees(null).filter((it) => /Round \d+ score|🏆/.test(textOf(it)));
  expect(notices).toHaveLength(state.rounds.length);
  // A crowded ending has no room for its chart.
  for (const notice of count === 2 ? notices : notices.slice(0, -1))
    expect(notice.attachments).toHaveLength(1);
  const ending = world.sees(null).at(-1)!;
  expect(textOf(ending)).toContain(`🏆 ${state.winners!.map((seat) => NAMES[seat]).join(' and ')} win`);
  expect(world.sees(people[0]!).flatMap(buttonsOf)).toMatchObject([
    { label: 'Rematch' },
    { label: 'Replay' },
    { label: 'Review' },
  ]);
  expect(world.sees(people[0]!).flatMap(menusOf)).toEqual([]);
  expect(world.bot.liveTables()).toBe(0);

  await world.restart();
  const { games, gems } = JSON.parse(exportOf(world.store));
  expect(games).toMatchObject([
    { status: 'finished', seats: people.map(({ id }) => id), winners: state.winners },
  ]);
  expect(snarkas.replay(games[0].options, count, games[0].log)).toEqual(state);
  expect(gems).toHaveLength(count * state.rounds.length);
  for (const [seat, member] of people.entries()) {
    const { total } = state.sides.find((side) => side.seats.includes(seat))!;
    expect(textOf((await world.run(member, '/gems')).message)).toContain(`${total}💎`);
  }
});

describe('a hand', () => {
  test('arrives by itself, sorted, with every legal play and the best first', async () => {
    const { game, hand, ben } = await riggedGame();
    expect(textOf(hand).replace(/[ \u2002]+/g, ' ')).toContain(
      '# 3 4 6 7\n-# YOUR HAND · 36 cards left to deal\n# 1 7 9 10\u00a0(3\u00a0gems) Aster ZAP',
    );
    expect(optionsOf(hand).map(({ value, label }) => `${value} | ${label}`)).toEqual([
      '10*x3 4 6 7 | 💥 SNARKAS! 10\u00a0(3\u00a0gems) collects 3 + 7, 4 + 6',
      'Z | ZAP collects everything',
      '7x3 4 7 | 7 collects 3 + 4, 7',
      '9x3 6 | 9 collects 3 + 6',
      '1 | Lay 1 on the Flop',
      '7 | Lay 7 on the Flop',
      '9 | Lay 9 on the Flop',
      '10* | Lay 10\u00a0(3\u00a0gems) on the Flop',
      'A | Lay Aster on the Flop',
    ]);
    expect(optionsOf(hand)[0]!.description).toBe('You get 5 cards and 13💎');
    expect(menusOf(game.handOf(ben)!)).toMatchObject([{ disabled: true }]);
  });

  test('with must_capture, offers no lay of a card that can collect', async () => {
    const { hand } = await riggedGame('must_capture:true');
    expect(optionsOf(hand).map(({ value }) => value)).toEqual([
      '10*x3 4 6 7',
      'Z',
      '7x3 4 7',
      '9x3 6',
      '1',
      'A',
    ]);
  });

  test('a SNARKAS is shouted on the table, and told in the next hand', async () => {
    const { world, game, ben } = await riggedGame();
    await game.play();
    expect(textOf(world.table())).toContain(
      '## 💥 SNARKAS! +10💎\nAna collected 3 + 7, 4 + 6 with a 10\u00a0(3\u00a0gems)',
    );
    expect(textOf(game.handOf(ben)!)).toMatch(/Your turn · ends <t:\d+:R>[^]*SNARKAS!.*\nAna collected/);
  });

  test('has no menu once it is empty', async () => {
    const { game, ana } = await riggedGame();
    await game.playUntil(() => game.state.turnNumber === 11);
    expect(menusOf(game.handOf(ana)!)).toEqual([]);
  });

  test('My hand and /snarkas hand bring a fresh one, and the old one is deleted', async () => {
    const { world, game, hand, ana, cy } = await riggedGame();
    const second = (await world.press(ana, 'My hand')).message;
    const third = (await world.run(ana, '/snarkas hand')).message;
    expect([hand.deleted, second.deleted, third.deleted]).toEqual([true, true, false]);
    await game.playUntil(() => game.state.turnNumber === 2);
    expect(world.handInTurn(ana)).toBe(third);
    expect(privateAnswer(await world.press(cy, 'My hand'))).toBe(refusal('not-seated'));
    expect(privateAnswer(await world.run(cy, '/snarkas hand'))).toBe(refusal('no-table'));
  });

  test('is never edited while its owner is choosing', async () => {
    const { world, hand, ben } = await riggedGame();
    const edits: unknown[] = [];
    world.discord.on('message', (message) => message === hand && edits.push(textOf(message)));
    await concede(world, ben, '/snarkas leave');
    await world.press(ben, 'My hand');
    await world.advance(59_000);
    expect(edits).toEqual([]);
  });
});

test('a press out of turn, on an old menu, twice, by a stranger or with an illegal play changes nothing', async () => {
  const { world, game, hand, ana, ben, cy } = await riggedGame();
  const menu = menusOf(hand)[0]!.custom_id;
  const forge = async (member: typeof ana, value: string, message = game.handOf(member) ?? world.table()) =>
    privateAnswer(await world.settled(world.discord.forge(member, message, menu, { values: [value] })));
  const before = game.record;
  expect(await forge(ben, '5')).toBe(refusal('not-your-turn'));
  expect(await forge(cy, '1')).toBe(refusal('not-seated'));
  for (const value of ['5', '7x7', '7x3 4 6', '9x9', 'Zx3', 'AxA', '', 'x', '1 ', '__proto__'])
    expect(await forge(ana, value), value).toBe(refusal('illegal-play'));
  expect(game.record).toEqual(before);

  world.discord.choose(ana, hand, '1');
  expect(privateAnswer(await world.settled(world.discord.choose(ana, hand, '7')))).toBe(refusal('old-menu'));
  await game.play();
  expect(await forge(ana, '9')).toBe(refusal('old-menu'));
  expect(game.plays.map(({ by }) => by)).toEqual([ana.id, ben.id]);
  expect(game.plays[0]!.play).toBe('1');

  await world.run(ana, '/snarkas stop');
  expect(await forge(ana, '9', hand)).toBe(refusal('game-over'));
});

test('a Flop of 48 cards fits, in card faces, and the pages hold every play', async () => {
  const world = await openWorld({ cardFaces: true });
  const people = world.people(...['A', 'B', 'C', 'D'].map((letter) => `${letter}*`.repeat(16)));
  const game = await SnarkasGame.start(world, people);
  await game.rig(['A', 'A', 'J', 'J']);
  let mostPlays = 0;
  while (game.state.flop.length < 48) {
    const { member, hand } = game.turn!;
    const offered = optionsOf(hand).map(({ value }) => value);
    while (buttonsOf(hand).some((it) => it.label === 'Next' && !it.disabled)) {
      await world.press(member, 'Next', hand);
      offered.push(...optionsOf(hand).map(({ value }) => value));
    }
    const legal = legalPlays(snarkas.view(game.state, game.state.turn));
    expect(new Set(offered).size).toBe(legal.length);
    mostPlays = Math.max(mostPlays, legal.length);
    await world.choose(member, hand, optionsOf(hand).findLast(({ value }) => /^[^xZ]+$/.test(value))!.value);
  }
  expect(mostPlays).toBeGreaterThan(25);
  const faces = (text: string) => text.split('\n').map((line) => line.match(/<:\w+:\d+>/g)?.length);
  expect(faces(textOf(world.table()))).toContain(48);
  expect(faces(textOf(game.turn!.hand))).toContain(48);
  await game.play();
  expect(textOf(world.table())).toContain('collected 48 cards');
});

test('a table that chat has buried moves down at the next deal, with the hands under it', async () => {
  const { world, game, ana, cy } = await riggedGame();
  const old = world.table();
  const chat = world.discord.chat(cy, world.channel, 'who is winning?');
  await game.playUntil(() => game.state.turnNumber === 11);
  expect(world.table()).toBe(old);
  await game.play();
  expect(world.sees(ana).slice(-3)).toEqual([chat, world.table(), game.handOf(ana)]);
  // The new hand hangs on the old one, and that on the old table.
  expect(world.sees(ana).slice(0, -3).map(textOf)).toEqual([
    '-# This table has moved further down.',
    '-# Your cards have moved further down.',
  ]);
});

test.each([2, 4])('with %i people a play costs the answer, the table and each other hand', async (count) => {
  const world = await openWorld();
  const game = await SnarkasGame.start(world, world.people(...NAMES.slice(0, count)));
  const { traffic } = world.discord;
  for (let play = 0; play < 30; play++) {
    await world.advance(2000);
    const before = traffic.requests;
    await game.play();
    expect(traffic.requests - before).toBeLessThanOrEqual(count + 1);
  }
  expect(Object.keys(traffic.byRoute).filter((route) => route.includes('/channels/'))).toEqual([]);
  expect(traffic.byStatus[429]).toBeUndefined();
});

describe('Hint', () => {
  test('is part of the hand for one turn, beside a button that plays it', async () => {
    const world = await openWorld();
    const [ana] = world.people('Ana');
    const game = await SnarkasGame.start(world, [ana], 'computer:easy');
    await game.rig(['3', '7', '4', '6'], ['10*', '2', '7', '1', 'A', '9'], ['5', '5', '8', '2', 'J', '9']);
    const hand = game.handOf(ana)!;
    await world.press(ana, 'Hint');
    expect(world.sees(ana)).toEqual([world.table(), hand]);
    expect(textOf(hand)).toContain(`Try: **${optionsOf(hand)[0]!.label}**\n`);
    expect(textOf(hand)).toContain('It clears the Flop');
    expect(buttonsOf(hand)).toMatchObject([
      { label: 'Play it' },
      { label: 'Hint', disabled: true },
      { label: 'Unseen' },
    ]);
    expect(game.plays).toEqual([]);

    await world.press(ana, 'Play it');
    expect(game.plays).toMatchObject([{ play: '10*x3 4 6 7', by: ana.id }]);
    await world.advance(5000, () => game.turn);
    expect(textOf(game.turn!.hand)).not.toContain('Try:');
    expect(buttonsOf(game.turn!.hand).map(({ label }) => label)).toEqual(['Hint', 'Unseen']);
  });

  test('is not given against another person', async () => {
    const { world, game, hand, ana } = await riggedGame();
    expect(buttonsOf(hand)).toEqual([]);
    const forged = await world.settled(world.discord.forge(ana, hand, `hint:${game.id}:0`));
    expect(privateAnswer(forged)).toBe(refusal('hint-solo-only'));
  });
});
