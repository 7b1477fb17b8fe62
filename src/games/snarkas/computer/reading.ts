// What a player's plays give away. Somebody who lays a card beside a 7 probably holds no 7.
import { at, range } from '../../../lib/lists.js';
import { without, type Card } from '../rules/cards.js';
import type { SnarkasView } from '../rules/types.js';
import { counterScore } from './counting.js';
import { moveOf, movesOf, type Move } from './moves.js';
import { cardsIn, gemsIn, gemsOfKind, KINDS, rankOfKind } from './packed.js';
import { advance, cardsHeld, openingPosition, positionOf, type Position } from './position.js';

/** What is believed of one seat, from public plays alone. */
export interface Read {
  /** The chance that it minds what it leaves, rather than grabbing what it can. */
  readonly care: number;
  /** By kind, how likely a hidden card is to be in its hand, compared with the other kinds. */
  readonly weights: readonly number[];
}

/** How much a style of player likes each move. It picks among its own in proportion. */
interface Appeal {
  readonly byMove: readonly number[];
  readonly byKind: readonly number[];
}

/** Every move that the seat in turn might have, whatever its hand. */
export interface Forecast {
  readonly moves: readonly Move[];
  readonly careful: Appeal;
  readonly grabbing: Appeal;
}

export const NO_READ: Read = { care: 0.6, weights: Array.from({ length: KINDS }, () => 1) };

/** A move that is better by this many gems is e times as likely. */
const VAGUENESS = { careful: 0.3, grabbing: 0.15 };
/** Anybody may overlook or hold back a play, so no evidence rules a card or a style out. */
const LAPSE = 0.03;
/** Judging the other cards of a hand one by one overstates their competition; this corrects for it. */
const RIVALRY = 0.4;

/** The limit keeps a rich box's largest captures finite. */
function appealOfScore(score: number, vagueness: number): number {
  return Math.exp(Math.min(score / vagueness, 600));
}

function carefulAppeal(position: Position, move: Move): number {
  return appealOfScore(counterScore(position, move, position.hidden), VAGUENESS.careful);
}

/** Any capture comes before any lay, and low cards without gems are laid first. */
function grabbingAppeal(_: Position, { won, kind, box }: Move): number {
  const score =
    won === 0 ? -1 - 2 * gemsOfKind(kind, box) - 0.14 * rankOfKind(kind) : gemsIn(won) + 0.3 * cardsIn(won);
  return appealOfScore(score, VAGUENESS.grabbing);
}

function appealOf(position: Position, moves: readonly Move[], style: typeof carefulAppeal): Appeal {
  const byMove: number[] = [];
  const byKind = Array<number>(KINDS).fill(0);
  for (const move of moves) {
    const appeal = style(position, move);
    byMove.push(appeal);
    byKind[move.kind] = (byKind[move.kind] ?? 0) + appeal;
  }
  return { byMove, byKind };
}

export function forecastOf(position: Position): Forecast {
  let kinds = 0;
  for (let kind = 0; kind < KINDS; kind++) if ((position.hidden[kind] ?? 0) > 0) kinds |= 1 << kind;
  const moves = movesOf(position, kinds, position.rules.mustCapture);
  return {
    moves,
    careful: appealOf(position, moves, carefulAppeal),
    grabbing: appealOf(position, moves, grabbingAppeal),
  };
}

/** For one style: the chance of the move, and by kind the chance of making it with that card in hand too. */
function evidence(
  position: Position,
  read: Read,
  move: Move,
  appeal: number,
  { byKind }: Appeal,
): { chance: number; passed: number[] } {
  const passed: number[] = [];
  let pool = 0;
  let passedPool = 0;
  for (let kind = 0; kind < KINDS; kind++) {
    const isPlayed = kind === move.kind;
    const chance = isPlayed ? 1 : appeal / (appeal + RIVALRY * (byKind[kind] ?? 0));
    const weight = ((position.hidden[kind] ?? 0) - Number(isPlayed)) * (read.weights[kind] ?? 0);
    passed.push(chance);
    pool += weight;
    passedPool += weight * chance;
  }
  let chance = Math.min(1, appeal / (byKind[move.kind] ?? 0));
  for (let others = cardsHeld(position, position.turn) - 1; others > 0; others--) chance *= passedPool / pool;
  return { chance: chance + LAPSE / 3, passed };
}

/** The read of the seat in turn, once it has made `move`. */
export function observe(read: Read, position: Position, move: Move, forecast = forecastOf(position)): Read {
  const careful = evidence(position, read, move, carefulAppeal(position, move), forecast.careful);
  const grabbing = evidence(position, read, move, grabbingAppeal(position, move), forecast.grabbing);
  const odds = (read.care * careful.chance) / ((1 - read.care) * grabbing.chance);
  const care = Math.min(1 - LAPSE / 3, Math.max(LAPSE / 3, odds / (1 + odds)));
  if (cardsHeld(position, position.turn) === 1) return { care, weights: NO_READ.weights };
  const weights: number[] = [];
  for (let kind = 0; kind < KINDS; kind++) {
    const passed = care * (careful.passed[kind] ?? 0) + (1 - care) * (grabbing.passed[kind] ?? 0);
    weights.push((read.weights[kind] ?? 0) * (LAPSE + passed));
  }
  return { care, weights };
}

/** Reads every other seat, by going over the round's plays again. */
export function readsOf(view: SnarkasView): Read[] {
  const { rules, box } = positionOf(view);
  const openingFlop = view.plays.reduceRight<readonly Card[]>(
    (flop, { card, taken }) => (taken.length > 0 ? [...flop, ...taken] : without(flop, [card])),
    view.flop,
  );
  const reads = range(rules.seats).map(() => NO_READ);
  let position = openingPosition(rules, box, openingFlop, (view.dealer + 1) % rules.seats);
  for (const play of view.plays) {
    const move = moveOf(position, play);
    if (play.seat !== view.seat) reads[play.seat] = observe(at(reads, play.seat), position, move);
    position = advance(position, move);
  }
  return reads;
}
