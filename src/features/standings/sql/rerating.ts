// Brings the figures up to date after a void or a restore, a slice at a time. What is left to do is stored, so whatever a
// stop or a failed write cuts short is finished by the next call.
import { findGame } from '../../../store/games/game-rows.js';
import { isSanctioned } from '../../../store/sanctions.js';
import type { Steps, StoreCore } from '../../../store/stored-feature.js';
import type { TableRecord } from '../../../tables/record.js';
import { SaveFailed } from '../../../tables/table-store.js';
import { Rater } from './rater.js';
import { countWhole } from './scorer.js';

const GAMES_PER_STEP = 2;
/** So many later games are rated again before a moderator is answered, which for most voids is all of them. */
const GAMES_AWAITED = 200;

/** A club waits for its erasures: meanwhile some of a person's rows have their id and some their alias. */
const READY = 'guild_id NOT IN (SELECT guild_id FROM erasures)';
/** In a query with a `guild_id`: whether that club's results wait for no erasure, void or restore. */
export const IS_SETTLED = `${READY} AND guild_id NOT IN (SELECT guild_id FROM recounts)`;
const NEXT_GAME = `SELECT guild_id AS guildId, game_id AS id FROM recounts WHERE ${READY}`;
const NEXT_RATING = `SELECT guild_id AS guildId, after_time AS time, after_id AS id FROM rerating WHERE ${READY}`;
const ANY_LEFT = `SELECT 1 FROM (${NEXT_GAME}) UNION ALL SELECT 1 FROM (${NEXT_RATING})`;

/** Notes that a game has been voided or restored, in the transaction that did it. Twice is as good as never. */
export function askRecount({ sql }: StoreCore, guildId: string, gameId: string): void {
  if (sql.run('DELETE FROM recounts WHERE guild_id = ? AND game_id = ?', guildId, gameId) === 0)
    sql.run('INSERT INTO recounts VALUES (?, ?)', guildId, gameId);
}

/** Counts one such game in the caller's transaction, unless it must wait for an erasure. */
export function recountAtOnce(store: StoreCore, guildId: string, id: string): void {
  const { sql } = store;
  if (sql.run(`DELETE FROM recounts WHERE guild_id = ? AND game_id = ? AND ${READY}`, guildId, id) === 0)
    return;
  const game = findGame(sql, id) as TableRecord;
  countWhole(store, game, isSanctioned(store, guildId, 'void', id) ? -1 : 1);
  new Rater(store).doubtFrom(game);
  for (const feature of store.modules.features) feature.recounted?.(store, game);
}

/** Does what a moderator waits for: the voided and restored games themselves, and the first ratings that follow. */
export function recount(store: StoreCore): Promise<void> {
  return rerate(store, GAMES_AWAITED);
}

/** Does what is left to do. A running bot calls it whenever something has changed. */
export async function rerate(store: StoreCore, mostRated = Infinity): Promise<void> {
  const { sql } = store;
  if (!sql.db.open || !sql.row(ANY_LEFT)) return;
  await sql.writeInSlices(reratingSteps(store, mostRated)).catch((err: unknown) => {
    if (!(err instanceof SaveFailed)) throw err;
  });
}

function* reratingSteps(store: StoreCore, mostRated: number): Steps {
  const { sql } = store;
  for (let rated = 0; rated < mostRated; rated += GAMES_PER_STEP) {
    for (let game; (game = sql.row<{ guildId: string; id: string }>(NEXT_GAME)); yield)
      recountAtOnce(store, game.guildId, game.id);
    const from = sql.row<{ guildId: string; time: number; id: string }>(NEXT_RATING);
    if (!from) return;
    const last = new Rater(store).rateAfter(from.guildId, from.time, from.id, GAMES_PER_STEP);
    if (last) sql.run('REPLACE INTO rerating VALUES (?, ?, ?)', from.guildId, last.ending?.at, last.id);
    else sql.run('DELETE FROM rerating WHERE guild_id = ?', from.guildId);
    yield;
  }
}
