import { RateLimitError, type RESTPostAPIApplicationCommandsJSONBody as Definition } from 'discord.js';
import type { Logger } from 'pino';
import { backoff, HOUR, SECOND, type Cancel, type Clock } from '../../lib/clock.js';
import type { Work } from '../../lib/work.js';
import type { Gateway } from '../gateway/gateway.js';
import { leftoverCommands, registerCommands } from './register.js';

/** Leftovers are mostly in the server where the application was first tried. `doctor` asks more. */
const SERVERS_ASKED = 5;

interface Deps {
  readonly gateway: Gateway;
  /** Asked for at each try and not kept, since it takes every catalogue to build them. */
  define(): readonly Definition[];
  readonly clock: Clock;
  readonly work: Work;
  readonly log: Logger;
}

/** Keeps trying to register the slash commands. Meanwhile the bot plays with those that Discord has. */
export class Registrar {
  private cancelRetry: Cancel | null = null;
  private closed = false;

  constructor(private readonly deps: Deps) {}

  /** Settles when this try has ended, well or badly. */
  async register(attempt = 1): Promise<void> {
    const { gateway, clock, work, log } = this.deps;
    const definitions = this.deps.define();
    try {
      await registerCommands(gateway.rest, gateway.applicationId, definitions);
      void work.track(this.pointOutLeftovers(definitions));
    } catch (error) {
      if (this.closed) return;
      const limited = error instanceof RateLimitError;
      const wait = Math.max(limited ? error.retryAfter : 0, backoff(attempt, 10 * SECOND, HOUR));
      const cause = limited ? 'rate limit' : (error as Error).message.replaceAll('\n', ' ');
      log.warn(
        `Discord did not take the slash commands (${cause}). Games go on. Trying again in ${Math.round(wait / SECOND)} s`,
      );
      this.cancelRetry = clock.after(wait, () => void work.track(this.register(attempt + 1)));
    }
  }

  close(): void {
    this.closed = true;
    this.cancelRetry?.();
  }

  private async pointOutLeftovers(definitions: readonly Definition[]): Promise<void> {
    const { gateway, log } = this.deps;
    try {
      for await (const line of leftoverCommands(
        gateway.rest,
        gateway.applicationId,
        definitions,
        SERVERS_ASKED,
      ))
        log.warn(line);
    } catch (err) {
      log.debug({ err }, 'Could not look for leftover commands');
    }
  }
}
