import { randomBytes } from 'node:crypto';
import { ANONYMOUS_NAME, anonymousId } from '../standings/anonymous.js';
import { isPerson, type Person } from '../tables/record.js';
import type { Connection } from './connection.js';
import { findGames, writeGame } from './game-rows.js';

/** The people who have played in each server. */
export class Members {
  constructor(private readonly sql: Connection) {}

  nameOf(guildId: string, userId: string): string | null {
    const query = 'SELECT name FROM members WHERE guild_id = ? AND user_id = ?';
    return this.sql.row<{ name: string }>(query, guildId, userId)?.name ?? null;
  }

  /** Follows a change of name. Somebody who has never played is not stored. */
  rename(guildId: string, { userId, name }: Person): void {
    if ((this.nameOf(guildId, userId) ?? name) === name) return;
    this.sql.write(() =>
      this.sql.run('UPDATE members SET name = ? WHERE guild_id = ? AND user_id = ?', name, guildId, userId),
    );
  }

  /**
   * Erases a person from one server. Their seats all get the same random id, because the others' ratings
   * can only be recomputed from an unbroken chain of games.
   */
  forget(guildId: string, userId: string): void {
    const ids = { guildId, userId, alias: anonymousId(randomBytes(8).toString('hex')) };
    const theirs = 'guild_id = @guildId AND user_id = @userId';
    this.sql.writeDurably(() => {
      this.anonymiseGames(ids);
      // A live table, or a lobby that they have left, keeps tokens under its players' ids.
      this.sql.run(
        `UPDATE placements SET tokens = replace(tokens, json_quote(@userId), json_quote(@alias))
         WHERE instr(tokens, json_quote(@userId)) AND (SELECT guild_id FROM games WHERE id = game_id) = @guildId`,
        ids,
      );
      this.sql.run(`UPDATE results SET user_id = @alias WHERE ${theirs}`, ids);
      for (const table of ['gems', 'tallies', 'members'])
        this.sql.run(`DELETE FROM ${table} WHERE ${theirs}`, ids);
    });
    this.sql.emptyJournal();
  }

  private anonymiseGames(ids: { guildId: string; userId: string; alias: string }): void {
    const { userId, alias } = ids;
    const games = findGames(
      this.sql,
      `guild_id = @guildId AND (host_id = @userId OR instr(seats, '"userId":' || json_quote(@userId)))`,
      ids,
    );
    for (const game of games) {
      const seats = game.seats.map((seat) =>
        isPerson(seat) && seat.userId === userId ? { ...seat, userId: alias, name: ANONYMOUS_NAME } : seat,
      );
      writeGame(this.sql, { ...game, seats, hostId: game.hostId === userId ? alias : game.hostId });
      this.sql.run(
        `UPDATE log SET entry = json_set(entry, '$.by', @alias) WHERE game_id = @id AND entry ->> 'by' = @userId`,
        { ...ids, id: game.id },
      );
    }
  }
}
