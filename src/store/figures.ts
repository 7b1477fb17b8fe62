// Derives the `results` and `tallies` tables from games and the ledger. Every function here runs inside its
// caller's transaction, and a rebuild goes through the same ones as live play.
import type { LogEntry } from '../games/game.js';
import { at } from '../lists.js';
import { isAnonymous } from '../standings/anonymous.js';
import { featsOf } from '../standings/feats.js';
import { spansAt } from '../standings/periods.js';
import { isRated, NEWCOMER, points, ratingAfter, type Rating } from '../standings/ratings.js';
import { resultsOf } from '../standings/results.js';
import { isPerson, isSolo, playerId, type Credit, type Kind, type TableRecord } from '../tables/record.js';
import type { Connection } from './connection.js';
import { findGame, findGames, readLog } from './game-rows.js';
import { seasonAt } from './seasons.js';

/** Stores the names of a started game's people, unless they are known. */
export function rememberNames(sql: Connection, game: TableRecord): void {
  if (game.state === null) return;
  for (const { userId, name } of game.seats.filter(isPerson))
    if (!isAnonymous(userId))
      sql.run('INSERT INTO members VALUES (?, ?, ?) ON CONFLICT DO NOTHING', game.guildId, userId, name);
}

export function countGems(
  sql: Connection,
  guildId: string,
  kind: Kind,
  credit: Omit<Credit, 'reason'>,
): void {
  const column = `${prefixOf(kind, credit.practice)}_gems`;
  tally(sql, { guildId, userId: credit.userId, time: credit.at }, { [column]: credit.gems });
}

/** Counts a game that has just ended, once. */
export function countEnding(sql: Connection, game: TableRecord): void {
  if (!game.ending) return;
  countGame(sql, game, game.ending.at);
  if (!isRated(game)) return;
  // Ratings follow the order of (time, id), which games that end together may not have been saved in.
  const later = findGames(
    sql,
    'guild_id = ? AND (ended_at, id) > (?, ?) ORDER BY ended_at, id',
    game.guildId,
    game.ending.at,
    game.id,
  );
  for (const other of later) rateGame(sql, other, readLog(sql, other.id));
}

/** Throws a server's derived figures away and computes them again. */
export function rebuildFigures(sql: Connection, guildId: string): void {
  sql.run('DELETE FROM results WHERE guild_id = ?', guildId);
  sql.run('DELETE FROM tallies WHERE guild_id = ?', guildId);
  const ids = sql.rows<{ id: string }>(
    'SELECT id FROM games WHERE guild_id = ? ORDER BY ended_at NULLS LAST, id',
    guildId,
  );
  const each = (list: typeof ids, visit: (game: TableRecord) => void): void => {
    for (const { id } of list) visit(findGame(sql, id) as TableRecord);
  };
  each(ids.toReversed(), (game) => rememberNames(sql, game));
  each(ids, (game) => {
    const credits = sql.rows<{ userId: string; gems: number; practice: number; at: number }>(
      'SELECT user_id AS userId, gems, practice, at FROM gems WHERE game_id = ?',
      game.id,
    );
    for (const credit of credits)
      countGems(sql, guildId, game.kind, { ...credit, practice: credit.practice === 1 });
    if (game.ending) countGame(sql, game, game.ending.at);
  });
}

function countGame(sql: Connection, game: TableRecord, time: number): void {
  const { id, guildId, kind } = game;
  const log = readLog(sql, id);
  const practice = isSolo(game);
  const prefix = prefixOf(kind, practice);
  for (const { userId, seat, won } of resultsOf(game, log)) {
    sql.run(
      `INSERT INTO results (game_id, user_id, guild_id, kind, ended_at, seat, practice, won)
       VALUES (?, ?, ?, ?, ?, ?, ?, ?)`,
      ...[id, userId, guildId, kind, time, seat, Number(practice), Number(won)],
    );
    tally(sql, { guildId, userId, time }, { [`${prefix}_games`]: 1, [`${prefix}_wins`]: Number(won) });
  }
  for (const { userId, snarkases, bestMs } of featsOf(game, log)) {
    if (snarkases > 0) tally(sql, { guildId, userId, time }, { snarkases });
    if (bestMs !== null) tally(sql, { guildId, userId, time }, { best_ms: bestMs }, 'least');
  }
  rateGame(sql, game, log);
}

/** Sets the ratings after a game from those before it, so it may be repeated. */
function rateGame(sql: Connection, game: TableRecord, log: readonly LogEntry[]): void {
  const { id, guildId, kind, ending } = game;
  if (!ending || !isRated(game)) return;
  const before = game.seats.map(
    (seat) =>
      sql.row<Rating>(
        `SELECT mu, sigma FROM results
         WHERE guild_id = ? AND user_id = ? AND kind = ? AND (ended_at, game_id) < (?, ?) AND mu IS NOT NULL
         ORDER BY ended_at DESC, game_id DESC LIMIT 1`,
        ...[guildId, playerId(seat), kind, ending.at, id],
      ) ?? NEWCOMER,
  );
  for (const result of resultsOf(game, log)) {
    const { userId } = result;
    const after = ratingAfter(result, ending.standings, before);
    sql.run(
      'UPDATE results SET mu = ?, sigma = ?, points_before = ?, points_after = ? WHERE game_id = ? AND user_id = ?',
      ...[after.mu, after.sigma, points(at(before, result.seat)), points(after), id, userId],
    );
    tally(sql, { guildId, userId, time: ending.at }, { [`${kind}_rating`]: points(after) }, 'latest');
  }
}

function prefixOf(kind: Kind, practice: boolean): string {
  return practice ? `${kind}_practice` : kind;
}

const MERGES = {
  sum: (column: string) => `${column} + excluded.${column}`,
  least: (column: string) => `min(coalesce(${column}, excluded.${column}), excluded.${column})`,
  latest: (column: string) => `excluded.${column}`,
};

/** Merges figures, by column, into a person's tally in every span that holds the time. */
function tally(
  sql: Connection,
  { guildId, userId, time }: { guildId: string; userId: string; time: number },
  figures: Record<string, number>,
  merge: keyof typeof MERGES = 'sum',
): void {
  if (isAnonymous(userId)) return;
  const columns = Object.keys(figures);
  const upsert = `INSERT INTO tallies (guild_id, span, user_id, ${columns.join()})
    VALUES (?, ?, ?${', ?'.repeat(columns.length)})
    ON CONFLICT DO UPDATE SET ${columns.map((column) => `${column} = ${MERGES[merge](column)}`).join()}`;
  for (const span of spansAt(time, seasonAt(sql, guildId, time).number))
    sql.run(upsert, guildId, span, userId, ...Object.values(figures));
}
