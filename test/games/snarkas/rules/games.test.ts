import { deepStrictEqual } from 'node:assert';
import { describe, expect, test } from 'vitest';
import { fullDeck, USUAL_BOX } from '../../../../src/games/snarkas/rules/box.js';
import { sortCards } from '../../../../src/games/snarkas/rules/cards.js';
import { snarkas } from '../../../../src/games/snarkas/rules/game.js';
import { legalPlays } from '../../../../src/games/snarkas/rules/plays.js';
import { replaySteps } from '../../../../src/games/snarkas/rules/replay.js';
import type { RoundEntry } from '../../../../src/games/snarkas/rules/round.js';
import { range, sum } from '../../../../src/lib/lists.js';
import { seededRandom } from '../../../../src/lib/random.js';
import type { LogEntry } from '../../../../src/tables/rules.js';
import { SNARKAS_DEFAULTS } from '../../../support/defaults.js';
import { playOut, withHiddenCardsShuffled } from './positions.js';

const throughJson = <T>(value: T): T => JSON.parse(JSON.stringify(value));

describe.each([2, 3, 4].flatMap((seats) => [false, true].map((must_capture) => ({ seats, must_capture }))))(
  'random games of $seats, must_capture $must_capture',
  ({ seats, must_capture }) => {
    const games = range(5).map((seed) => playOut(seats, seed, { must_capture }));
    const states = games.flatMap((game) => game.states);

    test('end with one side ahead and past the goal', () => {
      for (const { end } of games) {
        const [first, second] = end.sides.toSorted((a, b) => b.total - a.total);
        expect(end.winners).toEqual(first!.seats);
        expect(first!.total).toBeGreaterThan(Math.max(49, second!.total));
        expect(end.turnNumber).toBe(48 * end.rounds.length);
        for (const { scores } of end.rounds) expect(sum(scores.map((score) => score.onCards))).toBe(13);
      }
    });

    test('never lose or duplicate a card', () => {
      for (const { hands, stock, flop, sides } of states) {
        const all = [...hands.flat(), ...stock, ...flop, ...sides.flatMap((side) => side.collected)];
        expect(sortCards(all).join()).toBe(fullDeck(USUAL_BOX).join());
      }
    });

    test('survive JSON after every action', () => {
      for (const state of states) deepStrictEqual(throughJson(state), state);
    });

    test('replay from their log', () => {
      for (const { log, end } of games)
        expect(snarkas.replay(end.options, seats, throughJson(log))).toEqual(end);
    });

    test('show nobody a hidden card', () => {
      const random = seededRandom(1);
      for (const state of games[0]!.states)
        for (const seat of [null, ...range(seats)])
          deepStrictEqual(
            snarkas.view(withHiddenCardsShuffled(state, seat, random), seat),
            snarkas.view(state, seat),
          );
    });
  },
);

test('when everybody lays what they can, the game still ends', () => {
  expect(playOut(2, 3, {}, (view) => legalPlays(view).at(-1)!).end.winners).toHaveLength(1);
});

describe('replay', () => {
  const { log, states } = playOut(2, 1, { goal: 50 });
  const round = log[0] as RoundEntry;
  const changed = (index: number, change: object): LogEntry[] =>
    log.with(index, { ...log[index]!, ...change });

  test('has a step for each entry, with the scored round before the next deal', () => {
    const steps = replaySteps(SNARKAS_DEFAULTS, 2, log);
    expect(steps).toHaveLength(log.length);
    expect(steps.slice(0, 48)).toEqual(states.slice(0, 48));
    expect(steps[48]).toMatchObject({ hands: [[], []], flop: [], rounds: [{}] });
    expect(steps[49]).toEqual(states[48]);
  });

  test('skips entries that it does not know', () => {
    const noisy = log.flatMap((entry) => [{ type: 'leave' }, entry]);
    expect(snarkas.replay(SNARKAS_DEFAULTS, 2, noisy)).toEqual(states.at(-1));
  });

  test.each<[string, LogEntry[]]>([
    ['has no round', []],
    ['Entry 1 of the Snarkas log is impossible: no cards have been dealt', log.slice(1)],
    ['the round before is not finished', [round, round]],
    ['is not a seat', changed(0, { dealer: 2 })],
    ["'s deal, not", changed(49, { dealer: round.dealer })],
    ['lists of cards', changed(0, { stock: null })],
    ['without a ZAP', changed(0, { flop: ['Z', '1', '1', '1'] })],
    ['do not make up the deck', changed(0, { stock: round.stock.slice(1) })],
    ["'s turn, not", changed(1, { seat: round.dealer })],
    ['can\'t play "9x1"', changed(1, { play: '9x1' })],
    ["can't play 7", changed(1, { play: 7 })],
    ['the game is over', [...log, round]],
  ])('refuses a log: %s', (message, broken) => {
    expect(() => snarkas.replay(SNARKAS_DEFAULTS, 2, broken)).toThrow(message);
  });
});
