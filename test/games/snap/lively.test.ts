import { expect, test } from 'vitest';
import { WAYS } from '../../../src/games/snap/views/ways.js';
import { MINUTE, SECOND } from '../../../src/lib/clock.js';
import { at, range, sum } from '../../../src/lib/lists.js';
import { seededRandom } from '../../../src/lib/random.js';
import { SNAP_DEFAULTS } from '../../support/defaults.js';
import { NAMES, Rig, type Setup } from './rig.js';

const LIVELY = at(WAYS, 0).options(SNAP_DEFAULTS);
const GAMES = 10;

/** A whole game. Each edit takes 200 ms, and people take 0.7 to 1.5 s over a match and overlook one in ten. */
function play(seats: number, people: number, seed: number, options: Setup = LIVELY) {
  const players = range(seats).map((seat) => (seat < people ? { name: at(NAMES, seat) } : ('easy' as const)));
  const rig = new Rig({ ...options, players, seed });
  const random = seededRandom(seed);
  const began = rig.clock.now();
  rig.line = { up: 100, down: 100, exact: true };
  rig.onFrame = ({ isFlip, view: { rightCalls } }) => {
    for (const seat of isFlip && rightCalls.length > 0 ? range(people) : [])
      if (random.int(10) > 0) rig.press(seat, 700 + random.int(800), { call: rightCalls[0], delay: 50 });
  };
  rig.until(() => rig.isOver);
  return {
    ms: rig.clock.now() - began,
    races: rig.entries('race').length,
    winners: rig.table.record.winners,
  };
}

function timeForARace(seats: number, people: number, options?: Setup): number {
  const games = range(GAMES).map((seed) => play(seats, people, seed, options));
  return sum(games.map(({ ms }) => ms)) / sum(games.map(({ races }) => races));
}

test.each([2, 3, 4, 5, 6])(
  'the lively game for %i has a race every 15 s, with people or computers',
  (seats) => {
    for (const people of [seats, 1]) expect(timeForARace(seats, people)).toBeLessThan(15 * SECOND);
  },
);

test('the same players wait twice as long in the usual game', () => {
  expect(timeForARace(2, 2, SNAP_DEFAULTS)).toBeGreaterThan(2 * timeForARace(2, 2));
});

test('a newcomer mostly wins it against the computer, in about three minutes', () => {
  const games = range(GAMES).map((seed) => play(2, 1, seed));
  expect(games.filter(({ winners }) => winners.includes(0)).length).toBeGreaterThan(GAMES / 2);
  expect(Math.max(...games.map(({ ms }) => ms))).toBeLessThan(3.25 * MINUTE);
});
