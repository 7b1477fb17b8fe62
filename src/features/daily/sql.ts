import { FURTHEST } from '../../lib/time-zones.js';
import { findGames, unshelved } from '../../store/games/game-rows.js';
import { unlisted } from '../../store/sanctions.js';
import type { StoreCore } from '../../store/stored-feature.js';
import { isAnonymous } from '../../tables/anonymous.js';
import { SHELF_LIFE } from '../../tables/registry/sweep.js';
import { HAS_RESULT } from '../standings/index.js';
import {
  isAttempt,
  type Attempt,
  type DailyBoard,
  type DailyOrigin,
  type DailyResult,
  type Day,
} from './days.js';
import { calendarOf } from './zone-changes.js';

const IS_DAILY = `extras ->> '$.origin.type' IS 'daily'`;
const UNFINISHED = unshelved(`wake_at IS NULL AND ${IS_DAILY}`);
const DAY_OF = `extras ->> '$.origin.id'`;
const IN_ORDER = 'created_at, CAST(id AS INTEGER)';
const PAR = `extras ->> '$.origin.par'`;
const SCORE = `(ending ->> '$.standings[0].score') - (ending ->> '$.standings[1].score')`;

/** Attempts at the daily deal are stored games, and all its figures are read from them. A voided one has no result. */
export class DailyDeals {
  constructor(private readonly store: StoreCore) {}

  /** That user's first attempt, open or ended; with no user, anybody's. */
  attempt(guildId: string, day: Day, userId?: string): Attempt | null {
    const theirs = `guild_id = @guildId AND host_id = coalesce(@userId, host_id) AND ${IS_DAILY} AND ${DAY_OF} = @day`;
    const values = { guildId, day, userId: userId ?? null, start: earliestStart(day) };
    const first = (where: string): string =>
      `SELECT * FROM (SELECT id FROM games WHERE ${where} ORDER BY ${IN_ORDER} LIMIT 1)`;
    const ids = `${first(unshelved(theirs))} UNION ALL ${first(`ended_at >= @start AND ${theirs}`)}`;
    return findGames(this.store.sql, `id IN (${ids}) ORDER BY ${IN_ORDER}`, values).find(isAttempt) ?? null;
  }

  /** A deal's par, if any attempt at it has one. */
  parOf(guildId: string, day: Day, seed: string): number | null {
    const knows = `guild_id = @guildId AND extras ->> '$.seed' = @seed AND ${IS_DAILY} AND ${PAR} IS NOT NULL`;
    const query = [unshelved(knows), `ended_at >= @start AND ${knows}`]
      .map((where) => `SELECT ${PAR} FROM games WHERE ${where}`)
      .join(' UNION ALL ');
    return (
      this.store.sql.column<number>(`${query} LIMIT 1`, { guildId, seed, start: earliestStart(day) })[0] ??
      null
    );
  }

  /** Adds what an attempt, open or ended, learns later. Throws SaveFailed. */
  amend(id: string, origin: Pick<DailyOrigin, 'par' | 'shared'>): void {
    const update = 'UPDATE games SET extras = json_patch(extras, ?) WHERE id = ?';
    this.store.sql.run(update, JSON.stringify({ origin }), id);
  }

  /** That user's latest attempt that has not ended. */
  unfinished(guildId: string, userId: string): Attempt | null {
    const latest = `${UNFINISHED} AND guild_id = ? AND host_id = ? ORDER BY created_at DESC LIMIT 1`;
    return findGames(this.store.sql, latest, guildId, userId).find(isAttempt) ?? null;
  }

  /** Each club's days, or one's, with attempts that have not ended, and when the first of those began. */
  unfinishedDays(guildId?: string): { guildId: string; day: Day; since: number }[] {
    const where = guildId ? unshelved(`guild_id = ? AND wake_at IS NULL AND ${IS_DAILY}`) : UNFINISHED;
    return this.store.sql.rows(
      `SELECT guild_id AS guildId, ${DAY_OF} AS day, min(created_at) AS since FROM games WHERE ${where} GROUP BY 1, 2`,
      ...(guildId ? [guildId] : []),
    );
  }

