import { sum } from '../../../lib/lists.js';
import { gemsOn, type Box } from './box.js';
import { COPIES, type Card } from './cards.js';
import type { Side, SideScore } from './types.js';

/** Gems beyond those on the cards. A squad is all four Asters or all four Jolts. */
export const BONUS = { snarkas: 10, mostCards: 3, squad: 4 } as const;

/** As a goal: the first round that leaves one side ahead ends the game. */
export const ONE_ROUND = 0;

/** What each side scores if the round ends with these collections. */
export function scoreRound(sides: readonly Side[], box: Box): SideScore[] {
  return sides.map((side) => {
    const { collected, snarkasCount } = side;
    const hasMost = sides.every((other) => other === side || other.collected.length < collected.length);
    const parts = {
      onCards: gemsOn(collected, box),
      snarkases: snarkasCount * BONUS.snarkas,
      mostCards: hasMost ? BONUS.mostCards : 0,
      asters: squadBonus(collected, 'A'),
      jolts: squadBonus(collected, 'J'),
    };
    const gems = sum(Object.values(parts));
    return { cardCount: collected.length, snarkasCount, ...parts, gems, total: side.total + gems };
  });
}

function squadBonus(collected: readonly Card[], robot: Card): number {
  return collected.filter((card) => card === robot).length === COPIES ? BONUS.squad : 0;
}

/** The sides with the highest total. */
export function leadersOf(sides: readonly Side[]): Side[] {
  const best = Math.max(...sides.map((side) => side.total));
  return sides.filter((side) => side.total === best);
}

/** The seats of the side that is alone in the lead and has reached the goal, if there is one. */
export function findWinners(sides: readonly Side[], goal: number): readonly number[] | null {
  const [leader, rival] = leadersOf(sides);
  return leader && !rival && leader.total >= goal ? leader.seats : null;
}
