// What tables and other features ask about the results that people have had.
import { DAY } from '../../../lib/clock.js';
import type { Connection } from '../../../store/database/connection.js';
import { isPerson, type PublicRecord } from '../../../tables/record.js';
import { RATED_PER_DAY } from '../../../tables/verdict.js';
import { wasErased } from './aliases.js';

/** Whether somebody knows a variant is judged by this many of their latest games, alone and with others. */
const REMEMBERED = 500;

/**
 * Whether the very people of an ended game had their share of games that count in the day before it. An erased seat
 * matches anybody, so two games match if they have as many people, and no more known ones between them than that.
 */
export function isRepeat(
  sql: Connection,
  { id, guildId, seats, ending }: PublicRecord,
  { exactly = false } = {},
): boolean {
  const people = seats.filter(isPerson).map(({ userId }) => userId);
  if (!ending || people.length < 2) return false;
  const isKnown = (player: string): string => `(@exactly OR NOT ${wasErased(player)})`;
  const earlier = sql.rows(
    `WITH people AS (SELECT value AS person FROM json_each(@people))
     SELECT DISTINCT game_id FROM results INDEXED BY results_by_member
     WHERE guild_id = @guildId AND user_id IN people AND practice = 0
       AND ended_at > @at - ${DAY} AND ended_at <= @at AND (ended_at < @at OR game_id < @id)
       AND (SELECT count(*) = @size AND total(other NOT IN people AND ${isKnown('other')})
              + (SELECT count(*) FROM people WHERE ${isKnown('person')}) <= @size
            FROM (SELECT value ->> 'userId' AS other FROM games, json_each(seats) WHERE games.id = game_id)
            WHERE other IS NOT NULL)
     LIMIT ${RATED_PER_DAY}`,
    {
      id,
      guildId,
      at: ending.at,
      people: JSON.stringify(people),
      size: people.length,
      exactly: Number(exactly),
    },
  );
  return earlier.length === RATED_PER_DAY;
}

export function hasPlayed(
  sql: Connection,
  { guildId, kind, options }: PublicRecord,
  userId: string,
): boolean {
  const query = `SELECT 1 FROM (
      SELECT game_id FROM results WHERE guild_id = ? AND user_id = ? AND practice = ?
      ORDER BY ended_at DESC LIMIT ${REMEMBERED})
    CROSS JOIN games ON id = game_id WHERE kind = ? AND options ->> 'variant' IS ? ->> 'variant' LIMIT 1`;
  return [1, 0].some((practice) => sql.row(query, guildId, userId, practice, kind, JSON.stringify(options)));
}

/** In a query of `games`: whether the row counts as a win or a loss for anybody. */
export const HAS_RESULT = 'EXISTS (SELECT 1 FROM results WHERE game_id = games.id)';
