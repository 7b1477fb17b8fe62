// Derives `results`, `times` and `tallies` from games and the ledger. It runs inside its caller's transaction, and a
// rebuild goes through the same functions as live play.
import { counted } from '../../../lib/progress.js';
import { findGame, readLog } from '../../../store/games/game-rows.js';
import { readCredits } from '../../../store/games/gems.js';
import { sanctioned } from '../../../store/sanctions.js';
import type { StoreCore } from '../../../store/stored-feature.js';
import { isAnonymous } from '../../../tables/anonymous.js';
import { gameOf } from '../../../tables/game.js';
import { isPerson, isPractice, isSolo, type Credit, type TableRecord } from '../../../tables/record.js';
import { levelOf } from '../rules/levels.js';
import { noteMissingAliases } from './aliases.js';
import { Rater } from './rater.js';
import { Tallies } from './tallies.js';

/** 1 counts something, and -1 takes it back. */
type Sign = 1 | -1;

export function countGems(
  store: StoreCore,
  { guildId, kind }: TableRecord,
  { userId, gems, practice, at }: Credit,
  sign: Sign = 1,
): void {
  new Tallies(store).add(
    { guildId, userId, kind, time: at },
    { [practice ? 'practice_gems' : 'gems']: sign * gems },
  );
}

/** Counts a game that has just ended, once. */
export function countEnding(store: StoreCore, game: TableRecord): void {
  if (game.superseded) return;
  countResults(store, game, 1);
  // Games that end together may not have been saved in the order that ratings follow.
  if (game.ending && !isSolo(game)) new Rater(store).rateAfter(game.guildId, game.ending.at, game.id);
}

/** Counts a game with all its gems, or takes all of it back. The ratings of later games are not touched. */
export function countWhole(store: StoreCore, game: TableRecord, sign: Sign): void {
  if (game.superseded) return;
  for (const credit of readCredits(store.sql, game.id)) countGems(store, game, credit, sign);
  countResults(store, game, sign);
}

/** Throws a club's derived figures away and computes them again. */
export function rebuild(store: StoreCore, guildId: string): void {
  const { sql } = store;
  for (const table of ['results', 'times', 'tallies', 'recounts', 'rerating'])
    sql.run(`DELETE FROM ${table} WHERE guild_id = ?`, guildId);
  noteMissingAliases(store, guildId);
  const query = 'SELECT id FROM games WHERE guild_id = ? ORDER BY ended_at NULLS LAST, id';
  const ids = sql.rows<{ id: string }>(query, guildId);
  const voided = new Set(sanctioned(store, guildId, 'void'));
  for (const { id } of counted('game', ids))
    if (!voided.has(id)) countWhole(store, findGame(sql, id) as TableRecord, 1);
}

function countResults(store: StoreCore, game: TableRecord, sign: Sign): void {
  const { sql } = store;
  const tallies = new Tallies(store);
  const { id, guildId, kind, seats, ending, verdict } = game;
  if (!ending) return;
  const practice = isPractice(game);
  const against = game.private ? game.origin?.type : isSolo(game) ? levelOf(seats) : null;

  const feats = gameOf(store.modules.games, game).rules.feats(readLog(sql, id), seats);
  if (sign < 0) sql.run('DELETE FROM results WHERE game_id = ?', id);
  for (const [seat, person] of seats.entries()) {
    if (!isPerson(person)) continue;
    const deed = { guildId, userId: person.userId, kind, time: ending.at };
    const row = { id, seat, practice: Number(practice), ...deed };
    const { count = 0, bestMs = null } = feats[seat] ?? {};
    const result = verdict?.findings[seat]?.result;
    const wins = result === 'won' ? sign : 0;
    if (result)
      tallies.add(deed, practice ? { practice_games: sign, practice_wins: wins } : { games: sign, wins });
    if (count > 0) tallies.add(deed, { feats: sign * count });
    if (sign < 0) {
      sql.run(
        'DELETE FROM times WHERE (guild_id, user_id, kind, ended_at, game_id) = (@guildId, @userId, @kind, @time, @id)',
        row,
      );
      if (bestMs !== null) tallies.refresh(deed, 'time', bestMs);
      tallies.refresh(deed, 'rating');
      continue;
    }
    if (result)
      sql.run(
        `INSERT INTO results (game_id, user_id, guild_id, kind, ended_at, seat, practice, won, side, against)
           VALUES (@id, @userId, @guildId, @kind, @time, @seat, @practice, @wins, @side, @against)`,
        { wins, against, side: ending.standings.findIndex((side) => side.seats.includes(seat)), ...row },
      );
    if (bestMs === null || isAnonymous(person.userId)) continue;
    sql.run('INSERT INTO times VALUES (@guildId, @userId, @kind, @time, @id, @bestMs)', { bestMs, ...row });
    tallies.offerTime(deed, bestMs);
  }
  const rater = new Rater(store);
  if (sign > 0) rater.rate(game);
  // Until an erasure is over, its person is under two ids, and ratings that follow from theirs may be wrong.
  if (sql.row('SELECT 1 FROM erasures WHERE guild_id = ?', guildId)) rater.doubtFrom(game);
}
