import { setTimeout as sleep } from 'node:timers/promises';
import { SECOND } from '../../src/lib/clock.js';
import type { Interaction } from '../../src/local-discord/interaction.js';
import type { LocalDiscord } from '../../src/local-discord/local-discord.js';
import type { DueFlip } from './probe.js';
import type { ProbedBot } from './probed-bot.js';
import { spreadOf, type Spread } from './spread.js';
import { watchUsage, type Usage } from './usage.js';

/** What is measured of both bots, in the same way. */
export interface Traffic {
  /** Made before the measuring began. */
  readonly warmUpRequests: number;
  readonly requestsPerSecond: number;
  readonly pressesPerSecond: number;
  /** From the press to its callback's arrival at Discord. */
  readonly acknowledgementMs: Spread;
  readonly cpuMsPerRequest: number;
  readonly bot: Usage;
  /** The benchmark's own process: the local Discord and the players. */
  readonly discord: Usage;
  /** These two count the warm-up too. */
  readonly unanswered: number;
  readonly rateLimitedByRoute: Record<string, number>;
}

export class Meter {
  private times: number[] | null = null;
  private readonly pending = new Set<Promise<unknown>>();
  private readonly rateLimited: Record<string, number> = {};
  private unanswered = 0;

  constructor(private readonly discord: LocalDiscord) {
    discord.on('request', ({ status, method, route }) => {
      if (status !== 429) return;
      const name = `${method} ${route}`;
      this.rateLimited[name] = (this.rateLimited[name] ?? 0) + 1;
    });
  }

  /** Call this for every interaction, as it is sent. */
  time(interaction: Interaction): void {
    const { times } = this;
    const sentAt = performance.now();
    const timed = interaction.done.then(({ state }) => {
      this.pending.delete(timed);
      if (state === 'failed') this.unanswered++;
      if (state !== 'refused') times?.push(performance.now() - sentAt);
    });
    this.pending.add(timed);
  }

  async measure(
    bot: ProbedBot,
    seconds: number,
    profile?: string,
  ): Promise<{ traffic: Traffic; flips: DueFlip[] }> {
    const counted = this.discord.traffic;
    await bot.ask('begin', { profile: profile !== undefined });
    const times: number[] = (this.times = []);
    const requestsBefore = counted.requests;
    const ownUsage = watchUsage();
    await sleep(seconds * SECOND);
    const requests = counted.requests - requestsBefore;
    const discord = ownUsage();
    this.times = null;
    const { usage, flips } = await bot.ask('end', { profile });
    await Promise.all(this.pending);
    const traffic = {
      warmUpRequests: requestsBefore,
      requestsPerSecond: requests / discord.seconds,
      pressesPerSecond: times.length / discord.seconds,
      acknowledgementMs: spreadOf(times),
      cpuMsPerRequest: usage.cpuMs / requests,
      bot: usage,
      discord,
      unanswered: this.unanswered,
      rateLimitedByRoute: { ...this.rateLimited },
    };
    return { traffic, flips };
  }
}
