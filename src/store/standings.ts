import {
  MAIN_BOARD,
  PAGE_SIZE,
  type Board,
  type BoardChoice,
  type GameFigures,
  type Profile,
  type Tally,
} from '../standings/figures.js';
import { EVER, spanOf } from '../standings/periods.js';
import type { Ranking } from '../standings/ranking.js';
import type { RatingChange } from '../standings/ratings.js';
import type { Kind } from '../tables/record.js';
import type { Connection } from './connection.js';
import { rebuildFigures } from './figures.js';
import { Members } from './members.js';
import { readRanking } from './ranking.js';
import { Seasons } from './seasons.js';
import { Settings } from './settings.js';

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

  /** A page past the end gives the last one. */
  board(guildId: string, viewerId: string, choice: BoardChoice, wantedPage: number, now: number): Board {
    const { ranking, season, practiceCounts } = this.open(guildId, choice, now);
    const { size } = ranking;
    const page = Math.max(0, Math.min(wantedPage, Math.ceil(size / PAGE_SIZE) - 1));
    const members = new Members(this.sql);
    const rows = ranking
      .page(page)
      .map((row) => ({ ...row, name: members.nameOf(guildId, row.userId) ?? '' }));
    return { choice, season, practiceCounts, size, page, rows, own: ranking.placeOf(viewerId) };
  }

  profile(guildId: string, userId: string, now: number): Profile {
    const row = this.sql.row<Record<string, number | null>>(
      'SELECT * FROM tallies WHERE guild_id = ? AND span = ? AND user_id = ?',
      guildId,
      EVER,
      userId,
    );
    const tally = (prefix: string): Tally => ({
      gems: row?.[`${prefix}_gems`] ?? 0,
      games: row?.[`${prefix}_games`] ?? 0,
      wins: row?.[`${prefix}_wins`] ?? 0,
    });
    const figures = (kind: Kind): GameFigures => ({
      ...tally(kind),
      practice: tally(`${kind}_practice`),
      rating: row?.[`${kind}_rating`] ?? null,
    });
    const { ranking, season, practiceCounts } = this.open(guildId, MAIN_BOARD, now);
    const own = ranking.placeOf(userId);
    return {
      snarkas: figures('snarkas'),
      snap: figures('snap'),
      snarkases: row?.snarkases ?? 0,
      bestMs: row?.best_ms ?? null,
      streak: this.streak(guildId, userId),
      season: season.number,
      practiceCounts,
      place: own && { rank: own.rank, score: own.score, of: ranking.size },
    };
  }

  /** Computes a server's figures again from its games, ledger and seasons. */
  rebuild(guildId: string): void {
    this.sql.write(() => rebuildFigures(this.sql, guildId));
  }

  private open(
    guildId: string,
    choice: BoardChoice,
    now: number,
  ): Pick<Board, 'season' | 'practiceCounts'> & { ranking: Ranking } {
    const season = new Seasons(this.sql).current(guildId);
    const { practiceCounts } = new Settings(this.sql).get(guildId);
    const span = spanOf(choice.period, season.number, now);
    return {
      season,
      practiceCounts,
      ranking: readRanking(this.sql, { guildId, span }, choice, practiceCounts),
    };
  }

  private streak(guildId: string, userId: string): number {
    const theirs = 'FROM results WHERE guild_id = ? AND user_id = ? AND practice = 0';
    const loss = this.sql.row<{ ended_at: number; game_id: string }>(
      `SELECT ended_at, game_id ${theirs} AND won = 0 ORDER BY ended_at DESC, game_id DESC LIMIT 1`,
      guildId,
      userId,
    );
    const since = this.sql.row<{ wins: number }>(
      `SELECT count(*) AS wins ${theirs} AND (ended_at, game_id) > (?, ?)`,
      ...[guildId, userId, loss?.ended_at ?? -1, loss?.game_id ?? ''],
    );
    return since?.wins ?? 0;
  }
}
