// Measures the coach on seeded games. A seed gives the same figures on every run, apart from the times.
import { Command } from 'commander';
import winningChances from '../src/features/coach/analysis/chances.js';
import { accuracyOf, isMistake, type Judgement } from '../src/features/coach/analysis/grades.js';
import { judge } from '../src/features/coach/analysis/judge.js';
import { turnsOf } from '../src/features/coach/analysis/lessons.js';
import { sideOf } from '../src/games/snarkas/rules/round.js';
import type { Play, SnarkasState, SnarkasView } from '../src/games/snarkas/rules/types.js';
import { at, range, sum } from '../src/lib/lists.js';
import { seededRandom, shuffled } from '../src/lib/random.js';
import { wholeNumber } from './arguments.js';
import { cpuMs } from './cpu.js';
import { playSteps, STYLES, type Style } from './review/games.js';
import { gainByPlayouts } from './review/playouts.js';
import { target, verdict } from './targets.js';

/** Every pairing, and `hard` against `easy` thrice, since that one has a target of its own. */
const PAIRINGS: readonly (readonly [Style, Style])[] = [
  ...STYLES.flatMap((a, index) => STYLES.slice(index).map((b) => [a, b] as const)),
  ['hard', 'easy'],
  ['hard', 'easy'],
];

const TARGETS = { pointsOff: 5, rankedAbove: 0.95, didBetter: 0.85, cpuMs: 3000 };

const options = new Command('npm run bench:review --')
  .option('--seed <number>', 'seed of the games', wholeNumber(0), 1)
  .option('--games <count>', 'games to play and review', wholeNumber(PAIRINGS.length), 408)
  .option('--seats <count>', 'the two styles take the seats in turn', wholeNumber(2), 2)
  .option('--mistakes <count>', 'mistakes, drawn at random, that are played out', wholeNumber(1), 300)
  .option('--playouts <count>', 'how often each is played out both ways', wholeNumber(1), 400)
  .option('--json', 'print JSON in place of tables')
  .parse()
  .opts<{ seed: number; games: number; seats: number; mistakes: number; playouts: number; json?: true }>();

interface Judged {
  readonly view: SnarkasView;
  readonly play: Play;
  readonly judgement: Judgement;
}

function review(steps: readonly SnarkasState[]): { chances: number[][]; judged: Judged[]; ms: number } {
  const start = cpuMs();
  const judged = turnsOf(steps).flatMap(({ view, play }) => {
    const judgement = judge(view, play);
    return judgement ? [{ view, play, judgement }] : [];
  });
  return { chances: winningChances(steps), judged, ms: cpuMs() - start };
}

const mean = (numbers: readonly number[]): number => sum(numbers) / numbers.length;
const percent = (share: number): number => Number((100 * share).toFixed(1));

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

if (options.json) console.log(JSON.stringify({ calibration, accuracy, ...summary }));
else for (const table of [calibration, accuracy, summary]) console.table(table);
const accuracies = accuracy.map((it) => it.accuracy);
verdict(
  [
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
  ],
  options,
);
