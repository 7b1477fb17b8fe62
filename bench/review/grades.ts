// Whether the coach's chances are calibrated, its grades rank players rightly, and its advice wins gems.
import winningChances from '../../src/features/coach/analysis/chances.js';
import { accuracyOf, contrastOf, isMistake } from '../../src/features/coach/analysis/grades.js';
import { judge } from '../../src/features/coach/analysis/judge.js';
import {
  lessonsOf,
  momentsToExplain,
  turnsOf,
  type Moment,
} from '../../src/features/coach/analysis/lessons.js';
import { explain } from '../../src/games/snarkas/computer/advice/explain.js';
import { sideOf } from '../../src/games/snarkas/rules/round.js';
import type { SnarkasState } from '../../src/games/snarkas/rules/types.js';
import { at, range, sum } from '../../src/lib/lists.js';
import { seededRandom, shuffled } from '../../src/lib/random.js';
import { cpuMs } from '../cpu.js';
import { playSteps, STYLES, type Style } from './games.js';
import { gainByPlayouts } from './playouts.js';
import { target, type Target } from '../targets.js';

/** Every pairing, and `hard` against `easy` thrice, since that one has a target of its own. */
export const PAIRINGS: readonly (readonly [Style, Style])[] = [
  ...STYLES.flatMap((a, index) => STYLES.slice(index).map((b) => [a, b] as const)),
  ['hard', 'easy'],
  ['hard', 'easy'],
];

const TARGETS = { pointsOff: 5, rankedAbove: 0.95, didBetter: 0.85, cpuMs: 3000 };

export interface Sample {
  readonly seed: number;
  readonly games: number;
  readonly seats: number;
  readonly mistakes: number;
  readonly playouts: number;
}

/** All the work of a review, its reasons included. */
function review(steps: readonly SnarkasState[]): { chances: number[][]; judged: Moment[]; ms: number } {
  const start = cpuMs();
  const judged = turnsOf(steps).flatMap((turn) => {
    const judgement = judge(turn.view, turn.play);
    return judgement ? [{ judgement, ...turn }] : [];
  });
  const chances = winningChances(steps);
  for (const seat of at(steps, 0).hands.keys()) {
    const lessons = lessonsOf(
      steps,
      judged.filter(({ view }) => view.turn === seat),
      chances,
    );
    for (const { view, play, judgement } of momentsToExplain(lessons)) {
      const contrast = contrastOf(play, judgement);
      if (contrast) explain(view, contrast);
    }
  }
  return { chances, judged, ms: cpuMs() - start };
}

const mean = (numbers: readonly number[]): number => sum(numbers) / numbers.length;
const percent = (share: number): number => Number((100 * share).toFixed(1));

export function measureGrades(options: Sample): { figures: Record<string, unknown>; targets: Target[] } {
  const seeds = seededRandom(options.seed);
  const games = range(options.games).map((game) => {
    const pair = at(PAIRINGS, game % PAIRINGS.length);
    const styles = range(options.seats).map((seat) => at(pair, seat % 2));
    const steps = playSteps(styles, seeds.int(2 ** 32));
    const { chances, judged, ms } = review(steps);
    const seats = styles.map((style, seat) => {
      const own = judged.filter(({ view }) => view.seat === seat).map(({ judgement }) => judgement);
      return { style, accuracy: accuracyOf(own) ?? NaN, mistakes: own.filter(isMistake).length };
    });
    const winner = sideOf(at(steps.at(-1)?.winners ?? [], 0), options.seats);
    // The last step is the result itself, and no forecast.
    const forecasts = chances
      .slice(0, -1)
      .flatMap((it) => it.map((chance, side) => ({ chance, won: side === winner })));
    return { seats, forecasts, ms, mistakes: judged.filter(({ judgement }) => isMistake(judgement)) };
  });

  const forecasts = games.flatMap((game) => game.forecasts);
  const calibration = range(10).map((tenth) => {
    const within = forecasts.filter(({ chance }) => Math.min(9, Math.floor(chance * 10)) === tenth);
    const said = mean(within.map(({ chance }) => chance));
    const won = mean(within.map((it) => Number(it.won)));
    return {
      from: tenth * 10,
      forecasts: within.length,
      said: percent(said),
      won: percent(won),
      off: percent(won - said),
    };
  });

  const accuracy = STYLES.map((style) => {
    const seats = games.flatMap((game) => game.seats).filter((seat) => seat.style === style);
    return {
      style,
      seats: seats.length,
      accuracy: percent(mean(seats.map((seat) => seat.accuracy))),
      mistakesPerGame: Number(mean(seats.map((seat) => seat.mistakes)).toFixed(1)),
    };
  });

  const duels = games.flatMap(({ seats: [a, b] }) =>
    a?.style === 'hard' && b?.style === 'easy' ? [Number(a.accuracy > b.accuracy)] : [],
  );
  const mistakes = games.flatMap((game) => game.mistakes);
  const checked = shuffled(mistakes, seeds)
    .slice(0, options.mistakes)
    .map(({ view, play, judgement: { better, cost } }) => ({
      cost,
      gain: gainByPlayouts(view, play, better ?? play, options.playouts, seeds),
    }));
  const didBetter = mean(checked.map(({ gain }) => Number(gain > 0)));
  const summary = {
    games: games.length,
    worstTenth: Math.max(...calibration.map(({ off }) => Math.abs(off))),
    hardAgainstEasyGames: duels.length,
    hardRankedAbove: percent(mean(duels)),
    mistakes: mistakes.length,
    mistakesPlayedOut: checked.length,
    suggestionDidBetter: percent(didBetter),
    meanCostSaid: Number(mean(checked.map(({ cost }) => cost)).toFixed(1)),
    meanGainFound: Number(mean(checked.map(({ gain }) => gain)).toFixed(1)),
    meanCpuMs: Math.round(mean(games.map(({ ms }) => ms))),
    slowestCpuMs: Math.round(Math.max(...games.map(({ ms }) => ms))),
  };

  const accuracies = accuracy.map((it) => it.accuracy);
  const targets = [
    target(
      `Winning chances within ${TARGETS.pointsOff} points in every tenth`,
      `${summary.worstTenth} off`,
      summary.worstTenth <= TARGETS.pointsOff,
    ),
    target(
      `Accuracy in the order ${STYLES.join(', ')}`,
      `${accuracies.join(', ')}%`,
      accuracies.slice(1).every((next, index) => at(accuracies, index) > next),
    ),
    target(
      `hard ranks above easy in ${percent(TARGETS.rankedAbove)}% of their games`,
      `${sum(duels)} of ${duels.length}`,
      mean(duels) >= TARGETS.rankedAbove,
    ),
    target(
      `${percent(TARGETS.didBetter)}% of suggestions do better`,
      `${percent(didBetter)}% of ${checked.length}`,
      didBetter >= TARGETS.didBetter,
    ),
    target(
      `Every review within ${TARGETS.cpuMs} ms of CPU time`,
      `${summary.slowestCpuMs} ms`,
      summary.slowestCpuMs <= TARGETS.cpuMs,
    ),
  ];
  return { figures: { calibration, accuracy, ...summary }, targets };
}
