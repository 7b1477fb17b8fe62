import type { Measure, ModeratorAct, Rivalry } from '../standings/moderation.js';
import { isSolo, type TableRecord } from '../tables/record.js';
import { SaveFailed } from '../tables/table-store.js';
import type { Connection } from './database/connection.js';
import { findGame, findGames } from './games/game-rows.js';
import { inForce, isInForce } from './measures.js';
import type { Scorer } from './scorer.js';

const GAMES_PER_STEP = 2;
/** A member's most frequent opponent is looked for in at least this many of their latest games. */
const RIVALRY_GAMES = 500;
/** The ledger is in the order in which games began, and a list in that in which they ended. */
const OVERTAKEN_BY = 200;

const THEIRS = 'guild_id = @guildId AND user_id = @userId';
const LATEST = {
  gems: `SELECT * FROM (SELECT DISTINCT game_id FROM gems WHERE ${THEIRS} ORDER BY game_id DESC LIMIT @latest)`,
  results: (practice: 0 | 1): string =>
    `SELECT * FROM (SELECT game_id FROM results WHERE ${THEIRS} AND practice = ${practice} ORDER BY ended_at DESC LIMIT @latest)`,
  times: `SELECT * FROM (SELECT game_id FROM times WHERE ${THEIRS} AND kind IN (SELECT value FROM json_each(@kinds))
    ORDER BY ended_at DESC LIMIT @latest)`,
};

export const ACT_COLUMNS =
  'guild_id AS guildId, id, moderator_id AS moderatorId, measure, target_id AS targetId, undone';

/** Stores an act without carrying it out. */
export function recordAct(sql: Connection, act: ModeratorAct): void {
  const insert =
    'INSERT OR IGNORE INTO moderation VALUES (@guildId, @id, @moderatorId, @measure, @targetId, @undone)';
  sql.run(insert, { ...act, undone: Number(act.undone) });
}

/** What moderators do, and what they look at first. No row of the ledger is changed by it. */
export class Moderation {
  constructor(
    private readonly sql: Connection,
    private readonly scorer: Scorer,
  ) {}

  isInForce(guildId: string, measure: Measure, targetId: string): boolean {
    return isInForce(this.sql, guildId, measure, targetId);
  }

  /** Does nothing if that is already how things stand. After a `void`, call `rerate`. */
  act(act: ModeratorAct): void {
    const { guildId, measure, targetId, undone } = act;
    if (measure !== 'erase' && this.isInForce(guildId, measure, targetId) !== undone) return;
    this.sql.writeDurably(() => {
      recordAct(this.sql, act);
      const game = measure === 'void' ? findGame(this.sql, targetId) : null;
      if (!game?.ending) return;
      this.scorer.countWhole(game, undone ? 1 : -1);
      if (isSolo(game)) return;
      this.sql.run(
        `INSERT INTO rerating VALUES (?, ?, ?) ON CONFLICT DO UPDATE
         SET after_time = excluded.after_time, after_id = excluded.after_id
         WHERE (excluded.after_time, excluded.after_id) < (after_time, after_id)`,
        ...[guildId, game.ending.at, game.id],
      );
    });
  }

  /**
   * Works out again the ratings that followed a voided game, a slice at a time. How far it has come is stored, so
   * that whatever a stop or a failed write cuts short is finished by the next call.
   */
  async rerate(): Promise<void> {
    if (!this.sql.row('SELECT 1 FROM rerating')) return;
    await this.sql.writeInSlices(this.reratingSteps()).catch((err: unknown) => {
      if (!(err instanceof SaveFailed)) throw err;
    });
  }

  /** Newest first. */
  acts(guildId: string, skip: number, count: number): ModeratorAct[] {
    const query = `SELECT ${ACT_COLUMNS} FROM moderation WHERE guild_id = ?
      ORDER BY CAST(id AS INTEGER) DESC LIMIT ? OFFSET ?`;
    return this.sql.rows(query, guildId, count, skip);
  }

  /** A member's ended games that gave anybody anything, voided ones included, newest first. */
  gamesOf(guildId: string, userId: string, skip: number, count: number): TableRecord[] {
    const kinds = JSON.stringify(this.scorer.games.map(({ kind }) => kind));
    return findGames(
      this.sql,
      `id IN (${[LATEST.gems, LATEST.results(0), LATEST.results(1), LATEST.times].join(' UNION ')}
              UNION SELECT target_id FROM moderation WHERE guild_id = @guildId AND measure = 'void')
       AND ended_at IS NOT NULL AND instr(seats, '"userId":' || json_quote(@userId))
       ORDER BY ended_at DESC, id DESC LIMIT @count OFFSET @skip`,
      { guildId, userId, kinds, skip, count, latest: skip + count + OVERTAKEN_BY },
    );
  }

  rivalryOf(guildId: string, userId: string): Rivalry | null {
    const rivalry = this.sql.row<Rivalry>(
      `WITH latest AS (${LATEST.gems} UNION ${LATEST.results(0)}),
       parts AS (
         SELECT game_id, 0 AS gems, 1 AS games, won AS wins, points_after - points_before AS points, side
         FROM latest CROSS JOIN results USING (game_id) WHERE user_id = @userId AND practice = 0
         UNION ALL
         SELECT game_id, gems, 0, 0, 0, NULL FROM latest CROSS JOIN gems USING (game_id)
         WHERE user_id = @userId AND practice = 0 AND game_id NOT IN (SELECT value FROM json_each(@voided))),
       own AS (
         SELECT game_id, sum(gems) AS gems, sum(games) AS games, sum(wins) AS wins, total(points) AS points,
           max(side) AS side FROM parts GROUP BY game_id)
       SELECT value ->> 'userId' AS userId, sum(own.gems) AS gems, sum(own.games) AS games, sum(wins) AS wins,
         total(points) AS ratingPoints
       FROM own CROSS JOIN games ON games.id = own.game_id, json_each(seats)
       WHERE value ->> 'userId' != @userId AND NOT EXISTS (
         SELECT 1 FROM results AS partner
         WHERE (partner.game_id, partner.user_id, partner.side) = (own.game_id, value ->> 'userId', own.side))
       GROUP BY 1 ORDER BY count(*) DESC, 2 DESC LIMIT 1`,
      { guildId, userId, latest: RIVALRY_GAMES, voided: JSON.stringify(inForce(this.sql, guildId, 'void')) },
    );
    return rivalry ?? null;
  }

  private *reratingSteps(): Generator<void> {
    const next = 'SELECT guild_id AS guildId, after_time AS time, after_id AS id FROM rerating';
    for (let from; (from = this.sql.row<{ guildId: string; time: number; id: string }>(next)); yield) {
      const last = this.scorer.rater.rateAfter(from.guildId, from.time, from.id, GAMES_PER_STEP);
      if (last)
        this.sql.run('REPLACE INTO rerating VALUES (?, ?, ?)', from.guildId, last.ending?.at, last.id);
      else this.sql.run('DELETE FROM rerating WHERE guild_id = ?', from.guildId);
    }
  }
}
