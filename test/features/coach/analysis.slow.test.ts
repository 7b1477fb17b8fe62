import { expect, test } from 'vitest';
import winningChances from '../../../src/features/coach/analysis/chances.js';
import { contrastOf, gradeOf, type Judgement } from '../../../src/features/coach/analysis/grades.js';
import { judge } from '../../../src/features/coach/analysis/judge.js';
import { lessonsOf, turnAt, turnsOf } from '../../../src/features/coach/analysis/lessons.js';
import { retryMessage } from '../../../src/features/coach/retry-view.js';
import { explain } from '../../../src/games/snarkas/computer/advice/explain.js';
import { solvedLook } from '../../../src/games/snarkas/computer/advice/looks.js';
import { formatPlay, legalPlays, parsePlay } from '../../../src/games/snarkas/rules/plays.js';
import { replaySteps } from '../../../src/games/snarkas/rules/replay.js';
import type { SnarkasState } from '../../../src/games/snarkas/rules/types.js';
import { sum } from '../../../src/lib/lists.js';
import { seededRandom } from '../../../src/lib/random.js';
import { early, inTurn, late } from '../../games/snarkas/computer/tables.js';
import { after, playOut, withHiddenCardsShuffled } from '../../games/snarkas/rules/positions.js';
import { READER } from '../../support/english.js';

function stepsOf(seats: number, seed: number): SnarkasState[] {
  const { log, end } = playOut(seats, seed);
  return replaySteps(end.options, seats, log);
}

const verdict = (state: SnarkasState, play: string): Judgement =>
  judge(inTurn(state), parsePlay(play, state.flop)!)!;

const factsOf = (state: SnarkasState, play: string) =>
  explain(inTurn(state), contrastOf(parsePlay(play, state.flop)!, verdict(state, play))!).facts;

test.each([2, 3, 4])(
  'with %i seats, dealing the hidden cards anew changes no verdict of a round',
  (seats) => {
    const steps = stepsOf(seats, seats).slice(0, 49);
    const grades = turnsOf(steps).map(({ step, view, play }) => {
      const other = withHiddenCardsShuffled(steps[step]!, view.turn, seededRandom(step));
      const judgement = judge(view, play);
      expect(judge(turnAt(steps.with(step, other), step)!.view, play)).toEqual(judgement);
      return judgement && gradeOf(judgement);
    });
    expect(grades).toEqual(expect.arrayContaining(['best', 'mistake']));
  },
);

test('a missed SNARKAS is a blunder, and the play that the coach suggests is the best', () => {
  const state = early({ collected: ['2 2'], flop: '3 4', hands: ['7 9 9 8 A J', '5 5 6 6 8 8'] });
  const judgement = verdict(state, '9');
  expect([gradeOf(judgement), formatPlay(judgement.better!)]).toEqual(['blunder', '7x3 4']);
  expect(factsOf(state, '9')).toMatchObject([{ type: 'wins', by: 'snarkas', better: 10, worse: 0 }]);
  expect(verdict(state, '7x3 4')).toMatchObject({ cost: 0, better: null });
});

test('the risk that a reason names is what counting gives', () => {
  const state = early({ collected: ['2 2'], flop: '5 9', hands: ['9 A J 8 8 8', '3 3 4 4 6 6'] });
  // Three 5s among 42 unseen cards, of which the other player holds six.
  const worse = 1 - (36 * 35 * 34) / (42 * 41 * 40);
  expect(factsOf(state, '9x9')).toMatchObject([
    { type: 'risk', ranks: ['5'], gems: 10, worse: expect.closeTo(worse), better: 0 },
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

test('putting off a hopeless loss is not decisive', () => {
  const setup = { flop: '1 9', hands: ['1', '8'], lastCollector: 1 };
  const theirs = after(late(setup), '1', '8').rounds[0]!.scores[1]!.gems;
  const state = late({ ...setup, totals: [0, 50 - theirs] });
  expect(['1', '1x1'].map((play) => after(state, play, '8').winners)).toEqual([[1], null]);
  expect(verdict(state, '1').decisive).toBe(false);
});

test.each([
  [0.7, 0.1, [true, false]],
  [0.02, 0, [false, false]],
])('a game hung on a decisive play only if the chart agrees: from %d to %d', (before, later, hung) => {
  const turn = turnAt(stepsOf(2, 1), 0)!;
  const side = turn.view.turn;
  const judged = (cost: number, decisive: boolean) => ({
    ...turn,
    judgement: { cost, decisive, better: turn.play, obvious: null },
  });
  const chances = [before, later].map((chance) => [1 - chance, 1 - chance].with(side, chance));
  const { mistakes } = lessonsOf([], [judged(9, false), judged(3, true)], chances);
  expect(mistakes.map((it) => it.hung)).toEqual(hung);
  expect(mistakes[0]!.judgement.cost).toBe(hung[0] ? 3 : 9);
});

test.each([
  [50, 5],
  [0, 7],
])(
  'with a goal of %i, the mistake that mattered most cost %i: 5 in an open game, or 7 in a lost one',
  (goal, cost) => {
    const moments = turnsOf(stepsOf(2, 1))
      .slice(0, 2)
      .map(({ view, ...turn }, index) => ({
        ...turn,
        view: { ...view, options: { ...view.options, goal } },
        judgement: { cost: index ? 7 : 5, decisive: false, better: turn.play, obvious: null },
      }));
    const { mistakes } = lessonsOf([], moments, [
      [0.5, 0.5],
      [0.99, 0.01],
    ]);
    expect(mistakes[0]!.judgement.cost).toBe(cost);
  },
);

test('in a solved position, only a play that the solver can’t beat is called as good as any', () => {
  const turns = [1, 2, 3, 4].flatMap((seed) => turnsOf(stepsOf(2, seed)).slice(38, 44));
  const judged = turns.flatMap(({ view }) =>
    legalPlays(view).map((play) => ({ view, play, judgement: judge(view, play) })),
  );
  expect(judged.filter(({ judgement }) => judgement?.subtle).length).toBeGreaterThan(0);
  for (const { view, play, judgement } of judged)
    if (judgement && gradeOf(judgement) === 'best' && !judgement.subtle) {
      const look = solvedLook(view, legalPlays(view))!;
      expect(look(play)).toBe(Math.max(...legalPlays(view).map(look)));
    }
});

test.each([
  [0.4, false],
  [0.8, true],
])('Try again calls another play better only if it is told as better (%d gems)', (cost, isBetter) => {
  const start = early({ flop: 'A', hands: ['8 9', '6 6'] });
  const turn = turnAt([start, after(start, '9')], 0)!;
  const { play } = turn;
  const better = { card: '8', taken: [] } as const;
  const judgement = { cost, better, decisive: false, obvious: null };
  const choice = { play, judgement, reason: { better, worse: play, cost, facts: [] } };
  const shown = JSON.stringify(retryMessage({ gameId: '1', turn, page: 0, tries: 1, choice }, READER));
  expect([shown.includes('good play'), shown.includes('Better:')]).toEqual([true, isBetter]);
});

test('a sound play that meets a SNARKAS is unlucky, and no mistake', () => {
  const start = early({ collected: ['5 5', '7 7'], flop: '', hands: ['9 9 9 1 2* 10*', '9 3 4 4 6 6'] });
  const steps = [start, after(start, '9'), after(start, '9', '9x9')];
  const turn = turnAt(steps, 0)!;
  const lessons = lessonsOf(steps, [{ ...turn, judgement: verdict(start, '9') }], []);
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
