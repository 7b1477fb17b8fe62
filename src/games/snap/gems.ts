import { at } from '../../lists.js';
import type { SnapView } from './types.js';

export const GEMS_PER_RACE = 1;
export const GEMS_FOR_WINNING = 10;

/** The server gems that a seat has earned, by reason. */
export function gemsEarned({ players, result }: SnapView, seat: number): { races: number; win: number } {
  const won = result !== null && result.cause !== 'walkover' && result.winners.includes(seat);
  return { races: at(players, seat).racesWon * GEMS_PER_RACE, win: won ? GEMS_FOR_WINNING : 0 };
}
