// The search has its own, packed copy of the rules. These tests hold it to the real ones.
import { describe, expect, test } from 'vitest';
import { timedBudget } from '../../../../src/games/snarkas/computer/budget.js';
import { sampleDeals } from '../../../../src/games/snarkas/computer/deals.js';
import { Endgame } from '../../../../src/games/snarkas/computer/endgame.js';
import { describe as describeTo } from '../../../../src/games/snarkas/computer/features.js';
import { clearers, moveOf, movesOf } from '../../../../src/games/snarkas/computer/moves.js';
import { Inputs, INPUTS } from '../../../../src/games/snarkas/computer/network.js';
import { outlookOf } from '../../../../src/games/snarkas/computer/outlook.js';
import { handOf, kindOf, kindsIn } from '../../../../src/games/snarkas/computer/packed.js';
import {
  advance,
  cardsHeld,
  finalScores,
  leadOf,
  positionOf,
} from '../../../../src/games/snarkas/computer/position.js';
import { NO_READ, readsOf, type Read } from '../../../../src/games/snarkas/computer/reading.js';
import { cardsOf, USUAL_BOX } from '../../../../src/games/snarkas/rules/box.js';
import type { Card } from '../../../../src/games/snarkas/rules/cards.js';
import { formatPlay, isSnarkas, legalPlays, parsePlay } from '../../../../src/games/snarkas/rules/plays.js';
import { handsAreEmpty, makePlay, sideOf } from '../../../../src/games/snarkas/rules/round.js';
import type { SnarkasState } from '../../../../src/games/snarkas/rules/types.js';
import { range } from '../../../../src/lib/lists.js';
import { seededRandom } from '../../../../src/lib/random.js';
import { randomBox } from '../rules/boxes.js';
import { after, attempt, playOut } from '../rules/positions.js';
import { choice, early, inTurn, late, SEATINGS } from './tables.js';

/** The lead of `side` when everybody plays perfectly, by plain minimax over the real rules. */
function perfectLead(state: SnarkasState, side: number): number {
  if (handsAreEmpty(state)) return leadOf(gemsOfLastRound(state), side);
  const leads = legalPlays(inTurn(state)).map((play) => perfectLead(makePlay(state, play), side));
  return sideOf(state.turn, state.hands.length) === side ? Math.max(...leads) : Math.min(...leads);
}

function gemsOfLastRound({ rounds }: SnarkasState): number[] {
  return rounds.at(-1)!.scores.map(({ gems }) => gems);
}

/** The first round of a random game, `playsLeft` from its end. No lead in it decides the game. */
function nearEnd(seats: number, seed: number, playsLeft: number, options = {}): SnarkasState {
  const state = playOut(seats, seed, options).states[48 - playsLeft]!;
  return { ...state, options: { ...state.options, goal: 1000 } };
}

const TABLES = SEATINGS.flatMap((seating, index) => [
  { ...seating, box: 'the usual', gems: USUAL_BOX },
  { ...seating, box: 'a random', gems: randomBox(seededRandom(index)) },
]);

