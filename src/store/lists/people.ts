import { createHash } from 'node:crypto';
import { anonymousId } from '../../tables/anonymous.js';
import type { Connection } from '../database/connection.js';
import type { Erasure, ListItem, Merge, Steps } from '../stored-feature.js';

/** What one step of an erasure handles. */
export const ROWS_PER_STEP = 100;

/** Applies a `DELETE FROM table`, or an `UPDATE` that takes their id out, to all of a person's rows. */
export function* changeTheirRows(
  sql: Connection,
  change: string,
  erasure: Erasure,
  column = 'user_id',
): Steps {
  const some = `${change} WHERE guild_id = @guildId AND ${column} = @userId LIMIT ${ROWS_PER_STEP}`;
  while (sql.run(some, erasure) === ROWS_PER_STEP) yield;
  yield;
}

/** The erasures that a file's item must undergo. Somebody who is named in the stored copy has come back since theirs. */
export function erasedIn(
  inFile: readonly string[],
  stored: readonly string[],
  { guildId }: ListItem,
  { aliases }: Merge,
): Erasure[] {
  return [...new Set(inFile)].flatMap((userId) => {
    const alias = aliases.get(userId);
    return alias && !stored.includes(userId) ? { guildId, userId, alias } : [];
  });
}

/** Stands for a person in what must outlast their erasure. It can be worked out from their id, and doesn't hold it. */
export function markOf(guildId: string, userId: string): string {
  return anonymousId(createHash('sha256').update(`${guildId} ${userId}`).digest('hex').slice(0, 32));
}
