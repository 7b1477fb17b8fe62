// `victories` has a row for each person whom a game's winner beat. It follows `results`, which has no void game.
import { ROWS_PER_STEP } from '../../store/lists/people.js';
import type { Erasure, Steps, StoreCore } from '../../store/stored-feature.js';
import { ANONYMOUS_PREFIX } from '../../tables/anonymous.js';
import { isPerson, isSolo, type PublicRecord } from '../../tables/record.js';
import { scoreFrom, type Score, type Wins } from './rules.js';

/** Partners beat nobody, and nor do two who share a win. */
const DERIVE = `INSERT INTO victories
  SELECT winner.guild_id, winner.user_id, loser.user_id, winner.ended_at, winner.game_id
  FROM results AS winner JOIN results AS loser ON loser.game_id = winner.game_id AND loser.side != winner.side
  WHERE winner.won AND NOT loser.won AND NOT winner.practice
    AND winner.user_id NOT GLOB '${ANONYMOUS_PREFIX}*' AND loser.user_id NOT GLOB '${ANONYMOUS_PREFIX}*'`;

/** Brings one ended game's rows in line with its results. */
export function countVictories({ sql }: StoreCore, game: PublicRecord): void {
  const { id, guildId, seats, ending } = game;
  if (!ending || isSolo(game)) return;
  sql.run(
    `WITH people AS (SELECT value FROM json_each(?)) DELETE FROM victories
     WHERE guild_id = ? AND user_id IN people AND loser_id IN people AND ended_at = ? AND game_id = ?`,
    ...[JSON.stringify(seats.filter(isPerson).map(({ userId }) => userId)), guildId, ending.at, id],
  );
  sql.run(`${DERIVE} AND winner.game_id = ?`, id);
}

export function rebuildVictories({ sql }: StoreCore, guildId: string): void {
  sql.run('DELETE FROM victories WHERE guild_id = ?', guildId);
  sql.run(`${DERIVE} AND winner.guild_id = ?`, guildId);
}

/** Their own wins go with every other row that has their `user_id`. */
export function* eraseDefeats({ sql }: StoreCore, erasure: Erasure): Steps {
  const next = 'SELECT min(user_id) AS id FROM victories WHERE guild_id = ? AND user_id > ?';
  for (
    let id: string | null | undefined = '';
    (id = sql.row<{ id: string | null }>(next, erasure.guildId, id)?.id);
  ) {
    const some = `DELETE FROM victories WHERE guild_id = ? AND user_id = ? AND loser_id = ? LIMIT ${ROWS_PER_STEP}`;
    while (sql.run(some, erasure.guildId, id, erasure.userId) === ROWS_PER_STEP) yield;
    yield;
  }
}

export function scoreBetween(
  store: StoreCore,
  guildId: string,
  pair: readonly [string, string],
): Score | null {
  const elsewhere = store.modules.features.flatMap((it) => it.meetings?.(store, guildId, ...pair) ?? []);
  return scoreFrom((person, after): Wins => {
    const ids = [guildId, pair[person], pair[1 - person], after];
    const theirs = 'FROM victories WHERE guild_id = ? AND user_id = ? AND loser_id = ? AND ended_at > ?';
    const atTables = store.sql.row<{ count: number; lastAt: number | null }>(
      `SELECT (SELECT count(*) ${theirs}) AS count, (SELECT max(ended_at) ${theirs}) AS lastAt`,
      ...ids,
      ...ids,
    );
    const more = elsewhere.filter(({ winnerId, at }) => winnerId === pair[person] && at > after);
    return {
      count: (atTables?.count ?? 0) + more.length,
      lastAt: more.reduce((last, { at }) => Math.max(last, at), atTables?.lastAt ?? -Infinity),
    };
  });
}
