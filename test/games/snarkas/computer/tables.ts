import type { Budget } from '../../../../src/games/snarkas/computer/budget.js';
import { choosePlay } from '../../../../src/games/snarkas/computer/choose.js';
import { fullDeck, USUAL_BOX } from '../../../../src/games/snarkas/rules/box.js';
import { sortCards, without, type Card } from '../../../../src/games/snarkas/rules/cards.js';
import { snarkas } from '../../../../src/games/snarkas/rules/game.js';
import { formatPlay } from '../../../../src/games/snarkas/rules/plays.js';
import type { SnarkasState, SnarkasView } from '../../../../src/games/snarkas/rules/types.js';
import { seededRandom } from '../../../../src/lib/random.js';
import type { Level } from '../../../../src/tables/level.js';
import { cards, position, type Position } from '../rules/positions.js';

export const SEATINGS = [2, 3, 4].flatMap((seats) =>
  [false, true].map((must_capture) => ({ seats, must_capture })),
);

/** Enough to run every part of the search, at a fraction of the cost. */
export const BRIEF: Budget = { effort: 0.1, outOfTime: () => false };

export function inTurn(state: SnarkasState): SnarkasView {
  return snarkas.view(state, state.turn);
}

export function choice(state: SnarkasState, level: Level, budget?: Budget, seed = 1): string {
  return formatPlay(choosePlay(inTurn(state), level, seededRandom(seed), budget));
}

function unmentioned({ hands, flop, stock = '', collected = [] }: Position): Card[] {
  return without(fullDeck(USUAL_BOX), cards([...hands, flop, stock, ...collected].join(' ')));
}

/** A round's first deal: every card that isn't named is in the stock. */
export function early(setup: Position): SnarkasState {
  return position({ ...setup, stock: unmentioned(setup).join(' ') });
}

/** A round's last deal: the sides have collected every card that isn't named, turn about. */
export function late(setup: Position): SnarkasState {
  const state = position(setup);
  const rest = unmentioned(setup);
  const sides = state.sides.map((side, index, { length }) => ({
    ...side,
    collected: sortCards([...side.collected, ...rest.filter((_, place) => place % length === index)]),
  }));
  return { ...state, sides };
}
