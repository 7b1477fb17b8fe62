import type { Connection } from '../database/connection.js';
import { unshelved } from '../games/game-rows.js';
import type { StoreCore } from '../stored-feature.js';
import { Members } from './members.js';

/** Stands for the club itself. */
export const CLUB = '';

/** The languages that Discord last reported, for messages that are sent with no interaction at hand. */
export class Locales {
  private readonly sql: Connection;

  constructor(private readonly store: StoreCore) {
    this.sql = store.sql;
  }

  get(guildId: string, userId: string): string | null {
    const query = 'SELECT locale FROM locales WHERE guild_id = ? AND user_id = ?';
    return this.sql.row<{ locale: string }>(query, guildId, userId)?.locale ?? null;
  }

  /** The people whose language is kept. */
  peopleIn(guildId: string): string[] {
    return this.sql.column('SELECT user_id FROM locales WHERE guild_id = ? AND user_id != ?', guildId, CLUB);
  }

  /** They have left something before it began. Their language goes, unless they have played or wait elsewhere. */
  release(guildId: string, userId: string): void {
    const { store, sql } = this;
    const seated = unshelved(`guild_id = ? AND instr(seats, '"userId":' || json_quote(?))`);
    const isNeeded =
      new Members(store).nameOf(guildId, userId) !== null ||
      sql.row(`SELECT 1 FROM games WHERE ${seated}`, guildId, userId) ||
      store.modules.features.some((it) => it.expects?.(store, guildId, userId));
    if (!isNeeded) this.set(guildId, userId, null);
  }

  /** Null forgets it. */
  set(guildId: string, userId: string, locale: string | null): void {
    if (this.get(guildId, userId) === locale) return;
    this.sql.write(() =>
      locale === null
        ? this.sql.run('DELETE FROM locales WHERE guild_id = ? AND user_id = ?', guildId, userId)
        : this.sql.run('REPLACE INTO locales VALUES (?, ?, ?)', guildId, userId, locale),
    );
  }
}
