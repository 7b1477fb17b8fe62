import type { Person } from '../../../tables/record.js';
import type { Period, Season } from './periods.js';

export const BOARD_FIGURES = ['gems', 'wins', 'rating', 'time'] as const;
export const PAGE_SIZE = 10;
/** Stands for every game where a kind is asked for. Commands and buttons spell it so. */
export const ALL_GAMES = 'both';

/** Which leaderboard. */
export interface BoardChoice {
  readonly by: (typeof BOARD_FIGURES)[number];
  /** A game's kind, or ALL_GAMES. */
  readonly game: string;
  readonly period: Period;
}

export const MAIN_BOARD: BoardChoice = { by: 'gems', game: ALL_GAMES, period: 'all' };

export interface Rank {
  /** From 1. Equal scores share a rank, and the next rank is skipped. */
  readonly rank: number;
  readonly score: number;
  /** Of a rating, which then ranks below every established one. */
  readonly provisional?: boolean;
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
  readonly rows: readonly (Person & Rank)[];
  /** Those on other pages who have the name of somebody on this one. */
  readonly namesakes: readonly Person[];
  /** Null if that person isn't on this board. */
  readonly own: (Rank & { readonly page: number }) | null;
  /** A moderator keeps that person off every board. */
  readonly isHidden: boolean;
}
