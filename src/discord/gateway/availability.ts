import { GatewayDispatchEvents as Dispatch, type GatewayDispatchPayload } from 'discord.js';
import { EVERYWHERE } from '../../store/outages.js';
import type { Link, Outages } from './outages.js';

/** Which servers Discord says are unavailable. Nobody there can press, although their shard is up. */
export class Availability {
  private readonly links = new Map<string, Link>();

  constructor(private readonly outages: Outages) {}

  /** On the local clock; Infinity while it is unavailable. */
  upSince(guildId: string): number {
    return this.links.get(guildId)?.upSince ?? -Infinity;
  }

  follow({ t: event, d: data }: GatewayDispatchPayload, isOfShard: (guildId: string) => boolean): void {
    switch (event) {
      case Dispatch.Ready: {
        // Each is unavailable until it is described. One that isn't listed has removed the bot.
        const listed = new Set(data.guilds.map(({ id }) => id));
        for (const id of this.links.keys()) if (isOfShard(id) && !listed.has(id)) this.set(id, false);
        return listed.forEach((id) => this.set(id, true));
      }
      case Dispatch.GuildCreate:
      case Dispatch.GuildDelete:
        return this.set(data.id, data.unavailable ?? false);
      case Dispatch.InteractionCreate:
        if (data.guild_id) this.set(data.guild_id, false);
    }
  }

  private set(guildId: string, unavailable: boolean): void {
    if (!unavailable) return this.links.get(guildId)?.mend();
    const link = this.links.get(guildId) ?? this.outages.link({ ...EVERYWHERE, guildId });
    this.links.set(guildId, link);
    link.fail();
  }
}
