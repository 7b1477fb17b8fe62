// Solves every shipped puzzle again by brute force, and shows how often weaker players solve those of each level.
import { Command } from 'commander';
import {
  bestLine,
  firstPlay,
  MARGIN,
  setupOf,
  stateAt,
  type Puzzle,
} from '../src/features/puzzles/analysis/puzzle.js';
import { LESSONS, LEVELS, THEMES } from '../src/features/puzzles/analysis/themes.js';
import { allShipped, shippedPuzzle } from '../src/features/puzzles/shipped.js';
import { choosePlay } from '../src/games/snarkas/computer/choose.js';
import { greedyPlay } from '../src/games/snarkas/computer/easy.js';
import { snarkas } from '../src/games/snarkas/rules/game.js';
import { formatPlay } from '../src/games/snarkas/rules/plays.js';
import { handsAreEmpty, makePlay } from '../src/games/snarkas/rules/round.js';
import type { Play, SnarkasState, SnarkasView } from '../src/games/snarkas/rules/types.js';
import { at, range, sum } from '../src/lib/lists.js';
import { seededRandom } from '../src/lib/random.js';
import { leadIn, playsOf } from './puzzles/brute-force.js';
import { faultsOf } from './puzzles/faults.js';
import { fixed, markdown, percent, target, verdict } from './targets.js';

const TARGETS = { puzzles: 2000, plays: 3, greedyWrong: 0.5, ofEachKind: 50 };
/** `easy` slips at random, so it tries each puzzle this often. */
const EASY_TRIES = 20;

const { json } = new Command()
  .option('--json', 'print the puzzles for another solver, and the verdict on standard error')
  .parse()
  .opts<{ json?: true }>();

type Player = (state: SnarkasState) => Play;

const random = seededRandom(1);
const seen = (state: SnarkasState): SnarkasView => snarkas.view(state, state.turn);

/** It sees both hands, and takes the play that leaves the best score after the worst reply. */
const lookahead: Player = (state) => {
  const plays = playsOf(state);
  const leads = plays.map((play) => {
    const next = makePlay(state, play);
    return handsAreEmpty(next)
      ? leadIn(next)
      : Math.min(...playsOf(next).map((it) => leadIn(makePlay(next, it))));
  });
  return at(plays, leads.indexOf(Math.max(...leads)));
};

const PLAYERS: [name: string, Player, tries: number][] = [
  ['`easy`', (state) => choosePlay(seen(state), 'easy', random), EASY_TRIES],
  ['`normal`', (state) => choosePlay(seen(state), 'normal', random), 1],
  ['one-play lookahead', lookahead, 1],
];

function answerTo(puzzle: Puzzle, step: number): string {
  return formatPlay(firstPlay(stateAt(puzzle, step), bestLine(puzzle, step)));
}

/** Every step of it. */
function solves(player: Player, puzzle: Puzzle): boolean {
  return puzzle.steps.every(
    (_, step) => formatPlay(player(stateAt(puzzle, step))) === answerTo(puzzle, step),
  );
}

function foolsGreed(puzzle: Puzzle): boolean {
  const greedy = [greedyPlay(seen(puzzle.start)), at(playsOf(puzzle.start), 0)];
  return !greedy.map(formatPlay).includes(answerTo(puzzle, 0));
}

const mean = (values: number[]): number => sum(values) / values.length;
const all = allShipped().map((it) => ({ ...it, puzzle: shippedPuzzle(it.index) }));
const puzzles = all.map(({ puzzle }) => puzzle);
const levels = range(LEVELS).map((level) => all.slice(LESSONS.length).filter((it) => it.level === level + 1));
const rates = PLAYERS.map(([, player, tries]) =>
  levels.map((level) =>
    mean(level.flatMap(({ puzzle }) => range(tries).map(() => Number(solves(player, puzzle))))),
  ),
);

if (json)
  console.log(
    JSON.stringify(puzzles.map((puzzle) => ({ ...setupOf(puzzle.start), best: answerTo(puzzle, 0) }))),
  );
else
  console.log(
    markdown(
      ['Level', 'Puzzles', 'Greedy play wrong', ...PLAYERS.map(([name]) => name)],
      ...levels.map((level, index) => [
        String(index + 1),
        fixed(level.length),
        percent(mean(level.map(({ puzzle }) => Number(foolsGreed(puzzle))))),
        ...rates.map((rate) => percent(at(rate, index), 1)),
      ]),
    ) + '\n',
  );

const faults = puzzles.flatMap((puzzle, index) =>
  faultsOf(puzzle).map((fault) => `Line ${index + 1}, ${fault}`),
);
for (const fault of faults) console.error(fault);
const distinct = new Set(puzzles.map(({ start }) => [start.flop, ...start.hands].join('|'))).size;
const fewestPlays = Math.min(...puzzles.map(({ start }) => playsOf(start).length));
const greedyWrong = mean(puzzles.map((puzzle) => Number(foolsGreed(puzzle))));
const scarcest = Math.min(
  ...levels.flatMap((level) => THEMES.map((theme) => level.filter((it) => it.theme === theme).length)),
);

verdict(
  [
    target(`at least ${fixed(TARGETS.puzzles)} puzzles`, fixed(all.length), all.length >= TARGETS.puzzles),
    target('no two with the same cards', all.length - distinct, distinct === all.length),
    target(`at least ${TARGETS.plays} plays in each`, fewestPlays, fewestPlays >= TARGETS.plays),
    target(
      `no fault: one answer by ${MARGIN} gems, one at each later step, perfect lines`,
      faults.length,
      faults.length === 0,
    ),
    target('the greedy play is wrong in half', percent(greedyWrong), greedyWrong >= TARGETS.greedyWrong),
    target(
      `at least ${TARGETS.ofEachKind} of each theme at each level`,
      scarcest,
      scarcest >= TARGETS.ofEachKind,
    ),
    ...PLAYERS.map(([name], index) => {
      const rate = at(rates, index);
      const falls = rate.every((it, level) => level === 0 || it < at(rate, level - 1));
      return target(
        `${name} solves fewer at each level`,
        rate.map((it) => percent(it, 1)).join(' > '),
        falls,
      );
    }),
  ],
  { json },
);
