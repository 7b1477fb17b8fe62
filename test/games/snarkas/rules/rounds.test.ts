import { describe, expect, test } from 'vitest';
import { sortCards } from '../../../../src/games/snarkas/rules/cards.js';
import { snarkas } from '../../../../src/games/snarkas/rules/game.js';
import type { RoundEntry } from '../../../../src/games/snarkas/rules/round.js';
import { range } from '../../../../src/lib/lists.js';
import { seededRandom } from '../../../../src/lib/random.js';
import { SNARKAS_DEFAULTS } from '../../../support/defaults.js';
import { after, attempt, position, type Position } from './positions.js';

describe('the deal', () => {
  test.each([
    [2, 6, [[0], [1]]],
    [3, 4, [[0], [1], [2]]],
    [
      4,
      6,
      [
        [0, 2],
        [1, 3],
      ],
    ],
  ])('%i players get %i cards, one at a time from the left of the dealer', (seats, size, sides) => {
    const { state, entries } = snarkas.start(SNARKAS_DEFAULTS, seats, seededRandom(5));
    const round = entries[0] as RoundEntry;
    expect(Object.keys(round)).toEqual(['type', 'dealer', 'flop', 'stock']);
    expect(state.turn).toBe((round.dealer + 1) % seats);
    for (const place of range(seats)) {
      const dealt = range(size).map((card) => round.stock[card * seats + place]!);
      expect(state.hands[(state.turn + place) % seats]).toEqual(sortCards(dealt));
    }
    expect(state.stock).toEqual(round.stock.slice(seats * size));
    expect(state.sides.map((side) => side.seats)).toEqual(sides);
  });

  test('anybody may deal first, and no ZAP opens on the Flop', () => {
    const states = range(200).map((seed) => snarkas.start(SNARKAS_DEFAULTS, 3, seededRandom(seed)).state);
    expect(new Set(states.map((state) => state.dealer))).toEqual(new Set([0, 1, 2]));
    expect(states.filter(({ flop }) => flop.length !== 4 || flop.includes('Z'))).toEqual([]);
  });

  test.each([1, 5, 2.5])('%d players are refused', (seats) => {
    expect(() => snarkas.start(SNARKAS_DEFAULTS, seats, seededRandom(1))).toThrow('2 to 4 players');
  });

  test('empty hands are filled, and the Flop is not', () => {
    const state = after(
      position({ hands: ['4', '4'], flop: '', stock: '1 2 1 2 1 2 3 5 3 5 3 5' }),
      '4',
      '4x4',
    );
    expect(state).toMatchObject({ flop: [], stock: [], turn: 0, rounds: [] });
    expect(state.hands.map((hand) => hand.join(' '))).toEqual(['1 1 1 3 3 3', '2 2 2 5 5 5']);
  });
});

describe('a play', () => {
  const table = position({ hands: ['7 9 Z', '1 2 3'], flop: '3 4 7' });

  test.each(['8', '7x7', '7x3 4', '9x3 4', '7x3 4 7 7', 'Zx3', '7x', 'nonsense'])('%s is illegal', (play) => {
    expect(attempt(table, play)).toEqual({ refused: 'illegal-play' });
  });

  test('is refused out of turn, after the end, and as a lay under must_capture', () => {
    expect(attempt(table, '1', 1)).toEqual({ refused: 'not-your-turn' });
    expect(attempt(table, '1', 9)).toEqual({ refused: 'not-your-turn' });
    expect(attempt({ ...table, winners: [1] }, '7')).toEqual({ refused: 'game-over' });
    expect(attempt({ ...table, options: { ...table.options, must_capture: true } }, '7')).toEqual({
      refused: 'illegal-play',
    });
  });

  test('of Z needs a ZAP in the hand', () => {
    expect(attempt(after(table, '9'), 'Z')).toEqual({ refused: 'illegal-play' });
  });

  test.each(['Z', 'Zx3 4 7', 'Zx7 4 3'])('of %s is logged in full and is no SNARKAS', (play) => {
    expect(attempt(table, play)).toMatchObject({
      entries: [{ type: 'play', seat: 0, play: 'Zx3 4 7', by: 'ana', at: 1 }],
      state: { flop: [], sides: [{ snarkasCount: 0 }, {}] },
    });
  });

  test('of a ZAP on an empty Flop stays there and blocks a SNARKAS', () => {
    const state = after(position({ hands: ['5 8 Z', '5 6 Z'], flop: '' }), 'Z', '5', '5x5');
    expect(state).toMatchObject({ flop: ['Z'], sides: [{ snarkasCount: 0 }, {}] });
    expect(after(state, 'Z').sides[1]!.collected).toEqual(['Z', 'Z']);
  });

  test('collects for the team', () => {
    const state = after(position({ hands: ['3 9', '4 9', '7 9', '8 9'], flop: '' }), '3', '4', '7x3 4');
    expect(state.sides[0]).toMatchObject({ collected: ['7', '3', '4'], snarkasCount: 1 });
  });
});

