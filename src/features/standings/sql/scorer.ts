import type { Connection } from '../../../store/database/connection.js';
import { findGame, readLog } from '../../../store/games/game-rows.js';
import { readCredits } from '../../../store/games/gems.js';
import { sanctioned } from '../../../store/sanctions.js';
import type { StoreCore } from '../../../store/stored-feature.js';
import { isAnonymous } from '../../../tables/anonymous.js';
import { gameOf } from '../../../tables/game.js';
import { isPerson, isSolo, type Credit, type TableRecord } from '../../../tables/record.js';
import { levelOf } from '../rules/levels.js';
import { Rater } from './rater.js';
import { Tallies } from './tallies.js';

/** 1 counts something, and -1 takes it back. */
type Sign = 1 | -1;

/**
 * Derives `results`, `times` and `tallies` from games and the ledger. It runs inside its caller's transaction, and a
 * rebuild goes through the same methods as live play.
 */
export class Scorer {
  readonly rater: Rater;
  private readonly tallies: Tallies;

  private readonly sql: Connection;

  constructor(private readonly store: StoreCore) {
    this.sql = store.sql;
    this.tallies = new Tallies(store.sql, store.modules.games);
    this.rater = new Rater(store.sql, this.tallies);
  }

  countGems({ guildId, kind }: TableRecord, { userId, gems, practice, at }: Credit, sign: Sign = 1): void {
    this.tallies.add(
      { guildId, userId, kind, time: at },
      { [practice ? 'practice_gems' : 'gems']: sign * gems },
    );
  }

  /** Counts a game that has just ended, once. */
  countEnding(game: TableRecord): void {
    if (!game.ending) return;
    this.countResults(game, game.ending.at, 1);
    // Games that end together may not have been saved in the order that ratings follow.
    if (!isSolo(game)) this.rater.rateAfter(game.guildId, game.ending.at, game.id);
  }

  /** Counts a game with all its gems, or takes all of it back. The ratings of later games are not touched. */
  countWhole(game: TableRecord, sign: Sign): void {
    for (const credit of readCredits(this.sql, game.id)) this.countGems(game, credit, sign);
    if (game.ending) this.countResults(game, game.ending.at, sign);
  }

  /** Throws a server's derived figures away and computes them again. */
  rebuild(guildId: string): void {
    const { sql } = this;
    for (const table of ['results', 'times', 'tallies', 'rerating'])
      sql.run(`DELETE FROM ${table} WHERE guild_id = ?`, guildId);
    const query = 'SELECT id FROM games WHERE guild_id = ? ORDER BY ended_at NULLS LAST, id';
    const ids = sql.rows<{ id: string }>(query, guildId);
    const voided = new Set(sanctioned(this.store, guildId, 'void'));
    for (const { id } of ids) if (!voided.has(id)) this.countWhole(findGame(sql, id) as TableRecord, 1);
  }

  private countResults(game: TableRecord, time: number, sign: Sign): void {
    const { sql, tallies } = this;
    const { id, guildId, kind, seats, ending, verdict } = game;
    const practice = isSolo(game);
    const against = game.private ? game.origin?.type : practice ? levelOf(seats) : null;

    const feats = gameOf(this.store.modules.games, game).rules.feats(readLog(sql, id), seats);
    if (sign < 0) sql.run('DELETE FROM results WHERE game_id = ?', id);
    for (const [seat, person] of seats.entries()) {
      if (!isPerson(person)) continue;
      const deed = { guildId, userId: person.userId, kind, time };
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
        tallies.refresh(deed, 'time');
        tallies.refresh(deed, 'rating');
        continue;
      }
      if (result)
        sql.run(
          `INSERT INTO results (game_id, user_id, guild_id, kind, ended_at, seat, practice, won, side, against)
           VALUES (@id, @userId, @guildId, @kind, @time, @seat, @practice, @wins, @side, @against)`,
          { wins, against, side: ending?.standings.findIndex((side) => side.seats.includes(seat)), ...row },
        );
      if (bestMs === null || isAnonymous(person.userId)) continue;
      sql.run('INSERT INTO times VALUES (@guildId, @userId, @kind, @time, @id, @bestMs)', { bestMs, ...row });
      tallies.offerTime(deed, bestMs);
    }
    if (sign > 0) this.rater.rate(game);
  }
}
