// A puzzle's theme and level, from its position and its lines.
import {
  bestLine,
  choiceIn,
  COMPUTER,
  firstPlay,
  lineAfter,
  lossesOf,
  playOut,
  SOLVER,
  solversLead,
  stateAt,
  winnings,
  type Line,
  type Puzzle,
} from '../../src/features/puzzles/analysis/puzzle.js';
import type { Theme } from '../../src/features/puzzles/analysis/themes.js';
import { greedyPlay } from '../../src/games/snarkas/computer/easy.js';
import { isZap } from '../../src/games/snarkas/rules/cards.js';
import { snarkas } from '../../src/games/snarkas/rules/game.js';
import { legalPlays } from '../../src/games/snarkas/rules/plays.js';
import { at, range } from '../../src/lib/lists.js';

/** The difficulties at which levels 2 to 5 begin. */
const LEVEL_STARTS = [4.5, 5.4, 6.3, 7.5];

function greedyLine(puzzle: Puzzle, step: number): Line {
  return lineAfter(puzzle, step, greedyPlay(snarkas.view(stateAt(puzzle, step), SOLVER)));
}

/** Whether both the greedy play and the top of the usual menu are wrong. */
export function foolsGreed(puzzle: Puzzle): boolean {
  const top = lineAfter(puzzle, 0, at(legalPlays(choiceIn(puzzle.start)), 0));
  return ![top, greedyLine(puzzle, 0)].includes(bestLine(puzzle, 0));
}

/** What sets the answer apart from the play that tempts: the greedy one, or if that is right, the next best. */
export function themeOf(puzzle: Puzzle): Theme | null {
  const { start, steps } = puzzle;
  const best = bestLine(puzzle, 0);
  const greedy = greedyLine(puzzle, 0);
  const tempting = greedy === best ? at(at(steps, 0), 1) : greedy;
  const [won, lost] = [playOut(start, best), playOut(start, tempting)];
  const losses = lossesOf(winnings(start, won), winnings(start, lost));
  if (isZap(firstPlay(start, best).card) !== isZap(firstPlay(start, tempting).card)) return 'zap';
  if (losses['own-snarkas'] > 0) return 'sweep';
  if (losses['their-snarkas'] > 0) return 'trap';
  if (losses.squad > 0) return 'squad';
  const hasLeftovers = at(won.rounds, 0).leftovers.cards.length > 0;
  return hasLeftovers && won.lastCollector === SOLVER && lost.lastCollector === COMPUTER
    ? 'last-capture'
    : null;
}

/** How many plays ahead one must look before the answer is seen to do better than all others. */
function depthOf({ start, steps }: Puzzle): number {
  const leadAfter = (line: Line, plays: number): number =>
    solversLead(winnings(start, playOut(start, line.slice(0, plays))));
  const [best = '', ...others] = at(steps, 0);
  const shows = (plays: number): boolean =>
    others.every((line) => leadAfter(line, plays) < leadAfter(best, plays));
  return range(best.length + 1).findIndex(shows);
}

/** More cards, more plays and a later reward make it harder, and so does each answer that goes against greed. */
function difficultyOf(puzzle: Puzzle): number {
  const { start, steps } = puzzle;
  const [first = false, ...later] = steps.map(
    (_, step) => greedyLine(puzzle, step) !== bestLine(puzzle, step),
  );
  return (
    0.4 * start.hands.flat().length +
    0.2 * at(steps, 0).length +
    0.5 * depthOf(puzzle) +
    1.5 * Number(first) +
    0.7 * later.filter(Boolean).length
  );
}

export function levelOf(puzzle: Puzzle): number {
  const difficulty = difficultyOf(puzzle);
  return 1 + LEVEL_STARTS.filter((start) => difficulty >= start).length;
}