describe.each(TABLES)(
  'with $seats seats, must_capture $must_capture, $box box',
  ({ seats, must_capture, gems }) => {
    const { states } = playOut(seats, 4, { must_capture, gems });
    const kinds = cardsOf(gems);

    test('the moves are the legal plays, less those that take a plain card in place of its twin with gems', () => {
      for (const view of states.slice(0, -1).map(inTurn)) {
        const position = positionOf(view);
        const plays = legalPlays(view);
        const texts = plays.map(formatPlay);
        const sensible = plays.filter(({ card, taken }) =>
          taken.every(
            (it, place) => !texts.includes(formatPlay({ card, taken: taken.with(place, `${it}*` as Card) })),
          ),
        );
        expect(new Set(movesOf(position, kindsIn(handOf(view.hand)), must_capture))).toEqual(
          new Set(sensible.map((play) => moveOf(position, play))),
        );
      }
    });

    test('positions, hand sizes and scores follow the real round', () => {
      let position = positionOf(inTurn(states[0]!));
      for (const [index, state] of states.slice(0, 48).entries()) {
        expect(position).toEqual(positionOf(inTurn(state)));
        expect(range(seats).map((seat) => cardsHeld(position, seat))).toEqual(inTurn(state).handSizes);
        const next = states[index + 1]!;
        position = advance(position, moveOf(position, next.rounds[0]?.lastPlay ?? next.plays.at(-1)!));
      }
      expect(finalScores(position)).toEqual(gemsOfLastRound(states[48]!));
    });

    test('the cards said to clear a Flop are those that do', () => {
      for (const { flop, options, ...state } of states) {
        const clearing = clearers(positionOf(inTurn({ ...state, flop, options })));
        const plays = legalPlays({ hand: kinds, flop, options }).filter((play) => isSnarkas(play, flop));
        expect(kinds.filter((card) => clearing & (1 << kindOf(card)))).toEqual(
          kinds.filter((card) => plays.some((play) => play.card === card)),
        );
      }
    });

    test('the network has room for every input', () => {
      const view = inTurn(states[5]!);
      const [position, hand, inputs] = [positionOf(view), handOf(view.hand), new Inputs()];
      describeTo(inputs, position, hand, outlookOf(position, view.turn, hand, readsOf(view)));
      expect(inputs.width).toBeLessThanOrEqual(INPUTS);
    });

    test('the endgame agrees with plain minimax', () => {
      for (const seed of range(4)) {
        const state = nearEnd(seats, seed, 6, { must_capture, gems });
        const position = positionOf(inTurn(state));
        const stakes = { goal: 1000, totals: state.sides.map(() => 0) };
        const endgame = new Endgame(position, stakes, Infinity, () => false);
        for (const play of legalPlays(inTurn(state)))
          expect(endgame.worthOf(moveOf(position, play), state.hands.map(handOf))).toBe(
            perfectLead(makePlay(state, play), sideOf(state.turn, seats)),
          );
      }
    });
  },
);

test.each(range(8))('with two seats, hard plays the last deal perfectly (game %i)', (seed) => {
  const state = nearEnd(2, seed, 7 - (seed % 2), seed < 4 ? {} : { gems: randomBox(seededRandom(seed)) });
  const play = parsePlay(choice(state, 'hard'), state.flop)!;
  expect(perfectLead(makePlay(state, play), state.turn)).toBe(perfectLead(state, state.turn));
});

test('a player who passed up a SNARKAS is seldom dealt the card that makes it', () => {
  const table = early({ hands: ['3 6 8 9 9 10', '4 4 8 10 A J'], flop: '1 2 5 7' });
  const view = inTurn(after(table, '9x2 7', 'A'));
  const shareWithSix = (reads: readonly Read[]) =>
    sampleDeals(positionOf(view), handOf(view.hand), reads, 1000, seededRandom(1)).filter(
      ({ hands }) => kindsIn(hands[1]!) & (1 << kindOf('6')),
    ).length / 1000;
  // Five of the 41 unseen cards, three of which are 6s.
  expect(shareWithSix([NO_READ, NO_READ])).toBeCloseTo(1 - (36 * 35 * 34) / (41 * 40 * 39), 1);
  expect(shareWithSix(readsOf(view))).toBeLessThan(0.1);
});

describe('the budget', () => {
  test.each([
    [1, 200],
    [0.25, 50],
  ])('at effort %d is %i ms', (effort, ms) => {
    let now = 1000;
    const budget = timedBudget(effort, () => now);
    now += ms;
    expect(budget.outOfTime()).toBe(false);
    now++;
    expect(budget.outOfTime()).toBe(true);
  });

  const clockChecks = (state: SnarkasState, effort: number, allowed: number): number => {
    let checks = 0;
    const play = choice(state, 'hard', { effort, outOfTime: () => ++checks > allowed });
    expect(attempt(state, play)).not.toHaveProperty('refused');
    return checks;
  };

  test.each([
    ['in the search', early({ hands: ['3 4 6 8 9 J', '4 4 8 10 A J'], flop: '7 10 A A' })],
    ['in the endgame', late({ hands: ['1 3 4 6 8 9', '2 3 5 7 9 10'], flop: '2 4 5 6 7 8' })],
  ])('%s, less effort is less work, and the end of time ends the work', (_, state) => {
    const full = clockChecks(state, 1, Infinity);
    expect(full).toBeGreaterThan(100);
    expect(clockChecks(state, 0.01, Infinity)).toBeLessThan(full / 4);
    expect(clockChecks(state, 1, 20)).toBeLessThan(30);
    expect(clockChecks(state, 0, 0)).toBeLessThan(5);
  });
});
