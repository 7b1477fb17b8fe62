import { shardOf } from '../../lib/club-ids.js';
import type { Observations } from '../rest/observations.js';
import type { ChannelAccess } from './channel-access.js';

/**
 * Which of this process's shards brings a club's presses. It is the club's own, except perhaps for a server without
 * the bot: Discord doesn't say whether that goes by its id, or to shard 0 as all else without a shard does.
 */
export class Carriers {
  /** For each such server, the shard of its last interaction. */
  private readonly heardOn = new Map<string, number>();

  constructor(
    private readonly ids: readonly number[],
    private readonly total: number,
    private readonly access: ChannelAccess,
    private readonly observations: Observations,
  ) {}

  ownShardOf(clubId: string): number {
    return shardOf(clubId, this.total);
  }

  /** Whether the club is this process's, whichever process hears it. */
  serves(clubId: string): boolean {
    return this.ids.includes(this.ownShardOf(clubId));
  }

  heard(clubId: string, shard: number): void {
    const own = this.ownShardOf(clubId);
    if (this.access.hasBot(clubId) || (own === 0 && shard === 0)) return;
    this.observations.once(
      `a server without the bot is heard on ${shard === own ? 'its own shard' : `shard ${shard}`}`,
    );
    if (this.serves(clubId)) this.heardOn.set(clubId, shard);
  }

  /** The one that is known to, or else all that may. */
  of(clubId: string): number[] {
    const known = this.access.hasBot(clubId) ? undefined : this.heardOn.get(clubId);
    return known === undefined ? this.possibleFor(clubId) : [known];
  }

  /** Its own first. Unlike `of`, it loses none by a press, so time that was given back for an outage stays given. */
  possibleFor(clubId: string): number[] {
    const own = this.ownShardOf(clubId);
    if (this.access.hasBot(clubId) || !this.serves(clubId)) return [own];
    return [...new Set([own, 0, this.heardOn.get(clubId) ?? own])].filter((id) => this.ids.includes(id));
  }
}
