import type { Steps, StoreCore } from '../../../store/stored-feature.js';
import { isSolo, type TableRecord } from '../../../tables/record.js';
import { SaveFailed } from '../../../tables/table-store.js';
import { Rater } from './rater.js';
import { countWhole } from './scorer.js';

const GAMES_PER_STEP = 2;

/** Takes a game out of the figures, or with 1 puts it back. The caller holds a transaction, and then calls `rerate`. */
export function recount(store: StoreCore, game: TableRecord, sign: 1 | -1): void {
  if (!game.ending) return;
  countWhole(store, game, sign);
  if (isSolo(game)) return;
  store.sql.run(
    `INSERT INTO rerating VALUES (?, ?, ?) ON CONFLICT DO UPDATE
     SET after_time = excluded.after_time, after_id = excluded.after_id
     WHERE (excluded.after_time, excluded.after_id) < (after_time, after_id)`,
    ...[game.guildId, game.ending.at, game.id],
  );
}

/**
 * Works out again the ratings that followed a voided game, a slice at a time. How far it has come is stored, so
 * that whatever a stop or a failed write cuts short is finished by the next call.
 */
export async function rerate(store: StoreCore): Promise<void> {
  if (!store.sql.row('SELECT 1 FROM rerating')) return;
  await store.sql.writeInSlices(reratingSteps(store)).catch((err: unknown) => {
    if (!(err instanceof SaveFailed)) throw err;
  });
}

function* reratingSteps(store: StoreCore): Steps {
  const { sql } = store;
  const rater = new Rater(store);
  const next = 'SELECT guild_id AS guildId, after_time AS time, after_id AS id FROM rerating';
  for (let from; (from = sql.row<{ guildId: string; time: number; id: string }>(next)); yield) {
    const last = rater.rateAfter(from.guildId, from.time, from.id, GAMES_PER_STEP);
    if (last) sql.run('REPLACE INTO rerating VALUES (?, ?, ?)', from.guildId, last.ending?.at, last.id);
    else sql.run('DELETE FROM rerating WHERE guild_id = ?', from.guildId);
  }
}
