import { DAY } from '../../lib/clock.js';
import { RATED_PER_DAY } from '../../standings/ratings.js';
import { isPerson, type Credit, type PublicRecord } from '../../tables/record.js';
import { judge } from '../../tables/verdict.js';
import type { Connection } from '../database/connection.js';
import { readLog } from './game-rows.js';

export function readCredits(sql: Connection, gameId: string): Credit[] {
  const query = 'SELECT user_id AS userId, gems, reason, practice, at FROM gems WHERE game_id = ?';
  return sql.rows<Credit>(query, gameId).map((row) => ({ ...row, practice: Boolean(row.practice) }));
}

/** An ended game with its verdict. One that was stored without gets the verdict by which it counted then. */
export function withVerdict<R extends PublicRecord>(sql: Connection, game: R): R {
  const { id, ending, seats, verdict } = game;
  if (verdict || !ending) return game;
  // Only the order in which people went is read from the log.
  const log = seats.some((seat) => isPerson(seat) && seat.presence !== 'here') ? readLog(sql, id) : [];
  const evidence = {
    log,
    tookPart: () => true,
    credits: readCredits(sql, id),
    repeat: false,
    released: true,
  };
  return { ...game, ...judge(game, ending, evidence) };
}

/** Whether the very people of an ended game had their share of games that count in the day before it. */
export function isRepeat(sql: Connection, { id, guildId, seats, ending }: PublicRecord): boolean {
  const people = seats.filter(isPerson).map(({ userId }) => userId);
  if (!ending || people.length < 2) return false;
  const earlier = sql.rows(
    `SELECT DISTINCT game_id FROM results INDEXED BY results_by_member
     WHERE guild_id = @guildId AND user_id IN (SELECT value FROM json_each(@people)) AND practice = 0
       AND ended_at > @at - ${DAY} AND ended_at <= @at AND (ended_at < @at OR game_id < @id)
       AND @people = (SELECT json_group_array(value ->> 'userId' ORDER BY value ->> 'userId')
                      FROM games, json_each(seats) WHERE games.id = game_id AND value ->> 'userId' IS NOT NULL)
     LIMIT ${RATED_PER_DAY}`,
    { id, guildId, at: ending.at, people: JSON.stringify(people.sort()) },
  );
  return earlier.length === RATED_PER_DAY;
}
