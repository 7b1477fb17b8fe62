// A puzzle holds every line that a player can be shown, so that answering takes no search.
import { boxOf } from '../../../games/snarkas/rules/box.js';
import { DECK_SIZE, type Card } from '../../../games/snarkas/rules/cards.js';
import { formatPlay, legalPlays } from '../../../games/snarkas/rules/plays.js';
import { emptyTable, makePlay } from '../../../games/snarkas/rules/round.js';
import { ONE_ROUND, scoreRound } from '../../../games/snarkas/rules/scoring.js';
import type { Play, SideScore, SnarkasOptions, SnarkasState } from '../../../games/snarkas/rules/types.js';
import { at, range } from '../../../lib/lists.js';

/** Seats, and sides. The solver plays first. */
export const SOLVER = 0;
export const COMPUTER = 1;

/** By how many gems a puzzle's answer beats every other play. */
export const MARGIN = 4;

/** What a game's options change in a last deal. */
export type HouseRules = Pick<SnarkasOptions, 'must_capture' | 'gems'>;

/** All that the rest of a last deal depends on. The lists are by seat. */
export interface Setup {
  readonly flop: readonly Card[];
  readonly hands: readonly (readonly Card[])[];
  readonly collected: readonly (readonly Card[])[];
  readonly lastCollector: number | null;
}

/** The plays to the end of the round, a digit each: its place in `legalPlaysAt`. All but the first are perfect. */
export type Line = string;
export const LINE_BASE = 36;

export interface Puzzle {
  readonly start: SnarkasState;
  /** For each turn that the solver must find, a line for each legal play. The first is the one best. */
  readonly steps: readonly (readonly Line[])[];
}

export function stateOf({ collected, ...cards }: Setup, { must_capture, gems }: HouseRules): SnarkasState {
  const table = emptyTable({ goal: ONE_ROUND, turn_seconds: 0, must_capture, gems }, 2);
  const sides = table.sides.map((side, seat) => ({ ...side, collected: at(collected, seat) }));
  return { ...table, ...cards, sides };
}

/** A game of two, with the seat in turn as the solver. */
export function setupOf({ turn, flop, hands, sides, lastCollector }: SnarkasState): Setup {
  const seats = [turn, 1 - turn];
  return {
    flop,
    hands: seats.map((seat) => at(hands, seat)),
    collected: seats.map((seat) => at(sides, seat).collected),
    lastCollector: lastCollector === null ? null : seats.indexOf(lastCollector),
  };
}

/** What a menu of plays needs to know. */
export function choiceIn({ hands, turn, flop, options }: SnarkasState): Parameters<typeof legalPlays>[0] {
  return { hand: at(hands, turn), flop, options };
}

/** In the order of their notation, which no change to the menu's order can upset. */
export function legalPlaysAt(state: SnarkasState): Play[] {
  return legalPlays(choiceIn(state)).sort((a, b) => (formatPlay(a) < formatPlay(b) ? -1 : 1));
}

export function firstPlay(state: SnarkasState, line: Line): Play {
  return at(legalPlaysAt(state), parseInt(line.charAt(0), LINE_BASE));
}

export function playOut(state: SnarkasState, line: Line): SnarkasState {
  return [...line].reduce((now, digit) => makePlay(now, firstPlay(now, digit)), state);
}

export function bestLine({ steps }: Puzzle, step: number): Line {
  return at(at(steps, step), 0);
}

/** The line that follows a legal play at a step. */
export function lineAfter(puzzle: Puzzle, step: number, play: Play): Line {
  const state = stateAt(puzzle, step);
  const lines = at(puzzle.steps, step);
  return at(
    lines,
    lines.findIndex((line) => formatPlay(firstPlay(state, line)) === formatPlay(play)),
  );
}

/** After the answers to the steps before it, and the computer's replies. */
export function stateAt(puzzle: Puzzle, step: number): SnarkasState {
  const replied = range(step).map((before) => bestLine(puzzle, before).slice(0, 2));
  return playOut(puzzle.start, replied.join(''));
}

/** By side, what it is sure of: the most cards count once they are over half the deck, or the round has ended. */
function securedIn({ sides, options, rounds }: SnarkasState): SideScore[] {
  return scoreRound(sides, boxOf(options)).map((score) =>
    rounds.length > 0 || score.cardCount > DECK_SIZE / 2
      ? score
      : { ...score, mostCards: 0, gems: score.gems - score.mostCards },
  );
}

/** By side, what it has won since the puzzle's start, where the score is 0 to 0. */
export function winnings(start: SnarkasState, now: SnarkasState): SideScore[] {
  const before = securedIn(start);
  return securedIn(now).map((score, side) => {
    const since = { ...score };
    for (const part of Object.keys(score) as (keyof SideScore)[]) since[part] -= at(before, side)[part];
    return since;
  });
}

export function solversLead(scores: readonly SideScore[]): number {
  return at(scores, SOLVER).gems - at(scores, COMPUTER).gems;
}

/** What a worse line costs the solver, in gems of lead, by where they go. */
export function lossesOf(
  best: readonly SideScore[],
  worse: readonly SideScore[],
): Record<'own-snarkas' | 'their-snarkas' | 'squad' | 'most-cards' | 'on-cards', number> {
  const fall = (side: number, part: keyof SideScore): number => at(best, side)[part] - at(worse, side)[part];
  const swing = (part: keyof SideScore): number => fall(SOLVER, part) - fall(COMPUTER, part);
  return {
    'their-snarkas': -fall(COMPUTER, 'snarkases'),
    'own-snarkas': fall(SOLVER, 'snarkases'),
    squad: swing('asters') + swing('jolts'),
    'most-cards': swing('mostCards'),
    'on-cards': swing('onCards'),
  };
}
