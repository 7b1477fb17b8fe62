import { BONUS } from '../rules/scoring.js';
import { clearers, type Flop, type Move } from './moves.js';
import {
  ASTER,
  cardsIn,
  gemsIn,
  isZapKind,
  JOLT,
  lowestKind,
  robotsIn,
  type Haul,
  type Kind,
} from './packed.js';
import { cardsAtNextTurn, type Position } from './position.js';

/** What things are worth to a card counter, in gems. */
const WORTH = { card: 0.15, robot: 0.6, zapInHand: 2, leftOnFlop: 0.2 };

/** The chance that `held` cards drawn from `pool` (counts by kind) include one that clears the Flop. */
export function clearChance(flop: Flop, pool: readonly number[], held: number): number {
  let outs = 0;
  for (let kinds = clearers(flop); kinds !== 0; kinds &= kinds - 1) outs += pool[lowestKind(kinds)] ?? 0;
  if (outs === 0) return 0;
  let size = 0;
  for (const count of pool) size += count;
  let miss = 1;
  for (let drawn = 0; drawn < held && miss > 0; drawn++) miss *= (size - outs - drawn) / (size - drawn);
  return 1 - miss;
}

/** Whether one side can still get all four. */
function squadIsOpen({ piles }: Position, robot: Kind): boolean {
  let owners = 0;
  for (const pile of piles) if (robotsIn(pile, robot) > 0) owners++;
  return owners < 2;
}

function worthOf(haul: Haul, position: Position): number {
  let worth = gemsIn(haul) + WORTH.card * cardsIn(haul);
  for (let robot = ASTER; robot <= JOLT; robot++)
    if (robotsIn(haul, robot) > 0 && squadIsOpen(position, robot))
      worth += WORTH.robot * robotsIn(haul, robot);
  return worth;
}

/** A card counter's opinion of a move, in gems: what it wins, less what it offers the next player. */
export function counterScore(position: Position, move: Move, unseen: readonly number[]): number {
  const held = cardsAtNextTurn(position, (position.turn + 1) % position.rules.seats);
  return (
    worthOf(move.won, position) -
    BONUS.snarkas * clearChance(move, unseen, held) -
    WORTH.leftOnFlop * worthOf(move.haul, position) -
    (isZapKind(move.kind) ? WORTH.zapInHand : 0)
  );
}
