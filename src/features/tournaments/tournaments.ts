import type { Services } from '../../discord/interactions/app.js';
import type { Person } from '../../tables/record.js';
import type { ChannelOrClub } from '../../tables/table-store.js';
import type { Running } from '../feature.js';
import { giveUp, matchesOf, recall, rename } from './rules/tournament.js';
import type { Tournament } from './rules/types.js';
import { TournamentRunner } from './runner.js';
import { StoredTournaments } from './sql.js';

/** Every tournament of this process. A server holds one at a time. */
export class Tournaments implements Running {
  private readonly runners = new Map<string, TournamentRunner>();
  private closed = false;

  constructor(private readonly deps: Services) {}

  /** That of a stored tournament. Whatever the caller changes at once is shown afterwards. */
  runnerOf({ id, guildId }: Tournament): TournamentRunner {
    const runner =
      this.runners.get(id) ?? new TournamentRunner(id, guildId, this.deps, () => this.runners.delete(id));
    this.runners.set(id, runner);
    if (this.closed) runner.loop.close();
    runner.loop.ask();
    return runner;
  }

  /** Picks up the stored tournaments of these servers. */
  wake(ownsGuild: (guildId: string) => boolean): void {
    for (const cup of new StoredTournaments(this.deps.store).unclosed())
      if (ownsGuild(cup.guildId)) this.runnerOf(cup);
  }

  /** Somebody may have been barred, or a game that was in the way of a match may have ended. */
  changed(guildId: string): void {
    for (const runner of this.runners.values()) if (runner.guildId === guildId) runner.loop.ask();
  }

  renamed(guildId: string, { userId, name }: Person): void {
    for (const runner of this.runners.values()) {
      if (runner.guildId !== guildId) continue;
      runner.change((cup) => rename(cup, (id) => (id === userId ? name : null)));
      runner.loop.ask();
    }
  }

  outageOver(wasHit: (guildId: string) => boolean): void {
    for (const runner of this.runners.values()) if (wasHit(runner.guildId)) runner.loop.ask();
  }

  channelsInUse(guildId: string): string[] {
    const cup = new StoredTournaments(this.deps.store).latest(guildId);
    if (!cup || cup.ending) return [];
    return [
      cup.channelId,
      ...matchesOf(cup).flatMap(({ channelId, result }) => (!result && channelId) || []),
    ];
  }

  /** A server, a channel or a thread is gone. A pair that was called to it is called to another. */
  lost(place: ChannelOrClub): void {
    const placeId = 'channelId' in place ? place.channelId : place.guildId;
    const { store, clock } = this.deps;
    for (const found of new StoredTournaments(store).unclosed(placeId))
      this.runnerOf(found).change((cup) => {
        if (cup.guildId === placeId || cup.channelId === placeId) return giveUp(cup, clock.now());
        const table = matchesOf(cup).findIndex(({ channelId, result }) => channelId === placeId && !result);
        return table < 0 ? cup : recall(cup, table);
      });
  }

  close(): void {
    this.closed = true;
    for (const runner of this.runners.values()) runner.close();
  }
}
