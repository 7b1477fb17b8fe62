// Which clubs have had their one welcome, or are owed none.
import { DAY } from '../../lib/clock.js';
import { SETTINGS } from '../../store/clubs/settings.js';
import { latestGameTime } from '../../store/games/game-rows.js';
import { outlastingRestores, rowList } from '../../store/lists/declare.js';
import { clubId, time } from '../../store/lists/fields.js';
import type { StoreCore } from '../../store/stored-feature.js';

/** A host may invite a new bot this long before they first start it. */
const HEAD_START = 30 * DAY;

export const WELCOMES = outlastingRestores(
  rowList({
    name: 'welcomes',
    fields: { guildId: clubId, joinedAt: time },
    key: ['guildId'],
    version: 'joinedAt',
  }),
);

/** Settles, the first time that a bot runs on a database, which joins are too old for a welcome. Throws SaveFailed. */
export function beginWelcoming({ sql }: StoreCore, now: number): void {
  if (sql.row('SELECT 1 FROM welcoming WHERE since IS NULL'))
    sql.write(() => sql.run('UPDATE welcoming SET since = ? - iif(upgraded, 0, ?)', now, HEAD_START));
}

/** Whether this join is one that the database has yet to deal with. */
export function isNewJoin(store: StoreCore, guildId: string, joinedAt: number): boolean {
  return (
    store.sql.row('SELECT 1 FROM welcoming WHERE since < ?', joinedAt) !== undefined &&
    joinedAt > (WELCOMES.get(store, { guildId })?.joinedAt ?? 0)
  );
}

/** Whether that club has had a welcome, settings or games. */
export function isKnown(store: StoreCore, guildId: string): boolean {
  return (
    [WELCOMES, SETTINGS].some((list) => list.get(store, { guildId })) ||
    latestGameTime(store.sql, guildId) > 0
  );
}

/** Nothing may be left of an erased club, so its join is put among the old ones. */
export function keepWelcomeSpent(store: StoreCore, guildId: string): () => void {
  const joinedAt = WELCOMES.get(store, { guildId })?.joinedAt ?? 0;
  return () => void store.sql.run('UPDATE welcoming SET since = ? WHERE since < ?', joinedAt, joinedAt);
}
