import { expect, test } from 'vitest';
import { snarkas } from '../../../../src/games/snarkas/rules/game.js';
import { momentsOf, totalsAt } from '../../../../src/games/snarkas/rules/moments.js';
import { formatPlay, legalPlays } from '../../../../src/games/snarkas/rules/plays.js';
import { contestsIn, isLastRound, leaderOf, totalsOf } from '../../../../src/games/snarkas/rules/race.js';
import { handsAreEmpty } from '../../../../src/games/snarkas/rules/round.js';
import { playInRound } from '../../../../src/games/snarkas/rules/single-round.js';
import type { SnarkasState } from '../../../../src/games/snarkas/rules/types.js';
import { range } from '../../../../src/lib/lists.js';
import { seededRandom } from '../../../../src/lib/random.js';
import { SNARKAS_DEFAULTS } from '../../../support/defaults.js';
import { randomBox } from './boxes.js';
import { position } from './positions.js';

const hands = ['3', '4'];
const plain = (count: number): string => '5 '.repeat(count);

test.each([
  [['1 Z', '10*'], [12, 3], 'mostCards asters jolts'],
  [['A A A', 'J'], [10, 0], 'mostCards asters jolts'],
  [['A A A A', 'J'], [14, 0], 'mostCards jolts'],
  [['A J', 'A'], [10, 0], 'mostCards jolts'],
  [[plain(26), ''], [10, 0], 'mostCards asters jolts'],
  [[plain(27), ''], [13, 0], 'asters jolts'],
  [[plain(21), plain(12), plain(11)], [13, 0, 0], 'asters jolts'],
  [[plain(21), plain(12), plain(10)], [10, 0, 0], 'mostCards asters jolts'],
])('with %j collected, the totals are %j and %s are at stake', (collected, totals, open) => {
  const state = position({ hands: collected.map(() => '3'), flop: '', collected, totals: [10] });
  const stakes = contestsIn(state.sides).flatMap(({ prize, isOpen }) => (isOpen ? prize : []));
  expect([totalsOf(state), stakes.join(' ')]).toEqual([totals, open]);
});

test.each([
  [[49, 0], ['', ''], false],
  [[49, 0], ['1', ''], true],
  [[43, 42], ['', ''], false],
  // The cards carry 13 gems, and twelve would leave both on 49.
  [[43, 43], ['', ''], true],
])('from %j, with %j collected, is it the last round? %s', (totals, collected, isLast) => {
  expect(isLastRound(position({ hands, flop: '', totals, collected }))).toBe(isLast);
});

test.each(range(24))('nothing that is said during a round contradicts its score (game %i)', (seed) => {
  const random = seededRandom(seed);
  const options = { ...SNARKAS_DEFAULTS, ...(seed % 2 && { gems: randomBox(random) }) };
  let state = snarkas.start(options, 2 + (seed % 3), random).state;
  for (let round: SnarkasState[] = []; !state.winners;) {
    round.push(state);
    const plays = legalPlays(snarkas.view(state, state.turn));
    const play = formatPlay(plays[random.int(2) && random.int(plays.length)]!);
    const action = { seat: state.turn, play, by: '1', at: 0 };
    const { state: end } = playInRound(state, action) as { state: SnarkasState };
    state = (snarkas.apply(state, action, random) as { state: SnarkasState }).state;
    if (!handsAreEmpty(end)) continue;

    const { scores } = end.rounds.at(-1)!;
    const final = scores.map(({ total }) => total);
    const played = { index: end.rounds.length - 1, plays: end.plays };
    round.forEach((before, count) => {
      const [totals, next] = [totalsOf(before), totalsOf(round[count + 1] ?? end)];
      expect(totalsAt(state, played, count)).toEqual(totals);
      expect(totals.filter((total, side) => total > next[side]!)).toEqual([]);
      if (isLastRound(before)) expect(Math.max(...final)).toBeGreaterThanOrEqual(options.goal);
      for (const { prize, gems, winner } of contestsIn(before.sides).filter((it) => !it.isOpen))
        expect(scores.map((score) => score[prize])).toEqual(
          final.map((_, side) => (side === winner ? gems : 0)),
        );
      const lead = momentsOf(state, played, count).find(({ type }) => type === 'lead');
      const overtook = leaderOf(next) !== leaderOf(totals) && next.filter(Boolean).length > 1;
      expect(lead?.side ?? null).toBe(overtook ? leaderOf(next) : null);
    });
    round = [];
  }
});
