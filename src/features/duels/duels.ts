import type { Services } from '../../discord/interactions/app.js';
import { SECOND, type Cancel } from '../../lib/clock.js';
import type { ChannelOrClub } from '../../tables/table-store.js';
import type { Running } from '../feature.js';
import type { Duel } from './duel.js';
import { Keeper } from './keeper.js';
import { StoredDuels } from './sql.js';

/** Every duel of this process that isn't closed. */
export class Duels implements Running {
  /** By club, and then by duel. */
  private readonly keepers = new Map<string, Map<string, Keeper>>();
  private readonly looks = new Map<string, Cancel>();
  private readonly stored: StoredDuels;
  private closed = false;

  constructor(private readonly deps: Services) {
    this.stored = new StoredDuels(deps.store);
  }

  keeperOf({ id, guildId }: Pick<Duel, 'id' | 'guildId'>): Keeper {
    const inClub = this.keepers.get(guildId) ?? new Map<string, Keeper>();
    const drop = (): void => {
      inClub.delete(id);
      if (inClub.size === 0) this.keepers.delete(guildId);
    };
    const keeper = inClub.get(id) ?? new Keeper(id, this.deps, drop);
    this.keepers.set(guildId, inClub.set(id, keeper));
    if (this.closed) keeper.close();
    return keeper;
  }

  wake(ownsGuild: (guildId: string) => boolean): void {
    for (const duel of this.stored.unclosed()) if (ownsGuild(duel.guildId)) this.keeperOf(duel).loop.ask();
  }

  /** It may be a bar, a void or an erasure. Each game's end comes here too, so they share one look. */
  changed(guildId: string): void {
    if (this.closed || !this.keepers.has(guildId) || this.looks.has(guildId)) return;
    const look = (): void => {
      this.looks.delete(guildId);
      for (const keeper of this.keepersIn(guildId)) keeper.loop.ask();
    };
    this.looks.set(guildId, this.deps.clock.after(SECOND, look));
  }

  outageOver(wasHit: (guildId: string) => boolean): void {
    for (const guildId of this.keepers.keys()) if (wasHit(guildId)) this.changed(guildId);
  }

  channelsInUse(guildId: string): string[] {
    return this.stored.unclosedAt({ guildId }).flatMap(({ channelId }) => channelId ?? []);
  }

  /** Private rounds need no channel, so the duel goes on, and its card follows the next play. */
  lost(place: ChannelOrClub): void {
    for (const duel of this.stored.unclosedAt(place))
      this.stored.change(duel, (it) => ({ ...it, channelId: null, cardId: null }));
  }

  close(): void {
    this.closed = true;
    for (const cancel of this.looks.values()) cancel();
    for (const guildId of this.keepers.keys()) for (const keeper of this.keepersIn(guildId)) keeper.close();
  }

  private keepersIn(guildId: string): Keeper[] {
    return [...(this.keepers.get(guildId)?.values() ?? [])];
  }
}
