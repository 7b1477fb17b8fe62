// Makes src/features/puzzles/shipped.txt from seeded rounds between computers. The same seed gives the same file.
// What a member has tried is stored by line number, so a release may add lines, but never change or move one.
import { readFileSync, writeFileSync } from 'node:fs';
import { Command } from 'commander';
import { wholeNumber } from '../bench/arguments.js';
import { formatPuzzle } from '../src/features/puzzles/analysis/notation.js';
import {
  bestLine,
  choiceIn,
  MARGIN,
  playOut,
  setupOf,
  solversLead,
  stateOf,
  winnings,
  type Puzzle,
} from '../src/features/puzzles/analysis/puzzle.js';
import { marginOf, puzzleFrom, rankPlays } from '../src/features/puzzles/analysis/solve.js';
import { LESSONS, LEVELS, THEMES } from '../src/features/puzzles/analysis/themes.js';
import { easyPlay } from '../src/games/snarkas/computer/easy.js';
import { USUAL_BOX } from '../src/games/snarkas/rules/box.js';
import { rankOf } from '../src/games/snarkas/rules/cards.js';
import { snarkas } from '../src/games/snarkas/rules/game.js';
import { isSnarkas, legalPlays } from '../src/games/snarkas/rules/plays.js';
import {
  beginRound,
  emptyTable,
  handsAreEmpty,
  makePlay,
  shuffleRound,
} from '../src/games/snarkas/rules/round.js';
import type { SnarkasState } from '../src/games/snarkas/rules/types.js';
import { at, range } from '../src/lib/lists.js';
import { packageFile } from '../src/lib/package-files.js';
import { seededRandom, shuffled, type Random } from '../src/lib/random.js';
import { foolsGreed, levelOf, themeOf } from './puzzles/describe.js';
import { lessonSetup } from './puzzles/lessons.js';

const FILE = packageFile('src/features/puzzles/shipped.txt');
const OPTIONS = { goal: 0, must_capture: false, turn_seconds: 0 };
/** What a person can take in on a phone. */
const MOST = { inHands: 9, onFlop: 6 };
const FEWEST_PLAYS = 3;
/** By level: up to this share of a shelf, a puzzle that fools greed takes the place of one that doesn't. */
const FOOLING = [0.2, 0.55, 0.7, 0.8, 0.9];

const { seed, each, check } = new Command()
  .option('--seed <number>', 'of the rounds', wholeNumber(0), 1)
  .option('--each <count>', 'puzzles of each theme at each level', wholeNumber(1), 84)
  .option('--check', 'write nothing, and fail unless the shipped file begins with these puzzles')
  .parse()
  .opts<{ seed: number; each: number; check?: true }>();

/** The small positions of one round's last deal. */
function playRound(random: Random): SnarkasState[] {
  const positions: SnarkasState[] = [];
  let state = beginRound(emptyTable(OPTIONS, 2), shuffleRound(USUAL_BOX, 0, random));
  while (!handsAreEmpty(state)) {
    const { stock, hands, flop } = state;
    if (stock.length === 0 && hands.flat().length <= MOST.inHands && flop.length <= MOST.onFlop)
      positions.push(stateOf(setupOf(state), OPTIONS));
    state = makePlay(state, easyPlay(snarkas.view(state, state.turn), random));
  }
  return positions;
}

interface Kept {
  readonly line: string;
  readonly foolsGreed: boolean;
}

const shelves = new Map(
  range(LEVELS).flatMap((level) => THEMES.map((theme) => [`${theme}|${level + 1}`, [] as Kept[]])),
);
const hasRoom = (label: string): boolean => (shelves.get(label)?.length ?? each) < each;
/** Two that differ only in their gems, or in what was collected, would feel like one. */
const looks = new Set<string>();

/** Null unless it has a clear answer, with which the solver comes out ahead. */
function puzzleIn(start: SnarkasState): Puzzle | null {
  const plays = legalPlays(choiceIn(start));
  // A SNARKAS that lies ready is by far the commonest answer, and a dull one beyond the first level.
  if (plays.length < FEWEST_PLAYS || (isSnarkas(at(plays, 0), start.flop) && !hasRoom('sweep|1')))
    return null;
  if (marginOf(rankPlays(start)) < MARGIN) return null;
  const puzzle = puzzleFrom(start);
  return solversLead(winnings(start, playOut(start, bestLine(puzzle, 0)))) > 0 ? puzzle : null;
}

/** Whether it was wanted. */
function keep(start: SnarkasState): boolean {
  const look = [start.flop, ...start.hands].map((cards) => cards.map(rankOf)).join('|');
  const puzzle = looks.has(look) ? null : puzzleIn(start);
  if (!puzzle) return false;
  const level = levelOf(puzzle);
  const label = `${themeOf(puzzle)}|${level}`;
  const shelf = shelves.get(label);
  if (!shelf) return false;
  const kept = { line: `${label}|${formatPuzzle(puzzle)}`, foolsGreed: foolsGreed(puzzle) };
  const wantsFooling = shelf.filter((it) => it.foolsGreed).length < each * at(FOOLING, level - 1);
  if (hasRoom(label)) shelf.push(kept);
  else if (kept.foolsGreed && wantsFooling) shelf[shelf.findIndex((it) => !it.foolsGreed)] = kept;
  else return false;
  looks.add(look);
  return true;
}

const random = seededRandom(seed);
let rounds = 0;
for (; [...shelves.keys()].some(hasRoom); rounds++)
  // One from a round at most, or a puzzle could be the end of another.
  shuffled(playRound(random), random).some(keep);

const mixed = [...shelves.values()].map((shelf) => shuffled(shelf, random));
// Each stretch of the file has all themes and levels, so the bits of what a member has tried stay near its start.
const lines = [
  ...LESSONS.map((lesson) => puzzleFrom(stateOf(lessonSetup(lesson), OPTIONS))).map(
    (puzzle) => `${themeOf(puzzle)}|1|${formatPuzzle(puzzle)}`,
  ),
  ...range(each).flatMap((index) => shuffled(mixed, random).map((shelf) => at(shelf, index).line)),
];
const text = `${lines.join('\n')}\n`;
console.log(`${lines.length} puzzles from ${rounds} rounds`);
if (!check) writeFileSync(FILE, text);
else if (!readFileSync(FILE, 'utf8').startsWith(text)) throw new Error('They are not the shipped puzzles');
