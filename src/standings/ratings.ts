import { rate, rating, type Rating } from 'openskill';
import { at } from '../lib/lists.js';
import { isPerson, type PublicRecord, type Standing } from '../tables/record.js';
import type { Result } from './results.js';

export type { Rating };

export interface RatingChange {
  readonly userId: string;
  readonly before: number;
  readonly after: number;
}

export const NEWCOMER: Rating = rating();
const POINTS_PER_MU = 40;

/**
 * A rating as players see it: 1,000 for a newcomer. It is the estimate itself, because OpenSkill's cautious
 * `ordinal` can rise after a loss.
 */
export function points({ mu }: Rating): number {
  return Math.round(mu * POINTS_PER_MU);
}

export function isRated(game: Pick<PublicRecord, 'seats'>): boolean {
  return game.seats.every(isPerson);
}

/** A person's rating after a game, given every seat's rating before it. */
export function ratingAfter(result: Result, sides: readonly Standing[], before: readonly Rating[]): Rating {
  const teams = sides.map((side) => side.seats.map((seat) => at(before, seat)));
  const after = rate(teams, { rank: [...result.places] }).flat();
  return at(after, sides.flatMap((side) => side.seats).indexOf(result.seat));
}
