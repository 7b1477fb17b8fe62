// Never on the main thread: the thinker and the script that makes the shipped puzzles use it.
import { Endgame } from '../../../games/snarkas/computer/endgame.js';
import { moveOf } from '../../../games/snarkas/computer/moves.js';
import { handOf } from '../../../games/snarkas/computer/packed.js';
import { positionOf } from '../../../games/snarkas/computer/position.js';
import { snarkas } from '../../../games/snarkas/rules/game.js';
import { formatPlay, legalPlays } from '../../../games/snarkas/rules/plays.js';
import { handsAreEmpty, makePlay } from '../../../games/snarkas/rules/round.js';
import type { Play, SnarkasState } from '../../../games/snarkas/rules/types.js';
import { at } from '../../../lib/lists.js';
import { choiceIn, LINE_BASE, playOut, legalPlaysAt, SOLVER, type Line, type Puzzle } from './puzzle.js';

const GEMS_ONLY = { goal: Infinity, totals: [] };
const MOST_POSITIONS = 1_000_000;
/** What one page of a menu holds. */
const MOST_PLAYS = 25;

/** A Flop so large that it would make no puzzle anyway. */
export class TooLarge extends Error {}

export interface Ranked {
  readonly play: Play;
  /** The lead at the end of the round, for whoever makes it. */
  readonly worth: number;
}

/** Every legal play, the best first, and equal ones in the menu's order. Throws TooLarge. */
export function rankPlays(state: SnarkasState): Ranked[] {
  const plays = legalPlays(choiceIn(state));
  if (plays.length > MOST_PLAYS) throw new TooLarge();
  const position = positionOf(snarkas.view(state, state.turn));
  const endgame = new Endgame(position, GEMS_ONLY, MOST_POSITIONS, () => false);
  const hands = state.hands.map(handOf);
  const ranked = plays.map((play) => ({ play, worth: endgame.worthOf(moveOf(position, play), hands) }));
  if (endgame.gaveUp) throw new TooLarge();
  return ranked.sort((a, b) => b.worth - a.worth);
}

/** By how much the best play beats the next. */
export function marginOf([best, next]: readonly Ranked[]): number {
  return best && next ? best.worth - next.worth : Infinity;
}

/** That play, and perfect ones to the end. Throws TooLarge. */
export function lineFrom(state: SnarkasState, play: Play): Line {
  const digit = legalPlaysAt(state).map(formatPlay).indexOf(formatPlay(play)).toString(LINE_BASE);
  const next = makePlay(state, play);
  return handsAreEmpty(next) ? digit : digit + lineFrom(next, at(rankPlays(next), 0).play);
}

/** It goes on for as long as the solver has one best play. Throws TooLarge. */
export function puzzleFrom(start: SnarkasState): Puzzle {
  const steps: Line[][] = [];
  for (let state = start; !handsAreEmpty(state);) {
    const ranked = rankPlays(state);
    const isLastCardForced = ranked.length === 1 && at(state.hands, SOLVER).length === 1;
    if (marginOf(ranked) === 0 || isLastCardForced) break;
    const lines = ranked.map(({ play }) => lineFrom(state, play));
    steps.push(lines);
    state = playOut(state, at(lines, 0).slice(0, 2));
  }
  return { start, steps };
}