describe('the end of a round', () => {
  test.each<[string, Position, string[], number[]]>([
    [
      'leftovers go to the last collector, as no SNARKAS',
      { hands: ['5', '1'], flop: '5 10*' },
      ['5x5', '1'],
      [7, 0],
    ],
    ['a SNARKAS counts on the last play', { hands: ['3', '7'], flop: '4' }, ['3', '7x3 4'], [0, 13]],
    ['a tie for most cards pays nobody', { hands: ['5', 'Z'], flop: '5 6' }, ['5x5', 'Z'], [0, 1]],
    [
      'all four Asters or Jolts pay 4',
      { hands: ['A', '6'], flop: 'A J', collected: ['A A', 'J J J 3 3 3 3'] },
      ['AxA', '6'],
      [4, 3],
    ],
    [
      'leftovers complete a squad',
      { hands: ['3', '6'], flop: 'J', collected: ['', 'J J J'], lastCollector: 1 },
      ['3', '6'],
      [0, 7],
    ],
    [
      'of three, two tied for most get nothing',
      { hands: ['3', '4', 'Z'], flop: '3 4 9', collected: ['8', '8', ''] },
      ['3x3', '4x4', 'Z'],
      [0, 0, 1],
    ],
  ])('%s', (_, setup, plays, gems) => {
    const [round] = after(position(setup), ...plays).rounds;
    expect(round!.scores.map((score) => score.gems)).toEqual(gems);
  });

  test('is itemised, and the next is dealt at once by the next dealer', () => {
    const table = after(
      position({ hands: ['2*', '9'], flop: '2', collected: ['A A A A', '1'], totals: [5, 6] }),
      '2*x2',
    );
    const step = attempt(table, '9');
    expect(step).toMatchObject({
      entries: [{ type: 'play' }, { type: 'round', dealer: 0 }],
      state: { turn: 1, plays: [], lastCollector: null, sides: [{ total: 24, collected: [] }, { total: 7 }] },
    });
    expect(after(table, '9').rounds[0]).toMatchObject({
      leftovers: { seat: 0, cards: ['9'] },
      lastPlay: { seat: 1, card: '9' },
      scores: [
        {
          cardCount: 7,
          snarkasCount: 1,
          onCards: 2,
          snarkases: 10,
          mostCards: 3,
          asters: 4,
          jolts: 0,
          gems: 19,
          total: 24,
        },
        { cardCount: 1, gems: 1, total: 7 },
      ],
    });
  });

  // Side 0 scores 3 in this round, and side 1 nothing.
  test.each([
    [[46, 0], 50, null],
    [[47, 0], 50, [0]],
    [[47, 0], 75, null],
    [[50, 60], 50, [1]],
    [[52, 55], 50, null],
  ])('from %j to %i, the winners are %j', (totals, goal, winners) => {
    const state = after(position({ hands: ['5', '6'], flop: '5 9', totals, options: { goal } }), '5x5', '6');
    expect(snarkas.winners(state)).toEqual(winners);
    expect(state.hands[0]).toHaveLength(winners ? 0 : 6);
  });

  test('both partners win', () => {
    const table = position({ hands: ['3', '5', '6', '7'], flop: '5', totals: [0, 49] });
    expect(after(table, '3', '5x5', '6', '7').winners).toEqual([1, 3]);
  });
});
