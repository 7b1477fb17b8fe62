import { describe, expect, test } from 'vitest';
import {
  formatPlay,
  gemsOf,
  groupsOf,
  isSnarkas,
  legalPlays,
  parsePlay,
} from '../../../../src/games/snarkas/rules/plays.js';
import { SNARKAS_DEFAULTS } from '../../../support/defaults.js';
import { cards } from './positions.js';

describe('notation', () => {
  test.each(['7', '2*', 'Z', '7x3 4', '10*x3 7 10', 'AxA A', 'Zx2 9 J'])(
    '%s is read and written alike',
    (text) => {
      expect(formatPlay(parsePlay(text)!)).toBe(text);
    },
  );

  test('the taken cards are sorted', () => {
    expect(parsePlay('10x10 2* 8')).toEqual({ card: '10', taken: ['2*', '8', '10'] });
  });

  test.each(['', 'x', '7x', 'x7', '11', 'A*', 'a', ' 7', '7x3  4', '7x3x4', '7x3 Q', 'constructor'])(
    '%j is no play',
    (text) => {
      expect(parsePlay(text)).toBeNull();
    },
  );
});

describe('legalPlays', () => {
  test.each([
    ['1 7 10 Z', '3 4 7 10* A', false, 'Zx3 4 7 10* A, 10x3 7 10*, 7x3 4 7, 1, 7, 10'],
    ['1 7 10 Z', '3 4 7 10* A', true, 'Zx3 4 7 10* A, 10x3 7 10*, 7x3 4 7, 1'],
    ['7 Z', '3 4', false, '7x3 4, Zx3 4, 7'],
    ['5 5 Z Z', '', true, '5, Z'],
    ['2 2*', '2 9', false, '2*x2, 2x2, 2, 2*'],
    ['7', '2 2* 5', true, '7x2* 5, 7x2 5'],
    ['A J', 'A Z', true, 'AxA, J'],
    ['', '4', false, ''],
  ])('hand [%s] on [%s], must_capture %s', (hand, flop, must_capture, expected) => {
    const plays = legalPlays({
      hand: cards(hand),
      flop: cards(flop),
      options: { ...SNARKAS_DEFAULTS, must_capture },
    });
    expect(plays.map(formatPlay).join(', ')).toBe(expected);
  });
});

test.each([
  ['1', '', false, 0],
  ['10*', '4', false, 0],
  ['7x3 4', '3 4', true, 10],
  ['10*x1 9', '1 9', true, 14],
  ['JxJ', 'J', true, 10],
  ['3x1 2*', '1 2* 8', false, 3],
  ['5x5', '5 Z', false, 0],
  ['Zx1 Z', '1 Z', false, 3],
])('%s on [%s]: SNARKAS %s, %i gems', (text, flop, snarkas, gems) => {
  const play = parsePlay(text)!;
  expect([isSnarkas(play, cards(flop)), gemsOf(play, { flop: cards(flop), options: {} })]).toEqual([
    snarkas,
    gems,
  ]);
});

test.each([
  ['10x3 7 10*', '3+7, 10*'],
  ['4x1 1 1 1 2* 3 3', '1+3, 1+3, 1+1+2*'],
  ['AxA A', 'A, A'],
  ['Zx2 9 J', '2, 9, J'],
  ['7', ''],
])('%s takes the groups %s', (text, groups) => {
  expect(
    groupsOf(parsePlay(text)!)
      .map((group) => group.join('+'))
      .join(', '),
  ).toBe(groups);
});
