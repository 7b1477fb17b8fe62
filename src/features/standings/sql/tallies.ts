import type { StoreCore } from '../../../store/stored-feature.js';
import { isAnonymous } from '../../../tables/anonymous.js';
import { ALL_GAMES } from '../rules/board.js';
import { spansIn } from './seasons.js';

type Counter = `${'' | 'practice_'}${'gems' | 'games' | 'wins'}` | 'feats';

export type TallyRow = Record<Counter | 'provisional', number> & Record<'rating' | 'best_ms', number | null>;

/** Whose figures change, and when. */
export interface Deed {
  readonly guildId: string;
  readonly userId: string;
  readonly kind: string;
  readonly time: number;
}

const IN_SPAN =
  'guild_id = @guildId AND user_id = @userId AND kind = @kind AND ended_at BETWEEN @from AND @to';
const OF_EACH_GAME = `tallies WHERE guild_id = @guildId AND span = @key AND user_id = @userId
  AND kind IN (SELECT value FROM json_each(@kinds))`;

/** Figures that are picked and not added up: their columns, and how to read one game's and all games'. */
const PICKED = {
  rating: {
    columns: 'rating, provisional',
    own: `SELECT points_after, provisional FROM results INDEXED BY results_rated WHERE ${IN_SPAN} AND mu IS NOT NULL
      ORDER BY ended_at DESC, game_id DESC LIMIT 1`,
    all: `SELECT rating, provisional FROM ${OF_EACH_GAME} AND rating IS NOT NULL ORDER BY provisional, rating DESC LIMIT 1`,
    none: 'NULL, 0',
  },
  time: {
    columns: 'best_ms',
    // Only the loss of a best time that has no equal needs a look at all of them.
    own: `SELECT CASE WHEN best_ms < @lostMs OR EXISTS (SELECT 1 FROM times WHERE ${IN_SPAN} AND ms = best_ms)
      THEN best_ms ELSE (SELECT min(ms) FROM times WHERE ${IN_SPAN}) END`,
    all: `SELECT min(best_ms) FROM ${OF_EACH_GAME}`,
    none: 'NULL',
  },
};

/**
 * Each person's running figures, by span and game. A further row holds all games together, so that any
 * leaderboard is one pass over rows that lie side by side. The caller holds a transaction.
 */
export class Tallies {
  constructor(private readonly store: StoreCore) {}

  add(deed: Deed, counts: Partial<Record<Counter, number>>): void {
    this.merge(deed, counts, (column) => `${column} + excluded.${column}`);
  }

  offerTime(deed: Deed, ms: number): void {
    this.merge(deed, { best_ms: ms }, () => 'min(coalesce(best_ms, excluded.best_ms), excluded.best_ms)');
  }

  /** Reads a person's latest rating afresh, or their best time after losing one, in every span that holds the deed. */
  refresh(deed: Deed, figure: keyof typeof PICKED, lostMs?: number): void {
    if (isAnonymous(deed.userId)) return;
    const { sql, modules } = this.store;
    const kinds = JSON.stringify(modules.games.map(({ kind }) => kind));
    const { columns, own, all, none } = PICKED[figure];
    const set = (kind: string, query: string): string =>
      `UPDATE tallies SET (${columns}) = (SELECT * FROM (${query}) UNION ALL SELECT ${none} LIMIT 1)
       WHERE guild_id = @guildId AND span = @key AND kind = ${kind} AND user_id = @userId`;
    for (const span of spansIn(sql, deed.guildId, deed.time)) {
      const values = { kinds, lostMs, ...deed, ...span };
      sql.run(set('@kind', own), values);
      sql.run(set(`'${ALL_GAMES}'`, all), values);
    }
  }

  private merge(deed: Deed, figures: Partial<TallyRow>, merged: (column: string) => string): void {
    const { sql } = this.store;
    const { guildId, userId, time } = deed;
    if (isAnonymous(userId)) return;
    const columns = Object.keys(figures);
    const upsert = `INSERT INTO tallies (guild_id, span, kind, user_id, ${columns.join()})
      VALUES (?, ?, ?, ?${', ?'.repeat(columns.length)})
      ON CONFLICT DO UPDATE SET ${columns.map((column) => `${column} = ${merged(column)}`).join()}`;
    for (const { key } of spansIn(sql, guildId, time))
      for (const kind of [deed.kind, ALL_GAMES])
        sql.run(upsert, guildId, key, kind, userId, ...Object.values(figures));
  }
}
