import { anonymousId } from '../../tables/anonymous.js';
import { isPerson, type TableRecord } from '../../tables/record.js';
import type { Connection } from '../database/connection.js';
import { changeTheirRows } from '../lists/people.js';
import type { Erasure, Steps } from '../stored-feature.js';

/**
 * Notes whose name a table's thread carries. A channel that is newer than the command which opened its table was
 * made for it, and the opener has the first seat when the table is first stored.
 */
export function noteThread(sql: Connection, { id, guildId, channelId, seats, hostId }: TableRecord): void {
  if (channelId.length < id.length || (channelId.length === id.length && channelId <= id)) return;
  const opener = seats.find(isPerson)?.userId ?? hostId;
  sql.run(
    `INSERT INTO named_threads VALUES (@channelId, @guildId, @opener, @id)
     ON CONFLICT DO UPDATE SET (guild_id, user_id, game_id) = (@guildId, @opener, @id) WHERE @id < game_id`,
    { channelId, guildId, opener, id },
  );
}

/** The threads that still have the name of somebody who was erased. */
export function threadsToRename(sql: Connection): Record<'threadId' | 'guildId' | 'gameId', string>[] {
  const query = `SELECT thread_id AS threadId, guild_id AS guildId, game_id AS gameId FROM named_threads
    WHERE user_id BETWEEN ? AND ?`;
  return sql.rows(query, anonymousId(''), anonymousId('~'));
}

export function threadRenamed(sql: Connection, threadId: string): void {
  sql.run(`UPDATE named_threads SET user_id = '' WHERE thread_id = ?`, threadId);
}

/** Its thread is renamed once the bot sees that. */
export function anonymiseThreads(sql: Connection, erasure: Erasure): Steps {
  return changeTheirRows(sql, 'UPDATE named_threads SET user_id = @alias', erasure);
}
