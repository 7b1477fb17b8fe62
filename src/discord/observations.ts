import type { ResponseLike } from 'discord.js';
import type { Logger } from 'pino';

/** Logs, once each, what this Discord does where its documentation is silent. */
export class Observations {
  private readonly seen = new Set<string>();

  constructor(private readonly log: Logger) {}

  once(finding: string): void {
    if (this.isNew(finding)) this.log.info(`Observed: ${finding}`);
  }

  rateLimit(request: { method: string; fullRoute: string }, headers: ResponseLike['headers']): void {
    const limit = headers.get('X-RateLimit-Limit');
    if (limit === null) return;
    // The rest of the route holds ids and the interaction's token.
    const route = `${request.method} ${request.fullRoute.split('/', 2)[1]}`;
    if (this.isNew(`${route} ${limit}`))
      this.log.info(
        `Observed: ${route} allows ${limit} requests in about ${headers.get('X-RateLimit-Reset-After')} s`,
      );
  }

  private isNew(key: string): boolean {
    return this.seen.size < this.seen.add(key).size;
  }
}