  /** Those in which somebody has finished one. */
  clubs(): string[] {
    return this.store.sql.column(
      `SELECT DISTINCT guild_id FROM results INDEXED BY results_against WHERE against = 'daily'`,
    );
  }

  /** `place` counts from 1 among those of one person and day. */
  allAttempts(guildId: string): { id: string; userId: string; day: Day; place: number }[] {
    const query = `SELECT id, host_id AS userId, ${DAY_OF} AS day,
        row_number() OVER (PARTITION BY host_id, ${DAY_OF} ORDER BY ${IN_ORDER}) AS place
      FROM games WHERE guild_id = ? AND ${IS_DAILY}`;
    return this.store.sql.rows(query, guildId);
  }

  /** Whether anybody has a result from that day's deal. */
  wasPlayed(guildId: string, day: Day): boolean {
    const query = `SELECT 1 FROM games WHERE guild_id = ? AND ended_at BETWEEN ? AND ?
      AND status = 'finished' AND ${IS_DAILY} AND ${DAY_OF} = ? AND ${HAS_RESULT} LIMIT 1`;
    const start = earliestStart(day);
    return this.store.sql.row(query, guildId, start, start + 2 * SHELF_LIFE, day) !== undefined;
  }

  /** Those who finished, but not the hidden or the forgotten. */
  board(guildId: string, day: Day): DailyBoard {
    const endsAt = calendarOf(this.store, guildId).endOf(day);
    const hidden = new Set(unlisted(this.store, guildId));
    const finished = this.store.sql
      .rows<{ userId: string; name: string; score: number; par: number | null }>(
        `SELECT host_id AS userId, coalesce(name, '') AS name, ${SCORE} AS score, ${PAR} AS par
         FROM games LEFT JOIN members ON (members.guild_id, user_id) = (games.guild_id, host_id)
         WHERE games.guild_id = ? AND ended_at BETWEEN ? AND ? AND status = 'finished' AND ${IS_DAILY} AND ${DAY_OF} = ?
           AND ${HAS_RESULT}
         ORDER BY ended_at, id`,
        // One that an outage held up is finished after its day.
        ...[guildId, earliestStart(day), endsAt + SHELF_LIFE, day],
      )
      .filter(({ userId }) => !hidden.has(userId) && !isAnonymous(userId));
    // After a restore a day can have had two deals, whose scores compare only by their pars.
    const hasPars = finished.every(({ par }) => par !== null);
    const leadOf = ({ score, par }: (typeof finished)[number]): number => score - (hasPars ? Number(par) : 0);
    const leads = finished.sort((a, b) => leadOf(b) - leadOf(a)).map(leadOf);
    let rank = 0;
    const rows = finished.map((row, index) => {
      if (leads[index] !== leads[index - 1]) rank = index + 1;
      return { ...row, rank };
    });
    const [par = null, ...others] = new Set(rows.map((it) => it.par));
    return { day, endsAt, par: others.length === 0 ? par : null, rows };
  }

  resultsOf(guildId: string, userId: string, endedBy = Infinity): DailyResult[] {
    return this.store.sql.rows(
      `SELECT ${DAY_OF} AS day, ${SCORE} AS score, ${PAR} AS par
       FROM results INDEXED BY results_against CROSS JOIN games ON id = game_id
       WHERE results.guild_id = ? AND user_id = ? AND against = 'daily' AND status = 'finished'
         AND results.ended_at <= ?
       ORDER BY results.ended_at, game_id`,
      guildId,
      userId,
      endedBy,
    );
  }
}

/** In any zone, since an attempt may be from before a change of it. */
function earliestStart(day: Day): number {
  return Date.parse(day) - FURTHEST;
}
