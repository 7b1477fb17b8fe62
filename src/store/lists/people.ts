import { createHash, randomBytes } from 'node:crypto';
import { anonymousId, isAnonymous } from '../../tables/anonymous.js';
import type { Connection } from '../database/connection.js';
import type { Erasure, Merge, Steps } from '../stored-feature.js';

/** What one step of an erasure handles. */
export const ROWS_PER_STEP = 100;
export const UNFINISHED = 'SELECT guild_id AS guildId, user_id AS userId, alias FROM erasures';
/** Twice as many as an alias has. */
const MARK_DIGITS = 32;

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

/** The erasures that have begun in a club and not ended. What they have yet to reach must not be shown. */
export function erasuresUnderWay(sql: Connection, guildId: string): Erasure[] {
  return sql.rows(`${UNFINISHED} WHERE guild_id = ?`, guildId);
}

/** Whether an erasure covers something that began then. */
export function reaches({ until = Infinity }: Erasure, beganAt = -Infinity): boolean {
  return beganAt <= until;
}

/**
 * The erasures that a file's item must undergo. `spared` are those whose very place in it the stored copy gives them
 * too, so they took it after theirs. To be named there is no proof: they may have come back, and joined it again.
 */
export function erasedIn(
  inFile: readonly string[],
  spared: readonly string[],
  beganAt: number | undefined,
  { erasures }: Merge,
): Erasure[] {
  return [...new Set(inFile)]
    .flatMap((userId) => erasures.get(userId) ?? [])
    .filter((it) => reaches(it, beganAt) && !spared.includes(it.userId));
}

export function newAlias(): string {
  return anonymousId(randomBytes(8).toString('hex'));
}

/** Stands for a person in what must outlast their erasure. It can be worked out from their id, and doesn't hold it. */
export function markOf(guildId: string, userId: string): string {
  return anonymousId(digestOf(`${guildId} ${userId}`));
}

/** Stored in place of an id, so it must never change. */
export function digestOf(text: string): string {
  return createHash('sha256').update(text).digest('hex').slice(0, MARK_DIGITS);
}

export function isMark(id: string): boolean {
  return isAnonymous(id) && id.length === anonymousId('').length + MARK_DIGITS;
}
