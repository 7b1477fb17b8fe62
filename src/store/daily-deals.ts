import { MINUTE } from '../lib/clock.js';
import { isAnonymous } from '../tables/anonymous.js';
import { endOf, startOf, type DailyBoard, type DailyResult, type Day } from '../standings/daily.js';
import type { TableRecord } from '../tables/record.js';
import type { Connection } from './database/connection.js';
import { findGames, IS_DAILY, unshelved } from './games/game-rows.js';
import { inForce } from './measures.js';

const DAY_OF = `extras ->> '$.origin.id'`;
const PAR = `extras ->> '$.origin.par'`;
const SCORE = `(ending ->> '$.standings[0].score') - (ending ->> '$.standings[1].score')`;

/** Attempts at the daily deal are stored games, and all its figures are read from them. A voided one has no result. */
export class DailyDeals {
  constructor(private readonly sql: Connection) {}

  /** That user's attempt, open or ended; with no user, anybody's. */
  attempt(guildId: string, day: Day, userId?: string): TableRecord | null {
    const theirs = `guild_id = @guildId AND host_id = coalesce(@userId, host_id) AND ${IS_DAILY} AND ${DAY_OF} = @day`;
    const values = { guildId, day, userId: userId ?? null, start: startOf(day) };
    const find = (where: string): TableRecord | undefined =>
      findGames(this.sql, `${where} LIMIT 1`, values)[0];
    return find(unshelved(theirs)) ?? find(`ended_at >= @start AND ${theirs}`) ?? null;
  }

  /** Those who finished, but not the hidden or the forgotten. */
  board(guildId: string, day: Day): DailyBoard {
    const hidden = new Set(inForce(this.sql, guildId, 'hide'));
    const finished = this.sql
      .rows<{ userId: string; name: string; score: number; par: number }>(
        `SELECT host_id AS userId, coalesce(name, '') AS name, ${SCORE} AS score, ${PAR} AS par
         FROM games LEFT JOIN members ON (members.guild_id, user_id) = (games.guild_id, host_id)
         WHERE games.guild_id = ? AND ended_at BETWEEN ? AND ? AND status = 'finished' AND ${IS_DAILY} AND ${DAY_OF} = ?
           AND EXISTS (SELECT 1 FROM results WHERE game_id = games.id)
         ORDER BY score DESC, ended_at, id`,
        // A last play that came in time may be stamped a moment after midnight.
        ...[guildId, startOf(day), endOf(day) + MINUTE, day],
      )
      .filter(({ userId }) => !hidden.has(userId) && !isAnonymous(userId));
    let rank = 0;
    const rows = finished.map(({ userId, name, score }, index) => {
      if (score !== finished[index - 1]?.score) rank = index + 1;
      return { userId, name, score, rank };
    });
    return { day, par: finished[0]?.par ?? null, rows };
  }

  resultsOf(guildId: string, userId: string): DailyResult[] {
    return this.sql.rows(
      `SELECT ${DAY_OF} AS day, ${SCORE} AS score, ${PAR} AS par
       FROM results INDEXED BY results_against CROSS JOIN games ON id = game_id
       WHERE results.guild_id = ? AND user_id = ? AND against = 'daily' AND status = 'finished'
       ORDER BY results.ended_at, game_id`,
      guildId,
      userId,
    );
  }
}
