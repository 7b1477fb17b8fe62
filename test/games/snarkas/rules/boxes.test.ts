import { expect, test } from 'vitest';
import { fullDeck, USUAL_BOX } from '../../../../src/games/snarkas/rules/box.js';
import { captures } from '../../../../src/games/snarkas/rules/captures.js';
import { isZap, sortCards, without } from '../../../../src/games/snarkas/rules/cards.js';
import { snarkas } from '../../../../src/games/snarkas/rules/game.js';
import { formatPlay, parsePlay } from '../../../../src/games/snarkas/rules/plays.js';
import { dealtFrom, EXAMPLES } from '../../../../src/games/snarkas/views/examples.js';
import { menuValueOf } from '../../../../src/games/snarkas/views/play-menu.js';
import { range, sum } from '../../../../src/lib/lists.js';
import { seededRandom } from '../../../../src/lib/random.js';
import { recount } from '../../../support/recount.js';
import { FULLEST_BOX, MOTLEY_BOX, randomBox } from './boxes.js';
import { playOut } from './positions.js';

const BOXES = [{}, FULLEST_BOX, MOTLEY_BOX, ...range(27).map((seed) => randomBox(seededRandom(seed)))];

test('the usual box is the one that every stored game without gems was dealt from', () => {
  expect(USUAL_BOX).toEqual({ '1': [4, 1], '2': [1, 2], '10': [1, 3], Z: [4, 1] });
});

test('on any box, random games keep their cards, replay, and score as a recount does', () => {
  for (const [seed, gems] of BOXES.entries()) {
    const seats = 2 + (seed % 3);
    const { log, end } = playOut(seats, seed, { gems, must_capture: seed % 2 === 0 });
    const counted = recount(log, seats, gems);
    expect(end.rounds.map(({ scores }) => scores.map((it) => it.gems))).toEqual(counted);
    expect(end.sides.map(({ total }) => total)).toEqual(
      end.sides.map((_, side) => sum(counted.map((it) => it[side]!))),
    );
    expect(sortCards([...end.flop, ...end.sides.flatMap((it) => it.collected)])).toEqual(fullDeck(gems));
    expect(snarkas.replay(end.options, seats, log)).toEqual(end);
  }
});

test('the examples in the rules can be dealt from any box, and list exactly its choices', () => {
  for (const box of BOXES)
    for (const { flop, card, choices } of Object.values(EXAMPLES).map((it) => dealtFrom(box, it))) {
      expect(without(fullDeck(box), [card, ...flop])).toHaveLength(51 - flop.length);
      expect(choices.toSorted()).toEqual(captures(flop, card).toSorted());
    }
});

test('a capture whose notation is too long for a menu has a value that reads the same', () => {
  const flop = without(fullDeck(FULLEST_BOX), ['10*']).filter((card) => !isZap(card));
  const [taken] = captures(flop, '10*');
  const play = { card: '10*', taken: taken! } as const;
  expect(formatPlay(play).length).toBeGreaterThan(100);
  expect(menuValueOf(play).length).toBeLessThanOrEqual(100);
  expect(parsePlay(menuValueOf(play))).toEqual(play);
});
