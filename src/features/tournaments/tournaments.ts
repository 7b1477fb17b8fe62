import type { Services } from '../../discord/interactions/app.js';
import type { ChannelOrClub } from '../../tables/table-store.js';
import type { Running } from '../feature.js';
import { TournamentMessages } from './messages.js';
import { end, matchesOf, recall } from './rules/tournament.js';
import type { Tournament } from './rules/types.js';
import { StoredTournaments } from './sql.js';

/** Every tournament of this process. A server holds one at a time. */
export class Tournaments implements Running {
  private readonly unclosed = new Map<string, { guildId: string; messages: TournamentMessages }>();
  private closed = false;

  constructor(private readonly deps: Services) {}

  /** That of a stored tournament. Whatever the caller changes at once is shown afterwards. */
  messagesOf({ id, guildId }: Pick<Tournament, 'id' | 'guildId'>): TournamentMessages {
    const messages =
      this.unclosed.get(id)?.messages ??
      new TournamentMessages(id, this.deps, () => this.unclosed.delete(id));
    this.unclosed.set(id, { guildId, messages });
    if (this.closed) messages.loop.close();
    messages.loop.ask();
    return messages;
  }

  /** Picks up the stored tournaments of these servers. */
  wake(ownsGuild: (guildId: string) => boolean): void {
    for (const cup of new StoredTournaments(this.deps.store).unclosed())
      if (ownsGuild(cup.guildId)) this.messagesOf(cup);
  }

  /** Somebody may have been barred, or a game that was in the way of a match may have ended. */
  changed(guildId: string): void {
    for (const it of this.unclosed.values()) if (it.guildId === guildId) it.messages.loop.ask();
  }

  /** A server, a channel or a thread is gone. A pair that was called to it is called to another. */
  lost(place: ChannelOrClub): void {
    const placeId = 'channelId' in place ? place.channelId : place.guildId;
    const { store, clock } = this.deps;
    for (const found of new StoredTournaments(store).unclosed(placeId))
      this.messagesOf(found).runner.change((cup) => {
        if (cup.guildId === placeId || cup.channelId === placeId)
          return { ...end(cup, 'lost-channel', clock.now()), closed: true };
        const table = matchesOf(cup).findIndex(({ channelId, result }) => channelId === placeId && !result);
        return table < 0 ? cup : recall(cup, table);
      });
  }

  close(): void {
    this.closed = true;
    for (const { messages } of this.unclosed.values()) messages.loop.close();
  }
}
