import type { Connection } from '../database/connection.js';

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
    this.sql.write(() => {
      for (const { gameId, where, tokens } of rows)
        this.sql.run(
          `INSERT INTO placements (game_id, place, tokens) VALUES (?, ?, ?)
           ON CONFLICT DO UPDATE SET place = excluded.place, tokens = excluded.tokens`,
          gameId,
          where,
          tokens,
        );
    });
  }

  remove(gameId: string): void {
    this.sql.write(() => this.sql.run('DELETE FROM placements WHERE game_id = ?', gameId));
  }
}
