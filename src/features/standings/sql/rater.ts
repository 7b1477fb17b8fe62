import { at } from '../../../lib/lists.js';
import type { Connection } from '../../../store/database/connection.js';
import { findGames, writeGame } from '../../../store/games/game-rows.js';
import type { StoreCore } from '../../../store/stored-feature.js';
import { playerId, type PublicRecord, type TableRecord, type Verdict } from '../../../tables/record.js';
import { NEWCOMER, points, ratingAfter, RIVALS_TO_ESTABLISH, type Rating } from '../rules/ratings.js';
import { isRepeat } from './history.js';
import { Tallies } from './tallies.js';

type PastRating = Rating & { readonly established: number };

const UNRATED = { mu: null, sigma: null, before: null, after: null, established: null, provisional: null };

/** Works out ratings, which follow the order of (time, id) of a server's games. The caller holds a transaction. */
export class Rater {
  private readonly sql: Connection;
  private readonly tallies: Tallies;

  constructor(store: StoreCore) {
    this.sql = store.sql;
    this.tallies = new Tallies(store);
  }

  /** Sets the ratings after a game from those before it, so it may be repeated. */
  rate(stored: TableRecord): void {
    const { id, guildId, kind, ending, seats } = stored;
    if (!ending || !stored.verdict || ![null, 'repeat'].includes(stored.verdict.unrated)) return;
    const verdict = this.judgeAgain(stored, stored.verdict);
    const before = seats.map((seat) => ratingBefore(this.sql, stored, playerId(seat)));
    for (const [seat, finding] of verdict.findings.entries()) {
      if (!finding.result) continue;
      const userId = playerId(at(seats, seat));
      const old = at(before, seat);
      const after = ratingAfter(seat, finding, ending.standings, before);
      const established = old.established || Number(this.hasMetEnough(stored, userId));

      const provisional = Number(!established && !verdict.established);
      const figures = verdict.unrated
        ? UNRATED
        : { ...after, before: points(old), after: points(after), established, provisional };
      const changed = this.sql.run(
        `UPDATE results SET (mu, sigma, points_before, points_after, established, provisional)
           = (@mu, @sigma, @before, @after, @established, @provisional)
         WHERE game_id = @id AND user_id = @userId AND (mu, sigma, points_before, established)
           IS NOT (@mu, @sigma, @before, @established)`,
        { id, userId, ...figures },
      );
      if (changed) this.tallies.refresh({ guildId, userId, kind, time: ending.at }, 'rating');
    }
  }

  /** Rates up to `count` of the games after a point again. Returns the last of them, if there was one. */
  rateAfter(guildId: string, time: number, id: string, count = -1): TableRecord | undefined {
    const later = 'guild_id = ? AND (ended_at, id) > (?, ?) ORDER BY ended_at, id LIMIT ?';
    const games = findGames(this.sql, later, guildId, time, id, count);
    for (const game of games) this.rate(game);
    return games.at(-1);
  }

  /** Voiding an earlier game can change whether this one is one too many; nothing else in a verdict changes. */
  private judgeAgain(game: TableRecord, verdict: Verdict): Verdict {
    if (verdict.established) return verdict;
    const now = { ...verdict, unrated: isRepeat(this.sql, game) ? ('repeat' as const) : null };
    if (now.unrated !== verdict.unrated) writeGame(this.sql, { ...game, verdict: now });
    return now;
  }

  /** Counts the opponents of this game and of the rated ones before it. Partners are no opponents. */
  private hasMetEnough({ id, guildId, kind, ending }: PublicRecord, userId: string): boolean {
    const rivals = this.sql.rows(
      `WITH own AS (
         SELECT game_id, side FROM results WHERE game_id = @id AND user_id = @userId
         UNION ALL
         SELECT game_id, side FROM results INDEXED BY results_rated
         WHERE guild_id = @guildId AND user_id = @userId AND kind = @kind AND mu IS NOT NULL
           AND (ended_at, game_id) < (@at, @id))
       SELECT DISTINCT other.user_id FROM own CROSS JOIN results AS other USING (game_id)
       WHERE other.side != own.side LIMIT ${RIVALS_TO_ESTABLISH}`,
      { id, guildId, kind, userId, at: ending?.at },
    );
    return rivals.length === RIVALS_TO_ESTABLISH;
  }
}

export function ratingBefore(
  sql: Connection,
  { id, guildId, kind, ending }: PublicRecord,
  userId: string,
): PastRating {
  const latest = sql.row<PastRating>(
    `SELECT mu, sigma, established FROM results
       WHERE guild_id = ? AND user_id = ? AND kind = ? AND (ended_at, game_id) < (?, ?) AND mu IS NOT NULL
       ORDER BY ended_at DESC, game_id DESC LIMIT 1`,
    ...[guildId, userId, kind, ending?.at, id],
  );
  return latest ?? { established: 0, ...NEWCOMER };
}
