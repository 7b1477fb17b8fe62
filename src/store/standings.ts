import type { RatingChange } from '../standings/ratings.js';
import type { Connection } from './connection.js';
import { rebuildFigures } from './figures.js';

/** Reads the figures that are derived from games and the ledger. */
export class Standings {
  constructor(private readonly sql: Connection) {}

  /** In seat order; empty if the game changed nobody's rating. */
  ratingChanges(gameId: string): RatingChange[] {
    return this.sql.rows(
      `SELECT user_id AS userId, points_before AS "before", points_after AS "after" FROM results
       WHERE game_id = ? AND mu IS NOT NULL ORDER BY seat`,
      gameId,
    );
  }

  /** Computes a server's figures again from its games, ledger and seasons. */
  rebuild(guildId: string): void {
    this.sql.write(() => rebuildFigures(this.sql, guildId));
  }
}
