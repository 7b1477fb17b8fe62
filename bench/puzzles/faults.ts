import {
  firstPlay,
  MARGIN,
  stateAt,
  type Line,
  type Puzzle,
} from '../../src/features/puzzles/analysis/puzzle.js';
import { formatPlay } from '../../src/games/snarkas/rules/plays.js';
import { handsAreEmpty, makePlay } from '../../src/games/snarkas/rules/round.js';
import type { SnarkasState } from '../../src/games/snarkas/rules/types.js';
import { at } from '../../src/lib/lists.js';
import { bruteForce, playsOf } from './brute-force.js';

/** What brute force finds wrong with a puzzle whose answer should be best by `margin`. */
export function faultsOf(puzzle: Puzzle, margin = MARGIN): string[] {
  const finalLead = bruteForce();
  const marginIn = (state: SnarkasState): number => {
    const leads = playsOf(state).map((play) => finalLead(makePlay(state, play)));
    const [best = 0, next = -Infinity] = leads.sort((a, b) => b - a);
    return best - next;
  };
  /** After its first play, no play of either side may give anything away. */
  const isPerfect = (from: SnarkasState, line: Line): boolean => {
    let state = from;
    const leads = [...line].map((digit) => finalLead((state = makePlay(state, firstPlay(state, digit)))));
    return handsAreEmpty(state) && new Set(leads).size === 1;
  };

  const faults = puzzle.steps.flatMap((lines, step) => {
    const state = stateAt(puzzle, step);
    const answered = lines.map((line) => formatPlay(firstPlay(state, line)));
    const checks = {
      'it has no single answer': marginIn(state) >= (step === 0 ? margin : 1),
      'its answer is not the best':
        finalLead(makePlay(state, firstPlay(state, at(lines, 0)))) === finalLead(state),
      'a legal play has no line': answered.sort().join() === playsOf(state).map(formatPlay).sort().join(),
      'a line is not perfect': lines.every((line) => isPerfect(state, line)),
    };
    return Object.entries(checks).flatMap(([fault, holds]) => (holds ? [] : `step ${step + 1}: ${fault}`));
  });
  const after = stateAt(puzzle, puzzle.steps.length);
  const stopsEarly = !handsAreEmpty(after) && playsOf(after).length > 1 && marginIn(after) > 0;
  return stopsEarly ? [...faults, 'it stops although one play is best'] : faults;
}
