import { expect, test } from 'vitest';
import winningChances from '../../../src/features/coach/analysis/chances.js';
import { contrast } from '../../../src/features/coach/analysis/contrast.js';
import { gradeOf, type Judgement } from '../../../src/features/coach/analysis/grades.js';
import { judge } from '../../../src/features/coach/analysis/judge.js';
import { lessonsOf, turnAt, turnsOf } from '../../../src/features/coach/analysis/lessons.js';
import { formatPlay, parsePlay } from '../../../src/games/snarkas/rules/plays.js';
import { replaySteps } from '../../../src/games/snarkas/rules/replay.js';
import type { SnarkasState } from '../../../src/games/snarkas/rules/types.js';
import { sum } from '../../../src/lib/lists.js';
import { seededRandom } from '../../../src/lib/random.js';
import { early, inTurn, late } from '../../games/snarkas/computer/tables.js';
import { after, playOut, withHiddenCardsShuffled } from '../../games/snarkas/rules/positions.js';

function stepsOf(seats: number, seed: number): SnarkasState[] {
  const { log, end } = playOut(seats, seed);
  return replaySteps(end.options, seats, log);
}

const verdict = (state: SnarkasState, play: string): Judgement =>
  judge(inTurn(state), parsePlay(play, state.flop)!)!;

test.each([2, 3, 4])(
  'with %i seats, dealing the hidden cards anew changes no verdict of a round',
  (seats) => {
    const steps = stepsOf(seats, seats).slice(0, 49);
    const grades = turnsOf(steps).map(({ step, view, play }) => {
      const other = withHiddenCardsShuffled(steps[step]!, view.turn, seededRandom(step));
      const judgement = judge(view, play);
      expect(judge(turnAt(steps.with(step, other), step)!.view, play)).toEqual(judgement);
      if (judgement?.better) expect(contrast(view, play, judgement.better)).not.toEqual([]);
      return judgement && gradeOf(judgement);
    });
    expect(grades).toEqual(expect.arrayContaining(['best', 'mistake']));
  },
);

test('a missed SNARKAS is a blunder, and the play that the coach suggests is the best', () => {
  const state = early({ collected: ['2 2'], flop: '3 4', hands: ['7 9 9 8 A J', '5 5 6 6 8 8'] });
  const judgement = verdict(state, '9');
  expect([gradeOf(judgement), formatPlay(judgement.better!)]).toEqual(['blunder', '7x3 4']);
  expect(contrast(inTurn(state), parsePlay('9')!, judgement.better!)[0]).toMatchObject({
    reason: { type: 'snarkas' },
  });
  expect(verdict(state, '7x3 4')).toMatchObject({ cost: 0, better: null });
});

test('the risk that a reason names is what counting gives', () => {
  const state = early({ collected: ['2 2'], flop: '5 9', hands: ['9 A J 8 8 8', '3 3 4 4 6 6'] });
  // Three 5s among 42 unseen cards, of which the other player holds six.
  const worse = 1 - (36 * 35 * 34) / (42 * 41 * 40);
  expect(contrast(inTurn(state), parsePlay('9x9')!, parsePlay('8')!)).toEqual([
    { type: 'risk', cards: ['5'], worse: expect.closeTo(worse), better: 0 },
  ]);
});

test('a play that throws away a won game is decisive, however few gems it costs', () => {
  const setup = { flop: '1 9', hands: ['1', '8'], lastCollector: 1 };
  const [taken, laid] = ['1x1', '1'].map((play) =>
    after(late(setup), play, '8').rounds[0]!.scores.map(({ gems }) => gems),
  );
  const totals = [60 - taken![0]!, 59 - taken![1]!];
  expect(totals[0]! + laid![0]!).toBeLessThan(totals[1]! + laid![1]!);
  expect(verdict(late({ ...setup, totals }), '1')).toMatchObject({
    decisive: true,
    better: { taken: ['1'] },
  });
  expect(verdict(late({ ...setup, totals: [0, 0] }), '1').decisive).toBe(false);
});

test('a sound play that meets a SNARKAS is unlucky, and no mistake', () => {
  const start = early({ collected: ['5 5', '7 7'], flop: '', hands: ['9 9 9 1 2* 10*', '9 3 4 4 6 6'] });
  const steps = [start, after(start, '9'), after(start, '9', '9x9')];
  const turn = turnAt(steps, 0)!;
  const lessons = lessonsOf(steps, [turn], { chances: [], judgements: new Map([[0, verdict(start, '9')]]) });
  expect(lessons).toMatchObject({ mistakeCount: 0, unlucky: { step: 0, chance: expect.closeTo(6 / 42) } });
});

test.each([2, 3, 4])('with %i seats the chances add up, end on the winner, and never look ahead', (seats) => {
  const steps = stepsOf(seats, 1);
  const chances = winningChances(steps);
  const { sides, winners } = steps.at(-1)!;
  for (const bySide of chances) expect(sum(bySide)).toBeCloseTo(1);
  expect(chances.at(-1)).toEqual(sides.map(({ seats }) => Number(winners!.includes(seats[0]!))));
  expect(Math.max(...chances[0]!)).toBeLessThan(0.8);
  expect(winningChances(steps.slice(0, 30))).toEqual(chances.slice(0, 30));
});
