// The bot has its own epoch and `shardOf`. Sharing them would let a mistake in either pass every test.
import type { Clock } from '../lib/clock.js';

export const DISCORD_EPOCH = Date.UTC(2015, 0, 1);

/** The id that Discord would give to the `serial`th thing made in a millisecond. */
export function snowflakeAt(time: number, serial = 0): string {
  return String((BigInt(Math.floor(time) - DISCORD_EPOCH) << 22n) | BigInt(serial));
}

export function shardOf(guildId: string, shardTotal: number): number {
  return Number((BigInt(guildId) >> 22n) % BigInt(shardTotal));
}

/** Ids that carry the clock's millisecond, and rise within it. */
export class Snowflakes {
  private time = 0;
  private serial = 0;

  constructor(private readonly clock: Clock) {}

  next(): string {
    const now = Math.floor(this.clock.now());
    this.serial = now > this.time ? 0 : this.serial + 1;
    this.time = Math.max(this.time, now);
    return snowflakeAt(this.time, this.serial);
  }
}
