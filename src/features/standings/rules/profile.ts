import type { Rank } from './board.js';
import type { LevelRecord } from './levels.js';

export interface Tally {
  readonly gems: number;
  readonly games: number;
  readonly wins: number;
}

export interface GameFigures extends Tally {
  readonly practice: Tally;
  /** Null before the first rated game. */
  readonly rating: number | null;
  readonly provisional: boolean;
  /** How often they brought off the game's special move. */
  readonly feats: number;
  readonly bestMs: number | null;
  /** Against the computer alone. */
  readonly levels: readonly LevelRecord[];
}

/** A person's figures in one club. They span all seasons, except `place`. */
export interface Profile {
  readonly total: GameFigures;
  /** By kind, for every game. */
  readonly games: Readonly<Record<string, GameFigures>>;
  /** Wins since the last loss, in any game, practice aside. */
  readonly streak: number;
  readonly season: number;
  readonly practiceCounts: boolean;
  /** Whether they are hidden from the boards. */
  readonly hidden: boolean;
  /** On the main board, or for somebody who has wins but no gems there, on the board of wins. */
  readonly place: (Rank & { readonly of: number; readonly by: 'gems' | 'wins' }) | null;
}
