import type { Connection } from '../../store/database/connection.js';
import { findGame, findGames } from '../../store/games/game-rows.js';
import { isSanctioned } from '../../store/sanctions.js';
import type { StoreCore } from '../../store/stored-feature.js';
import type { TableRecord } from '../../tables/record.js';
import { recount, type Tally } from '../standings/index.js';
import { ACTS, IN_ORDER, inForce, type ModeratorAct } from './acts.js';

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

/** What moderators do, and what they look at first. No row of the ledger is changed by it. */
export class Moderation {
  private readonly sql: Connection;

  constructor(private readonly store: StoreCore) {
    this.sql = store.sql;
  }

  /** Does nothing if that is already how things stand. After a `void`, call `rerate`. */
  act(act: ModeratorAct): void {
    const { guildId, measure, targetId, undone } = act;
    if (measure !== 'erase' && isSanctioned(this.store, guildId, measure, targetId) !== undone) return;
    this.sql.writeDurably(() => {
      ACTS.put(this.store, act);
      const game = measure === 'void' ? findGame(this.sql, targetId) : null;
      if (game) recount(this.store, game, undone ? 1 : -1);
    });
    this.store.changed(guildId);
  }

  /** Newest first. */
  acts(guildId: string, skip: number, count: number): ModeratorAct[] {
    return ACTS.where(
      this.store,
      `guild_id = ? ORDER BY ${IN_ORDER} DESC LIMIT ? OFFSET ?`,
      guildId,
      count,
      skip,
    );
  }

  /** A member's ended games that gave anybody anything, voided ones included, newest first. */
  gamesOf(guildId: string, userId: string, skip: number, count: number): TableRecord[] {
    const kinds = JSON.stringify(this.store.modules.games.map(({ kind }) => kind));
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
      {
        guildId,
        userId,
        latest: RIVALRY_GAMES,
        voided: JSON.stringify(inForce(this.store, guildId, 'void')),
      },
    );
    return rivalry ?? null;
  }
}

/** What a member got from the games with their most frequent opponent, practice aside. */
export interface Rivalry extends Tally {
  readonly userId: string;
  readonly ratingPoints: number;
}
