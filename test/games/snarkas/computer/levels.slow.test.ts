import { describe, expect, test } from 'vitest';
import { choosePlay } from '../../../../src/games/snarkas/computer/choose.js';
import { greedyPlay } from '../../../../src/games/snarkas/computer/easy.js';
import { GEM_RANKS } from '../../../../src/games/snarkas/rules/cards.js';
import { snarkas } from '../../../../src/games/snarkas/rules/game.js';
import { formatPlay } from '../../../../src/games/snarkas/rules/plays.js';
import { range } from '../../../../src/lib/lists.js';
import { seededRandom } from '../../../../src/lib/random.js';
import { LEVELS } from '../../../../src/tables/level.js';
import { randomBox } from '../rules/boxes.js';
import { attempt, layingRound, playOut, withHiddenCardsShuffled } from '../rules/positions.js';
import { playGame, type Player } from './match.js';
import { BRIEF, choice, early, inTurn, late, SEATINGS } from './tables.js';

describe.each(LEVELS)('%s', (level) => {
  const player: Player = (view, random) => choosePlay(view, level, random, BRIEF);

  // playOut throws at an illegal play.
  test.each(SEATINGS)('plays a game of $seats to its end, must_capture $must_capture', (seating) => {
    const { end } = playOut(seating.seats, 1, { must_capture: seating.must_capture }, player);
    expect(end.winners).toHaveLength(seating.seats === 4 ? 2 : 1);
  });

  test.each([2, 3, 4])('plays a game of %i to its end on an empty, a random and the fullest box', (seats) => {
    const fullest = Object.fromEntries(GEM_RANKS.map((rank) => [rank, [4, 5]]));
    for (const gems of [{}, randomBox(seededRandom(seats)), fullest])
      expect(playOut(seats, 1, { gems }, player).end.winners).toHaveLength(seats === 4 ? 2 : 1);
  });

  test.each([2, 3, 4])('chooses alike wherever the hidden cards lie, with %i seats', (seats) => {
    const random = seededRandom(seats);
    const round = playOut(seats, 2).states.slice(0, 48);
    const redealt = round.map((state) => withHiddenCardsShuffled(state, state.turn, random));
    expect(redealt.map(({ hands }) => hands)).not.toEqual(round.map(({ hands }) => hands));
    expect(redealt.map((state) => choice(state, level, BRIEF))).toEqual(
      round.map((state) => choice(state, level, BRIEF)),
    );
  });

  test.each([2, 3, 4])('finds a legal play on every Flop up to 48 cards, with %i seats', (seats) => {
    for (const state of layingRound(seats))
      expect(attempt(state, choice(state, level, BRIEF))).not.toHaveProperty('refused');
  });

  test('refuses the view of a spectator, or of a seat that is not in turn', () => {
    const state = early({ hands: ['3 4', '5 6'], flop: '' });
    for (const seat of [null, 1])
      expect(() => choosePlay(snarkas.view(state, seat), level, seededRandom(1))).toThrow('seat in turn');
  });
});

test.each([
  ['a SNARKAS counts 10', '7 Z', '1 1 1 2* 2', '7x1 1 1 2 2*'],
  ['gems come before cards', '8 10', '3 5 8 10*', '10x10*'],
  ['then the most cards', '8 9', '3 5 8 9', '8x3 5 8'],
  ['else its lowest card without gems', '1 2* 6 4 A', '9', '4'],
  ['a robot before a card with gems', '1 J', '9', 'J'],
  ['the lowest if all have gems', '10* 1', '9', '1'],
])('greedy: %s', (_, hand, flop, play) => {
  expect(formatPlay(greedyPlay(inTurn(early({ hands: [hand, ''], flop }))))).toBe(play);
});

test('easy takes the most gems, but slips about one time in seven', () => {
  const state = early({ hands: ['8 10', '6 6'], flop: '3 5 10*' });
  const plays = range(400).map((seed) => choice(state, 'easy', undefined, seed));
  expect(new Set(plays)).toEqual(new Set(['10x10*', '8x3 5']));
  expect(plays.filter((play) => play === '8x3 5').length / 400).toBeCloseTo(0.15, 1);
});

describe.each(['normal', 'hard'] as const)('%s', (level) => {
  test('takes a SNARKAS', () => {
    expect(choice(early({ hands: ['1 5 7 9 A Z', '2 2 6 6 8 8'], flop: '1 2* 3 1' }), level)).toBe(
      '7x1 1 2* 3',
    );
  });

  test('passes up a capture that would leave a SNARKAS', () => {
    const state = early({ hands: ['8 9 9 10 A J', '2 2 6 6 7 7'], flop: '4 8', collected: ['', '3 3'] });
    expect(formatPlay(greedyPlay(inTurn(state)))).toBe('8x8');
    expect(choice(state, level)).not.toBe('8x8');
  });

  test('counts cards: on an empty Flop it lays the one that nobody can match', () => {
    const state = late({ hands: ['5 8', '5 9'], flop: '', lastCollector: 1 });
    expect(choice(state, level)).toBe('8');
  });
});

describe('hard, in the last deal', () => {
  test('keeps its ZAP for the last capture', () => {
    expect(choice(late({ hands: ['9 Z', '1 10*'], flop: '4 8', lastCollector: 1 }), 'hard')).toBe('9');
  });
});

test('normal beats greedy, and hard beats greedy too', () => {
  const wins = (level: 'normal' | 'hard', games: number) =>
    range(games).filter((seed) => {
      const player: Player = (view, random) => choosePlay(view, level, random, BRIEF);
      return playGame([player, greedyPlay], seed).winners?.includes(0);
    }).length;
  expect(wins('normal', 60)).toBeGreaterThan(45);
  expect(wins('hard', 8)).toBeGreaterThan(6);
});
