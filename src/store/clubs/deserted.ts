// A conversation's id alone points to its people, so nothing is kept of one in which nobody has anything left.
import { isConversation } from '../../lib/club-ids.js';
import { isAnonymous } from '../../tables/anonymous.js';
import { isOpen, isSeated, type TableRecord } from '../../tables/record.js';
import type { Connection } from '../database/connection.js';
import { peopleOfGame } from '../games/anonymise.js';
import { deleteGames, findGames } from '../games/game-rows.js';
import { ANY_CLUB, ERASED } from '../lists/erased.js';
import { ROWS_PER_STEP } from '../lists/people.js';
import type { Steps, StoreCore } from '../stored-feature.js';
import { Members } from './members.js';
import { hasItems, personalTables } from './whereabouts.js';

/** Deletes every row that names a club or one of its games, but for its record of erasures, which goes to `heir`. */
export function deleteClub(sql: Connection, guildId: string, heir: string): void {
  sql.run(`UPDATE ${ERASED.name} SET guild_id = ? WHERE guild_id = ?`, heir, guildId);
  deleteGames(sql, sql.column('SELECT id FROM games WHERE guild_id = ?', guildId));
  for (const table of sql.tablesWith('guild_id')) sql.run(`DELETE FROM ${table} WHERE guild_id = ?`, guildId);
}

/** Deletes a conversation that is deserted, and the last traces of any club that has no items. */
export function* forgetIfDeserted(store: StoreCore, guildId: string): Steps {
  const isDue = (): boolean =>
    isConversation(guildId) ? isDeserted(store, guildId) : !hasItems(store, guildId);
  if (!isDue()) return;
  yield* deleteHistory(store, guildId);
  if (isDue()) deleteClub(store.sql, guildId, ANY_CLUB);
}

/** What somebody shared with an erased person, such as a challenge that they never took up, is no reason to keep it. */
function isDeserted(store: StoreCore, guildId: string): boolean {
  const { sql, modules } = store;
  const hasRows = (table: string): unknown =>
    sql.row(`SELECT 1 FROM ${table} WHERE guild_id = ? AND user_id GLOB '[0-9]*'`, guildId);
  if (personalTables(store).some(hasRows)) return false;
  const isTheirs = (people: string[]): boolean => people.length > 0 && !people.some(isAnonymous);
  const isWanted = (game: TableRecord): boolean =>
    isTheirs(peopleOfGame(game)) ||
    (isOpen(game) && peopleOfGame(game).some((it) => !isAnonymous(it) && isSeated(game, it)));
  // Whoever was dealt into a game has a row of their own.
  if (findGames(sql, `guild_id = ? AND state IS NULL`, guildId).some(isWanted)) return false;
  for (const list of modules.features.flatMap((it) => it.lists ?? []))
    for (const item of list.items(store, guildId)) if (isTheirs(list.peopleIn(item))) return false;
  return true;
}

/** The bulk of a club: its figures, and then the games that they come from. It stops if somebody plays there again. */
function* deleteHistory(store: StoreCore, guildId: string): Steps {
  const { sql } = store;
  const isInUse = (): boolean => new Members(store).anyIn(guildId);
  for (const table of sql.tablesWith('guild_id', 'game_id'))
    while (!isInUse() && sql.run(`DELETE FROM ${table} WHERE guild_id = ? LIMIT ${ROWS_PER_STEP}`, guildId))
      yield;
  const played = `SELECT id FROM games WHERE guild_id = ? AND ended_at IS NOT NULL AND state IS NOT NULL LIMIT ${ROWS_PER_STEP}`;
  while (!isInUse() && deleteGames(sql, sql.column(played, guildId))) yield;
}
