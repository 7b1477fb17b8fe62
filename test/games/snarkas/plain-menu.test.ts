import { expect, test } from 'vitest';
import type { Card } from '../../../src/games/snarkas/rules/cards.js';
import { HOUR, MINUTE } from '../../../src/lib/clock.js';
import { menusOf, optionsOf, textOf } from '../../../src/local-discord/message-parts.js';
import type { Message } from '../../../src/local-discord/model.js';
import { exportText } from '../../../src/store/transfer/export.js';
import { openWorld } from '../../support/open-world.js';
import { exportOf, importText, newStore } from '../../support/sample-games.js';
import { SnarkasGame } from '../../support/snarkas.js';

const FLOP: Card[] = ['3', '7', '4', '6'];
const HANDS: Card[][] = [
  ['10*', 'Z', '7', '1', 'A', '7'],
  ['5', '5', '8', '2', 'J', '9'],
];
const values = (hand: Message): string[] => optionsOf(hand).map(({ value }) => value);

async function plainGame(options = '', flop = FLOP) {
  const world = await openWorld();
  const [ana, ben] = world.people('Ana', 'Ben');
  const game = await SnarkasGame.start(world, [ana, ben], `menu:plain ${options}`);
  await game.rig(flop, ...HANDS);
  return { world, ana, ben, game };
}

test.each([[FLOP], [['9', '9', 'J', 'J'] as Card[]]])(
  'on %j it lists the cards and no more',
  async (flop) => {
    const { game } = await plainGame('', flop);
    expect(optionsOf(game.turn!.hand)).toEqual([
      { value: '1', label: '1' },
      { value: '7', label: '7' },
      { value: '10*', label: '10\u00a0(3\u00a0gems)' },
      { value: 'A', label: 'Aster' },
      { value: 'Z', label: 'ZAP' },
    ]);
  },
);

test.each([
  ['', '1', '1'],
  ['', 'Z', 'Zx3 4 6 7'],
  ['must_capture:true', '7', '7x3 4 7'],
])('a card with one play is played at once: %s %s', async (options, card, play) => {
  const { game } = await plainGame(options);
  await game.play(() => card);
  expect(game.plays).toMatchObject([{ play }]);
});

test('a pick is its player’s secret, and outlasts My hand, an older copy and a restart', async () => {
  const { world, ana, ben, game } = await plainGame();
  const older = { ...game.turn!.hand };
  const others = (): string => JSON.stringify(world.sees(ben).map((it) => [it.components, it.changedAt]));
  await world.advance(3000);
  const before = others();
  await game.play(() => '7');
  expect([values(game.turn!.hand), others()]).toEqual([['7x3 4 7', '7'], before]);
  expect(menusOf(game.turn!.hand)[0]!.custom_id).not.toBe(menusOf(older)[0]!.custom_id);

  const { hand } = game.turn!;
  for (const card of ['7', '10*', 'Z']) {
    // A phone that hasn't had the edit yet.
    const shown = hand.components;
    hand.components = older.components;
    const { message } = await world.choose(ana, hand, card);
    hand.components = card === '7' ? hand.components : shown;
    expect(textOf(message)).toContain(card === '7' ? 'YOUR HAND' : 'must play that one');
  }
  await world.restart();
  await world.press(ana, 'My hand', world.table());
  expect([values(game.turn!.hand), game.plays]).toEqual([['7x3 4 7', '7'], []]);
  await game.play(() => '7');
  expect([game.plays[0]!.play, values(game.turn!.hand)]).toEqual(['7', ['2', '5', '8', '9', 'J']]);
});

test.each([
  ['', 2 * MINUTE],
  ['turn_hours:1', 2 * HOUR],
])('when time runs out the computer plays the picked card, not the SNARKAS: %s', async (options, wait) => {
  const { world, game } = await plainGame(options);
  await game.play(() => '7');
  await world.advance(wait, () => game.plays.length > 0);
  expect(game.plays[0]).toMatchObject({ play: expect.stringMatching(/^7/), by: 'computer:normal' });
  expect(game.plays[0]!.forced).toBeUndefined();
});

test('a hint for another card goes with the pick, and no new one is given', async () => {
  const world = await openWorld();
  const [ana] = world.people('Ana');
  const game = await SnarkasGame.start(world, [ana], 'menu:plain computer:easy');
  await game.rig(FLOP, ...HANDS);
  await world.press(ana, 'Hint');
  expect(textOf(game.turn!.hand)).toContain('SNARKAS! 10');
  await game.play(() => '7');
  expect(textOf(game.turn!.hand)).not.toContain('SNARKAS! 10');
  expect(world.withButton(ana, 'Play it')).toBeUndefined();
  expect((await world.press(ana, 'Hint')).outcome).toMatchObject({ state: 'refused' });
});

test('an export has the pick, but not the one that a member asks for', async () => {
  const { world, ben, game } = await plainGame();
  await game.play(() => '7');
  const exported = (userId?: string): string => [...exportText(world.store, undefined, userId)].join('');
  expect(exported()).toMatch(/"menu":"plain".*"pick":"7"/);
  expect(exported(ben.id)).not.toContain('"pick"');
});

test('an import keeps a pick, and refuses one that is no card, not held, or leaves no choice', async () => {
  const { world, game } = await plainGame();
  await game.play(() => '7');
  const [file, copy] = [exportOf(world.store), newStore()];
  for (const pick of ['7x3 4 7', '5', '1', 'Z', ''])
    expect(() => importText(copy, file.replace('"pick":"7"', `"pick":"${pick}"`))).toThrow('its "pick"');
  importText(copy, file);
  expect(copy.games.find(game.id)?.pick).toBe('7');
});

test('whoever leaves after a pick has that card played for them', async () => {
  const world = await openWorld();
  const people = world.people('Ana', 'Ben', 'Cy');
  const game = await SnarkasGame.start(world, people, 'menu:plain');
  await game.rig(FLOP, ['10*', 'Z', '7', '1'], ['5', '5', '8', '2'], ['9', '9', 'J', 'A']);
  await game.play(() => '7');
  await world.run(people[0], '/snarkas leave');
  await world.advance(3000);
  await world.press(people[0], 'Yes, leave');
  await world.advance(MINUTE, () => game.plays.length > 0);
  expect(game.plays[0]).toMatchObject({ play: expect.stringMatching(/^7/), by: 'computer:normal' });
});
