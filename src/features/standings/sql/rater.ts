import { DAY } from '../../../lib/clock.js';
import { at } from '../../../lib/lists.js';
import type { Connection } from '../../../store/database/connection.js';
import { findGames, writeGame } from '../../../store/games/game-rows.js';
import type { StoreCore } from '../../../store/stored-feature.js';
import {
  isSolo,
  playerId,
  type PublicRecord,
  type TableRecord,
  type Verdict,
} from '../../../tables/record.js';
import { NEWCOMER, points, ratingAfter, TO_ESTABLISH, type Rating } from '../rules/ratings.js';
import { wasErased } from './aliases.js';
import { isRepeat } from './history.js';
import { Tallies } from './tallies.js';

type PastRating = Rating & { readonly established: number; readonly met: string | null };

const UNRATED = {
  mu: null,
  sigma: null,
  before: null,
  after: null,
  established: null,
  met: null,
  provisional: null,
};

/** Works out ratings, which follow the order of (time, id) of a club's games. The caller holds a transaction. */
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
      const rivals = old.established ? null : this.rivalsAfter(stored, userId, old);
      const established = Number(
        !rivals || rivals.size >= TO_ESTABLISH.rivals || this.daysAfter(stored, userId) >= TO_ESTABLISH.days,
      );
      const met = rivals && !established ? JSON.stringify([...new Set(rivals.values())]) : null;

      const provisional = Number(!established && !verdict.established);
      const figures = verdict.unrated
        ? UNRATED
        : { ...after, before: points(old), after: points(after), established, met, provisional };
      const changed = this.sql.run(
        `UPDATE results SET (mu, sigma, points_before, points_after, established, met, provisional)
           = (@mu, @sigma, @before, @after, @established, @met, @provisional)
         WHERE game_id = @id AND user_id = @userId AND (mu, sigma, points_before, established, met)
           IS NOT (@mu, @sigma, @before, @established, @met)`,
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

  /** Notes that the ratings from an ended game on are to be worked out again, which `rerate` does. */
  doubtFrom(game: PublicRecord): void {
    if (!game.ending || isSolo(game)) return;
    this.sql.run(
      `INSERT INTO rerating VALUES (?, ?, '') ON CONFLICT DO UPDATE
       SET after_time = excluded.after_time, after_id = '' WHERE excluded.after_time <= after_time`,
      ...[game.guildId, game.ending.at],
    );
  }

  /** Voiding an earlier game can change whether this one is one too many; nothing else in a verdict changes. */
  private judgeAgain(game: TableRecord, verdict: Verdict): Verdict {
    if (verdict.established) return verdict;
    const now = { ...verdict, unrated: isRepeat(this.sql, game) ? ('repeat' as const) : null };
    if (now.unrated !== verdict.unrated) writeGame(this.sql, { ...game, verdict: now });
    return now;
  }

  /**
   * The days with a rated game, this one's included, as far as they matter. They are UTC's, so that no setting can
   * change what was earned.
   */
  private daysAfter({ guildId, kind, ending }: PublicRecord, userId: string): number {
    return this.sql.rows(
      `WITH RECURSIVE days(time) AS (
         SELECT CAST(@at AS INTEGER) UNION ALL
         SELECT (SELECT max(ended_at) FROM results INDEXED BY results_rated
           WHERE (guild_id, user_id, kind) = (@guildId, @userId, @kind) AND mu IS NOT NULL AND ended_at < time - time % ${DAY})
         FROM days WHERE time IS NOT NULL LIMIT ${TO_ESTABLISH.days})
       SELECT 1 FROM days WHERE time IS NOT NULL`,
      { guildId, userId, kind, at: ending?.at },
    ).length;
  }

  /**
   * Each rival of this game and of the rated ones before it, with a game against them. Partners are no rivals, and the
   * erased are one. Only those few games are carried forward, so this never reads a whole history.
   */
  private rivalsAfter(
    { id, guildId, ending }: PublicRecord,
    userId: string,
    { met }: PastRating,
  ): Map<string, string> {
    const rows = this.sql.rows<{ rival: string; gameId: string }>(
      `SELECT iif(${wasErased('other.user_id')}, '', other.user_id) AS rival, own.game_id AS gameId
       FROM json_each(json_insert(@met, '$[#]', @id)) AS game
       CROSS JOIN results AS own ON (own.game_id, own.user_id) = (game.value, @userId)
       CROSS JOIN results AS other ON other.game_id = own.game_id AND other.side != own.side
       ORDER BY game.key DESC, other.seat`,
      { id, guildId, userId, at: ending?.at, met: met ?? '[]' },
    );
    return new Map(rows.map(({ rival, gameId }) => [rival, gameId]));
  }
}

export function ratingBefore(sql: Connection, game: PublicRecord, userId: string): PastRating {
  return latestRating(sql, game, userId) ?? { established: 0, met: null, ...NEWCOMER };
}

/** From a person's last rated game of that kind before this one. */
export function latestRating(
  sql: Connection,
  { id, guildId, kind, ending }: PublicRecord,
  userId: string,
): PastRating | undefined {
  return sql.row<PastRating>(
    `SELECT mu, sigma, established, met FROM results
       WHERE guild_id = ? AND user_id = ? AND kind = ? AND (ended_at, game_id) < (?, ?) AND mu IS NOT NULL
       ORDER BY ended_at DESC, game_id DESC LIMIT 1`,
    ...[guildId, userId, kind, ending?.at, id],
  );
}
