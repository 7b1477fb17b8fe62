import { at } from '../../../lib/lists.js';
import type { Figures, SnapState, SnapView } from './types.js';

export const GEMS_PER_RACE = 1;
export const GEMS_FOR_WINNING = 10;

/** The server gems that a seat has earned, by reason. */
export function gemsEarned(
  { players, result }: SnapState | SnapView,
  seat: number,
): { races: number; win: number } {
  const won = result !== null && result.cause !== 'walkover' && result.winners.includes(seat);
  return { races: at<Figures>(players, seat).racesWon * GEMS_PER_RACE, win: won ? GEMS_FOR_WINNING : 0 };
}
