import { UNAWAITED, type Connection } from '../database/connection.js';

/** Both are JSON that only the Discord layer reads. */
export interface StoredPlacement {
  readonly where: string;
  /** Interaction tokens. They are never exported. */
  readonly tokens: string | null;
}

/** Where each table's messages are, so that a restart finds them again. */
export class Placements {
  constructor(private readonly sql: Connection) {}

  load(gameId: string): StoredPlacement | null {
    return this.sql.row('SELECT place AS "where", tokens FROM placements WHERE game_id = ?', gameId) ?? null;
  }

  save(rows: readonly (StoredPlacement & { readonly gameId: string })[]): void {
    const upsert = `INSERT INTO placements VALUES (@gameId, @where, @tokens)
      ON CONFLICT DO UPDATE SET place = @where, tokens = @tokens`;
    this.sql.write(() => rows.forEach((row) => this.sql.run(upsert, row)), UNAWAITED);
  }

  /** For a restored backup, which can't know how many follow-ups those tokens have had since. */
  dropRationedTokens(): void {
    this.sql.run(`UPDATE placements SET tokens = NULL WHERE instr(tokens, '"rationed"')`);
  }

  remove(gameId: string): void {
    this.sql.write(() => this.sql.run('DELETE FROM placements WHERE game_id = ?', gameId), UNAWAITED);
  }
}
