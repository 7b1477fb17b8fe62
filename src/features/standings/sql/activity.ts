import type { StoreCore } from '../../../store/stored-feature.js';
import { weekStart } from '../rules/periods.js';

export interface Activity {
  readonly people: number;
  readonly games: number;
}

/**
 * The games that have had a result since Monday in these clubs, private rounds included, and the people in them.
 * A voided game has none. Whoever was erased still counts once, under their alias.
 */
export function activityThisWeek({ sql }: StoreCore, guildIds: readonly string[], now: number): Activity {
  return sql.row(
    `SELECT count(DISTINCT user_id) AS people, count(DISTINCT game_id) AS games
     FROM games INDEXED BY games_by_guild CROSS JOIN results ON game_id = id
     WHERE games.guild_id IN (SELECT value FROM json_each(?)) AND games.ended_at >= ?`,
    JSON.stringify(guildIds),
    weekStart(now),
  ) as Activity;
}
