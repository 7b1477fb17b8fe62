import { at } from '../lib/lists.js';
import { isAnonymous } from '../standings/anonymous.js';
import { isRated, NEWCOMER, points, ratingAfter, type Rating } from '../standings/ratings.js';
import { resultsOf } from '../standings/results.js';
import { gameOf, type Game } from '../tables/game.js';
import { isPerson, isSolo, playerId, type Credit, type TableRecord } from '../tables/record.js';
import type { LogEntry } from '../tables/rules.js';
import type { Connection } from './connection.js';
import { findGame, findGames, readLog } from './game-rows.js';
import { Tallies } from './tallies.js';

/**
 * Derives `results` and `tallies` from games and the ledger. It runs inside its caller's transaction, and a
 * rebuild goes through the same methods as live play.
 */
export class Scorer {
  private readonly tallies: Tallies;

  constructor(
    private readonly sql: Connection,
    private readonly games: readonly Game[],
  ) {
    this.tallies = new Tallies(sql, games);
  }

  /** Stores the names of a started game's people, unless they are known. */
  rememberNames(game: TableRecord): void {
    if (game.state === null) return;
    for (const { userId, name } of game.seats.filter(isPerson))
      if (!isAnonymous(userId))
        this.sql.run(
          'INSERT INTO members VALUES (?, ?, ?) ON CONFLICT DO NOTHING',
          game.guildId,
          userId,
          name,
        );
  }

  countGems({ guildId, kind }: TableRecord, { userId, gems, practice, at }: Omit<Credit, 'reason'>): void {
    this.tallies.add({ guildId, userId, kind, time: at }, practice ? { practice_gems: gems } : { gems });
  }

  /** Counts a game that has just ended, once. */
  countEnding(game: TableRecord): void {
    if (!game.ending) return;
    this.countGame(game, game.ending.at);
    if (!isRated(game)) return;
    // Ratings follow the order of (time, id), which games that end together may not have been saved in.
    const later = 'guild_id = ? AND (ended_at, id) > (?, ?) ORDER BY ended_at, id';
    for (const other of findGames(this.sql, later, game.guildId, game.ending.at, game.id))
      this.rate(other, readLog(this.sql, other.id));
  }

  /** Throws a server's derived figures away and computes them again. */
  rebuild(guildId: string): void {
    const { sql } = this;
    sql.run('DELETE FROM results WHERE guild_id = ?', guildId);
    sql.run('DELETE FROM tallies WHERE guild_id = ?', guildId);
    const query = 'SELECT id FROM games WHERE guild_id = ? ORDER BY ended_at NULLS LAST, id';
    const ids = sql.rows<{ id: string }>(query, guildId);
    for (const { id } of ids.toReversed()) this.rememberNames(findGame(sql, id) as TableRecord);
    for (const { id } of ids) {
      const game = findGame(sql, id) as TableRecord;
      const credits = 'SELECT user_id AS userId, gems, practice, at FROM gems WHERE game_id = ?';
      for (const credit of sql.rows<Credit>(credits, id)) this.countGems(game, credit);
      if (game.ending) this.countGame(game, game.ending.at);
    }
  }

  private countGame(game: TableRecord, time: number): void {
    const { id, guildId, kind, seats } = game;
    const log = readLog(this.sql, id);
    const practice = isSolo(game);
    for (const { userId, seat, won } of resultsOf(game, log)) {
      const wins = Number(won);
      this.sql.run(
        `INSERT INTO results (game_id, user_id, guild_id, kind, ended_at, seat, practice, won)
         VALUES (?, ?, ?, ?, ?, ?, ?, ?)`,
        ...[id, userId, guildId, kind, time, seat, Number(practice), wins],
      );
      const counts = practice ? { practice_games: 1, practice_wins: wins } : { games: 1, wins };
      this.tallies.add({ guildId, userId, kind, time }, counts);
    }
    for (const [seat, { count, bestMs }] of gameOf(this.games, game).rules.feats(log, seats).entries()) {
      const person = seats[seat];
      if (!isPerson(person)) continue;
      const deed = { guildId, userId: person.userId, kind, time };
      if (count > 0) this.tallies.add(deed, { feats: count });
      if (bestMs !== null) this.tallies.offerTime(deed, bestMs);
    }
    this.rate(game, log);
  }

  /** Sets the ratings after a game from those before it, so it may be repeated. */
  private rate(game: TableRecord, log: readonly LogEntry[]): void {
    const { id, guildId, kind, ending } = game;
    if (!ending || !isRated(game)) return;
    const before = game.seats.map(
      (seat) =>
        this.sql.row<Rating>(
          `SELECT mu, sigma FROM results
           WHERE guild_id = ? AND user_id = ? AND kind = ? AND (ended_at, game_id) < (?, ?) AND mu IS NOT NULL
           ORDER BY ended_at DESC, game_id DESC LIMIT 1`,
          ...[guildId, playerId(seat), kind, ending.at, id],
        ) ?? NEWCOMER,
    );
    for (const result of resultsOf(game, log)) {
      const { userId } = result;
      const after = ratingAfter(result, ending.standings, before);
      this.sql.run(
        'UPDATE results SET mu = ?, sigma = ?, points_before = ?, points_after = ? WHERE game_id = ? AND user_id = ?',
        ...[after.mu, after.sigma, points(at(before, result.seat)), points(after), id, userId],
      );
      this.tallies.setRating({ guildId, userId, kind, time: ending.at }, points(after));
    }
  }
}
