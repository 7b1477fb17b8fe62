// How the sides stand in the middle of a round. Only what can no longer be lost counts, so no total ever falls.
import { at, sum } from '../../../lib/lists.js';
import { boxOf, gemsInBox, gemsOn } from './box.js';
import { COPIES, DECK_SIZE } from './cards.js';
import { PLAYS_PER_ROUND } from './round.js';
import { BONUS } from './scoring.js';
import type { Side, SnarkasView } from './types.js';

export type Race = Pick<SnarkasView, 'options' | 'sides' | 'plays'>;

/** The bonuses that one side at most can win in a round. */
export type Prize = 'mostCards' | 'asters' | 'jolts';

export interface Contest {
  readonly prize: Prize;
  readonly gems: number;
  /** By side: its cards, or its robots of that squad. */
  readonly counts: readonly number[];
  /** The side that is sure of it. */
  readonly winner: number | null;
  readonly isOpen: boolean;
}

export function contestsIn(sides: readonly Side[]): Contest[] {
  return [contestForCards(sides), contestForSquad('A', sides), contestForSquad('J', sides)];
}

export function contestForCards(sides: readonly Side[]): Contest {
  const counts = sides.map(({ collected }) => collected.length);
  const [most = 0, next = 0] = counts.toSorted((a, b) => b - a);
  const left = DECK_SIZE - sum(counts);
  const winner = most > next + left ? counts.indexOf(most) : null;
  return { prize: 'mostCards', gems: BONUS.mostCards, counts, winner, isOpen: winner === null && left > 0 };
}

export function contestForSquad(robot: 'A' | 'J', sides: readonly Side[]): Contest {
  const prize = robot === 'A' ? 'asters' : 'jolts';
  const counts = sides.map(({ collected }) => collected.filter((card) => card === robot).length);
  const winner = counts.includes(COPIES) ? counts.indexOf(COPIES) : null;
  const isSplit = counts.filter((count) => count > 0).length > 1;
  return { prize, gems: BONUS.squad, counts, winner, isOpen: winner === null && !isSplit };
}

/** Whether the sides' totals have this round's score in them. */
export function isScored({ plays }: Pick<Race, 'plays'>): boolean {
  return plays.length === PLAYS_PER_ROUND;
}

/** By side: the finished rounds, and all that it is sure of in this one. */
export function totalsOf(race: Race): number[] {
  const { sides, options } = race;
  if (isScored(race)) return sides.map(({ total }) => total);
  const contests = contestsIn(sides);
  return sides.map(
    ({ total, collected, snarkasCount }, side) =>
      total +
      gemsOn(collected, boxOf(options)) +
      snarkasCount * BONUS.snarkas +
      sum(contests.map(({ winner, gems }) => (winner === side ? gems : 0))),
  );
}

/** The side that is alone in front. */
export function leaderOf(totals: readonly number[]): number | null {
  const best = Math.max(...totals);
  return totals.indexOf(best) === totals.lastIndexOf(best) ? totals.indexOf(best) : null;
}

/** Whether some side must end this round at the goal: one is there, or the gems to come can't be shared so that none is. */
export function isLastRound(race: Race): boolean {
  const { sides, options } = race;
  const box = boxOf(options);
  const totals = totalsOf(race);
  const toCome = gemsInBox(box) - sum(sides.map(({ collected }) => gemsOn(collected, box)));
  const room = totals.map((total) => options.goal - 1 - total);
  return room.some((gems) => gems < 0) || toCome > sum(room);
}

/** The race after the first plays of a round, which each side began with its total in `before`. */
export function raceAfter(plays: Race['plays'], before: readonly number[], { sides, options }: Race): Race {
  const after = sides.map(({ seats }, side) => {
    const captures = plays.filter(({ seat, taken }) => taken.length > 0 && seats.includes(seat));
    return {
      seats,
      total: at(before, side),
      collected: captures.flatMap(({ card, taken }) => [card, ...taken]),
      snarkasCount: captures.filter(({ snarkas }) => snarkas).length,
    };
  });
  return { options, sides: after, plays: [] };
}
