import { ANONYMOUS_NAME } from '../tables/anonymous.js';
import { anonymise } from '../tournaments/rules/tournament.js';
import type { Tournament } from '../tournaments/rules/types.js';
import type { Connection } from './database/connection.js';

/** Tournaments, each as one piece of JSON. */
export class StoredTournaments {
  constructor(private readonly sql: Connection) {}

  save(cup: Tournament): void {
    const { id, guildId, ending, closed, entrants } = cup;
    const championId = entrants[ending?.champion ?? -1]?.userId ?? null;
    const values = [id, guildId, ending?.at ?? null, Number(closed), championId, JSON.stringify(cup)];
    this.sql.write(() => this.sql.run('REPLACE INTO tournaments VALUES (?, ?, ?, ?, ?, ?)', ...values));
  }

  find(id: string): Tournament | null {
    return this.where('id = ?', id)[0] ?? null;
  }

  /** The one that a server is holding, or else its last. */
  latest(guildId: string): Tournament | null {
    return (
      this.where('guild_id = ? ORDER BY ended_at IS NULL DESC, ended_at DESC LIMIT 1', guildId)[0] ?? null
    );
  }

  /** Those that are running, or have something left to show; with an id, only those that mention it. */
  unclosed(mentioning = ''): Tournament[] {
    return this.where('closed = 0 AND instr(state, ?)', mentioning);
  }

  titlesOf(guildId: string, userId: string): number {
    const query = 'SELECT count(*) AS titles FROM tournaments WHERE guild_id = ? AND champion_id = ?';
    return this.sql.row<{ titles: number }>(query, guildId, userId)?.titles ?? 0;
  }

  latestChampion(guildId: string): string | null {
    const query = `SELECT champion_id AS id FROM tournaments WHERE guild_id = ? AND champion_id IS NOT NULL
      ORDER BY ended_at DESC LIMIT 1`;
    return this.sql.row<{ id: string }>(query, guildId)?.id ?? null;
  }

  /** The ids of a server's tournaments that name a person, the running one first. */
  naming(guildId: string, userId: string): string[] {
    const query =
      'SELECT id FROM tournaments WHERE guild_id = ? AND instr(state, json_quote(?)) ORDER BY ended_at';
    return this.sql.rows<{ id: string }>(query, guildId, userId).map(({ id }) => id);
  }

  /** Takes a person out of a server's tournaments, the running one first. Yields after each. */
  *anonymise(guildId: string, userId: string, alias: string): Generator<void> {
    for (const id of this.naming(guildId, userId)) {
      const cup = this.find(id);
      if (cup)
        this.save({
          ...anonymise(cup, userId, { userId: alias, name: ANONYMOUS_NAME }),
          revision: cup.revision + 1,
        });
      yield;
    }
  }

  private where(condition: string, ...values: unknown[]): Tournament[] {
    return this.sql
      .rows<{ state: string }>(`SELECT state FROM tournaments WHERE ${condition}`, ...values)
      .map(({ state }) => JSON.parse(state) as Tournament);
  }
}
