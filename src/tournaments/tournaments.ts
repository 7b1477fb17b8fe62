import type { TableRecord } from '../tables/record.js';
import type { TournamentDeps } from './deps.js';
import { end, matchesOf, recall } from './rules/tournament.js';
import type { Tournament } from './rules/types.js';
import { Steward } from './steward.js';

/** Every tournament of this process. A server holds one at a time. */
export class Tournaments {
  private readonly stewards = new Map<string, { guildId: string; steward: Steward }>();
  private closed = false;

  constructor(private readonly deps: TournamentDeps) {}

  /** That of a stored tournament. Whatever the caller changes at once is shown afterwards. */
  stewardOf({ id, guildId }: Pick<Tournament, 'id' | 'guildId'>): Steward {
    const steward =
      this.stewards.get(id)?.steward ?? new Steward(id, this.deps, () => this.stewards.delete(id));
    this.stewards.set(id, { guildId, steward });
    if (this.closed) steward.loop.close();
    steward.loop.ask();
    return steward;
  }

  /** Picks up the stored tournaments of these servers. */
  wake(ownsGuild: (guildId: string) => boolean): void {
    for (const cup of this.deps.store.tournaments.unclosed()) if (ownsGuild(cup.guildId)) this.stewardOf(cup);
  }

  /** Inside the transaction that stores the ending. */
  gameEnded(game: TableRecord): void {
    const cup = game.origin?.type === 'tournament' && this.deps.store.tournaments.find(game.origin.id);
    if (cup) this.stewardOf(cup).referee.gameEnded(game);
    // It may have been in the way of a match.
    else this.refresh(game.guildId);
  }

  /** Something that a server's tournament goes by has changed, such as who is barred. */
  refresh(guildId: string): void {
    for (const it of this.stewards.values()) if (it.guildId === guildId) it.steward.loop.ask();
  }

  /** A server, a channel or a thread is gone. A pair that was called to it is called to another. */
  lose(placeId: string): void {
    const { store, clock } = this.deps;
    for (const found of store.tournaments.unclosed(placeId))
      this.stewardOf(found).referee.change((cup) => {
        if (cup.guildId === placeId || cup.channelId === placeId)
          return { ...end(cup, 'lost-channel', clock.now()), closed: true };
        const table = matchesOf(cup).findIndex(({ channelId, result }) => channelId === placeId && !result);
        return table < 0 ? cup : recall(cup, table);
      });
  }

  close(): void {
    this.closed = true;
    for (const { steward } of this.stewards.values()) steward.loop.close();
  }
}
