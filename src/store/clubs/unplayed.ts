// Where nobody has played, a lobby that closed is all that would keep the club's id, and its host's.
import { isPerson } from '../../tables/record.js';
import { deleteGames, findGame } from '../games/game-rows.js';
import { ROWS_PER_STEP } from '../lists/people.js';
import type { StoreCore } from '../stored-feature.js';
import { forgetIfDeserted } from './deserted.js';
import { Locales } from './locales.js';

/** Yields the id of each lobby or challenge of such a club that closed before then, and nothing wherever it may be paused. */
export function* unplayedBefore({ sql }: StoreCore, time: number): Generator<string | undefined> {
  // A thread that is named after somebody needs its game, to be renamed when they are erased.
  const query = `SELECT id, host_id AS hostId, created_at AS createdAt, rowid, ended_at < @time
      AND NOT EXISTS (SELECT 1 FROM members WHERE guild_id = games.guild_id)
      AND NOT EXISTS (SELECT 1 FROM named_threads WHERE thread_id = channel_id) AS isDue
    FROM games WHERE state IS NULL AND (host_id, created_at, rowid) > (@hostId, @createdAt, @rowid)
    ORDER BY host_id, created_at, rowid LIMIT ${ROWS_PER_STEP}`;
  for (let last: object | undefined = { hostId: '', createdAt: 0, rowid: 0 }; last; yield) {
    const page: { id: string; isDue: number | null }[] = sql.rows(query, { time, ...last });
    for (const { id, isDue } of page) if (isDue) yield id;
    last = page[ROWS_PER_STEP - 1];
  }
}

/** Deletes one, and then its club if that has nothing else. Throws SaveFailed. */
export function forgetUnplayed(store: StoreCore, id: string): void {
  const { sql } = store;
  const game = findGame(sql, id);
  if (!game) return;
  sql.write(() => {
    deleteGames(sql, [id]);
    for (const { userId } of game.seats.filter(isPerson)) new Locales(store).release(game.guildId, userId);
    if (!sql.row('SELECT 1 FROM games WHERE guild_id = ?', game.guildId))
      Array.from(forgetIfDeserted(store, game.guildId));
  });
}
