import { sum } from '../../../lib/lists.js';
import { boxOf } from '../rules/box.js';
import { COPIES, type Card } from '../rules/cards.js';
import { handSize, PLAYS_PER_ROUND, sideOf } from '../rules/round.js';
import { BONUS } from '../rules/scoring.js';
import type { SnarkasView } from '../rules/types.js';
import { flopOf, type Flop, type Move } from './moves.js';
import {
  ASTER,
  cardsIn,
  firstCard,
  GEM,
  gemsIn,
  haulOf,
  JOLT,
  kindOf,
  otherCards,
  packBox,
  robotsIn,
  type Hand,
  type Haul,
  type PackedBox,
} from './packed.js';

export interface Rules {
  readonly seats: number;
  readonly mustCapture: boolean;
}

/** What everybody knows of a round, packed. As a `Flop`, it is the round's. */
export interface Position extends Flop {
  readonly rules: Rules;
  readonly turn: number;
  readonly playsLeft: number;
  /** By kind, the cards still in a hand or in the stock. */
  readonly hidden: readonly number[];
  /** By side, with the gems for each SNARKAS. */
  readonly piles: readonly Haul[];
  /** A side, or -1. */
  readonly lastCollector: number;
}

function hiddenBeside(faceUp: readonly Card[], box: PackedBox): number[] {
  const hidden = [...box.copies];
  for (const card of faceUp) hidden[kindOf(card)] = (hidden[kindOf(card)] ?? 0) - 1;
  return hidden;
}

export function openingPosition(rules: Rules, box: PackedBox, flop: readonly Card[], turn: number): Position {
  return Object.assign(flopOf(flop, box), {
    rules,
    turn,
    playsLeft: PLAYS_PER_ROUND,
    hidden: hiddenBeside(flop, box),
    piles: rules.seats === 3 ? [0, 0, 0] : [0, 0],
    lastCollector: -1,
  });
}

export function positionOf(view: SnarkasView): Position {
  const seats = view.handSizes.length;
  const box = packBox(boxOf(view.options));
  return Object.assign(flopOf(view.flop, box), {
    rules: { seats, mustCapture: view.options.must_capture },
    turn: view.turn,
    playsLeft: view.stockSize + sum(view.handSizes),
    hidden: hiddenBeside([...view.flop, ...view.sides.flatMap((side) => side.collected)], box),
    piles: view.sides.map((side) => haulOf(side.collected, box) + side.snarkasCount * BONUS.snarkas * GEM),
    lastCollector: view.lastCollector === null ? -1 : sideOf(view.lastCollector, seats),
  });
}

export function advance(position: Position, move: Move): Position {
  const { rules, turn } = position;
  const hidden = position.hidden.slice();
  hidden[move.kind] = (hidden[move.kind] ?? 0) - 1;
  const side = sideOf(turn, rules.seats);
  const piles = position.piles.slice();
  piles[side] = (piles[side] ?? 0) + move.won;
  return {
    box: move.box,
    numbers: move.numbers,
    withGems: move.withGems,
    haul: move.haul,
    rules,
    turn: (turn + 1) % rules.seats,
    playsLeft: position.playsLeft - 1,
    hidden,
    piles,
    lastCollector: move.won === 0 ? position.lastCollector : side,
  };
}

function dealSize({ seats }: Rules): number {
  return seats * handSize(seats);
}

/** How many deals follow this one. */
export function dealsLeft({ playsLeft, rules }: Position): number {
  return Math.max(0, Math.ceil(playsLeft / dealSize(rules)) - 1);
}

/** How many turns come before that of `seat`. */
export function waitOf({ turn, rules }: Position, seat: number): number {
  return (seat - turn + rules.seats) % rules.seats;
}

export function cardsHeld(position: Position, seat: number): number {
  const inDeal = position.playsLeft - dealsLeft(position) * dealSize(position.rules);
  return Math.max(0, Math.ceil((inDeal - waitOf(position, seat)) / position.rules.seats));
}

/** How many cards `seat` will have at its next turn, a new deal included. */
export function cardsAtNextTurn(position: Position, seat: number): number {
  return cardsHeld(position, seat) || (dealsLeft(position) > 0 ? handSize(position.rules.seats) : 0);
}

/** By kind, the cards that the holder of `hand` has not seen. */
export function unseenBy(position: Position, hand: Hand): number[] {
  const unseen = position.hidden.slice();
  for (let rest = hand; rest !== 0; rest = otherCards(rest))
    unseen[firstCard(rest)] = (unseen[firstCard(rest)] ?? 0) - 1;
  return unseen;
}

/** The gems that a pile is already sure of. */
export function bankedGems(pile: Haul): number {
  const squads = Number(robotsIn(pile, ASTER) === COPIES) + Number(robotsIn(pile, JOLT) === COPIES);
  return gemsIn(pile) + squads * BONUS.squad;
}

/** By side, the score of a round that ends here. */
export function finalScores(position: Pick<Position, 'piles' | 'haul' | 'lastCollector'>): number[] {
  const { piles, haul, lastCollector } = position;
  const swept = piles.map((pile, side) => (side === lastCollector ? pile + haul : pile));
  return swept.map((pile, side) => {
    const hasMost = swept.every((other, rival) => rival === side || cardsIn(other) < cardsIn(pile));
    return bankedGems(pile) + (hasMost ? BONUS.mostCards : 0);
  });
}

/** How far one side's figure is above the average of the others'. */
export function leadOf(bySide: readonly number[], side: number): number {
  const own = bySide[side] ?? 0;
  return own - (sum(bySide) - own) / (bySide.length - 1);
}
