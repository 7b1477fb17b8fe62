import { Locales } from '../../store/clubs/locales.js';
import { readLog } from '../../store/games/game-rows.js';
import type { StoreCore } from '../../store/stored-feature.js';
import { gameOf } from '../../tables/game.js';
import type { PublicRecord, TableRecord } from '../../tables/record.js';
import { TOURNAMENTS } from './list.js';
import { entrantOf, gameEnded, isDecisive } from './rules/tournament.js';
import type { Tournament } from './rules/types.js';

export class StoredTournaments {
  constructor(private readonly store: StoreCore) {}

  /** Stores what a rule makes of a tournament, unless that is a refusal. Throws SaveFailed. */
  change<Next extends Tournament | string>(cup: Tournament, rule: (cup: Tournament) => Next): Next {
    const next: Tournament | string = rule(cup);
    if (typeof next !== 'string' && next !== cup) {
      TOURNAMENTS.put(this.store, { ...next, revision: cup.revision + 1 });
      for (const { userId } of cup.entrants)
        if (entrantOf(next, userId) === null) new Locales(this.store).release(cup.guildId, userId);
      if (next.ending && !cup.ending) this.store.changed(cup.guildId);
    }
    return next as Next;
  }

  /** Gives a game's match its result, if it has one. */
  gameEnded(game: TableRecord): void {
    const cup = this.holding(game);
    if (!cup) return;
    const { rules } = gameOf(this.store.modules.games, game);
    const log = readLog(this.store.sql, game.id);
    this.change(cup, () => gameEnded(cup, game, (seat) => rules.tookPart(log, seat)));
  }

  isDecisive(game: PublicRecord): boolean {
    const cup = this.holding(game);
    return cup !== null && isDecisive(cup, game);
  }

  find(id: string): Tournament | null {
    return TOURNAMENTS.where(this.store, 'id = ?', id)[0] ?? null;
  }

  /** The one that a server is holding, or else its last. */
  latest(guildId: string): Tournament | null {
    return (
      TOURNAMENTS.where(
        this.store,
        'guild_id = ? ORDER BY ended_at IS NULL DESC, ended_at DESC LIMIT 1',
        guildId,
      )[0] ?? null
    );
  }

  /** Those that are running, or have something left to show; with an id, only those that mention it. */
  unclosed(mentioning = ''): Tournament[] {
    return TOURNAMENTS.where(this.store, 'closed = 0 AND instr(state, ?)', mentioning);
  }

  titlesOf(guildId: string, userId: string): number {
    const query = 'SELECT count(*) AS titles FROM tournaments WHERE guild_id = ? AND champion_id = ?';
    return this.store.sql.row<{ titles: number }>(query, guildId, userId)?.titles ?? 0;
  }

  latestChampion(guildId: string): string | null {
    const query = `SELECT champion_id AS id FROM tournaments WHERE guild_id = ? AND champion_id IS NOT NULL
      ORDER BY ended_at DESC LIMIT 1`;
    return this.store.sql.row<{ id: string }>(query, guildId)?.id ?? null;
  }

  private holding({ origin }: PublicRecord): Tournament | null {
    return origin?.type === 'tournament' ? this.find(origin.id) : null;
  }
}
