import type { Kind, Person } from '../tables/record.js';
import type { Period, Season } from './periods.js';

export const MEASURES = ['gems', 'wins', 'rating', 'time'] as const;
export const GAME_FILTERS = ['both', 'snarkas', 'snap'] as const;
export const PAGE_SIZE = 10;

/** Which leaderboard. */
export interface BoardChoice {
  readonly by: (typeof MEASURES)[number];
  readonly game: (typeof GAME_FILTERS)[number];
  readonly period: Period;
}

export const MAIN_BOARD: BoardChoice = { by: 'gems', game: 'both', period: 'all' };

export interface Place {
  /** From 1. Equal scores share a rank, and the next rank is skipped. */
  readonly rank: number;
  readonly score: number;
}

/** One page of a leaderboard, as one person sees it. */
export interface Board {
  readonly choice: BoardChoice;
  readonly season: Season;
  readonly practiceCounts: boolean;
  /** How many people are on the whole board. */
  readonly size: number;
  /** From 0. */
  readonly page: number;
  readonly rows: readonly (Person & Place)[];
  /** Null if that person isn't on this board. */
  readonly own: (Place & { readonly page: number }) | null;
}

export interface Tally {
  readonly gems: number;
  readonly games: number;
  readonly wins: number;
}

export interface GameFigures extends Tally {
  readonly practice: Tally;
  /** Null before the first rated game. */
  readonly rating: number | null;
}

/** A person's figures in one server. They span all seasons, except `place`. */
export interface Profile extends Readonly<Record<Kind, GameFigures>> {
  readonly snarkases: number;
  readonly bestMs: number | null;
  /** Wins since the last loss, in either game, practice aside. */
  readonly streak: number;
  readonly season: number;
  readonly practiceCounts: boolean;
  /** On the main board. */
  readonly place: (Place & { readonly of: number }) | null;
}
