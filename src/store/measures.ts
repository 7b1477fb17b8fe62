import type { Measure } from '../standings/moderation.js';
import type { Connection } from './database/connection.js';

/** The ids against which a measure stands in a server. */
export function inForce(sql: Connection, guildId: string, measure: Measure, targetId?: string): string[] {
  const query = `SELECT target_id AS id, undone, max(CAST(id AS INTEGER)) FROM moderation
    WHERE guild_id = @guildId AND measure = @measure ${targetId ? 'AND target_id = @targetId' : ''} GROUP BY target_id`;
  return sql
    .rows<{ id: string; undone: number }>(query, { guildId, measure, targetId })
    .flatMap(({ id, undone }) => (undone ? [] : id));
}

export function isInForce(sql: Connection, guildId: string, measure: Measure, targetId: string): boolean {
  return inForce(sql, guildId, measure, targetId).length > 0;
}
