import { rate, rating, type Rating } from 'openskill';
import { at } from '../../../lib/lists.js';
import type { Finding, SideScore } from '../../../tables/record.js';

export type { Rating };

export interface RatingChange {
  readonly userId: string;
  readonly before: number;
  readonly after: number;
  readonly provisional: boolean;
}

export const NEWCOMER: Rating = rating();
/** A rating is provisional until its owner has played rated games against so many people, or on so many days. */
export const TO_ESTABLISH = { rivals: 3, days: 7 } as const;
const POINTS_PER_MU = 40;

/**
 * A rating as players see it: 1,000 for a newcomer. It is the estimate itself, because OpenSkill's cautious
 * `ordinal` can rise after a loss.
 */
export function points({ mu }: Rating): number {
  return Math.round(mu * POINTS_PER_MU);
}

/** A seat's rating after a game, given every seat's rating before it. */
export function ratingAfter(
  seat: number,
  { places }: Finding,
  sides: readonly SideScore[],
  before: readonly Rating[],
): Rating {
  const teams = sides.map((side) => side.seats.map((it) => at(before, it)));
  const after = rate(teams, { rank: [...places] }).flat();
  return at(after, sides.flatMap((side) => side.seats).indexOf(seat));
}
