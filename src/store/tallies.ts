import { isAnonymous } from '../standings/anonymous.js';
import { ALL_GAMES } from '../standings/board.js';
import { spansAt } from '../standings/periods.js';
import type { Game } from '../tables/game.js';
import type { Connection } from './connection.js';
import { seasonAt } from './seasons.js';

type Counter = `${'' | 'practice_'}${'gems' | 'games' | 'wins'}` | 'feats';

export type TallyRow = Record<Counter, number> & Record<'rating' | 'best_ms', number | null>;

/** Whose figures change, and when. */
export interface Deed {
  readonly guildId: string;
  readonly userId: string;
  readonly kind: string;
  readonly time: number;
}

/**
 * Each person's running figures, by span and game. A further row holds all games together, so that any
 * leaderboard is one pass over rows that lie side by side. The caller holds a transaction.
 */
export class Tallies {
  private readonly kinds: string;

  constructor(
    private readonly sql: Connection,
    games: readonly Game[],
  ) {
    this.kinds = JSON.stringify(games.map(({ kind }) => kind));
  }

  add(deed: Deed, counts: Partial<Record<Counter, number>>): void {
    this.merge(deed, counts, (column) => `${column} + excluded.${column}`);
  }

  offerTime(deed: Deed, ms: number): void {
    this.merge(deed, { best_ms: ms }, () => 'min(coalesce(best_ms, excluded.best_ms), excluded.best_ms)');
  }

  setRating(deed: Deed, rating: number): void {
    const highest = `SELECT max(rating) FROM tallies AS own
      WHERE (own.guild_id, own.span, own.user_id) = (excluded.guild_id, excluded.span, excluded.user_id)
        AND own.kind IN (SELECT value FROM json_each('${this.kinds}'))`;
    this.merge(deed, { rating }, () => `iif(kind = '${ALL_GAMES}', (${highest}), excluded.rating)`);
  }

  private merge(deed: Deed, figures: Partial<TallyRow>, merged: (column: string) => string): void {
    const { guildId, userId, time } = deed;
    if (isAnonymous(userId)) return;
    const columns = Object.keys(figures);
    const upsert = `INSERT INTO tallies (guild_id, span, kind, user_id, ${columns.join()})
      VALUES (?, ?, ?, ?${', ?'.repeat(columns.length)})
      ON CONFLICT DO UPDATE SET ${columns.map((column) => `${column} = ${merged(column)}`).join()}`;
    for (const span of spansAt(time, seasonAt(this.sql, guildId, time).number))
      for (const kind of [deed.kind, ALL_GAMES])
        this.sql.run(upsert, guildId, span, kind, userId, ...Object.values(figures));
  }
}
