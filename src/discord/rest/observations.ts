import type { Logger } from 'pino';
import type { Outgoing, Reply } from './http.js';

type Request = Pick<Outgoing, 'method' | 'path'>;

/** Logs, once each, what this Discord does where its documentation is silent. */
export class Observations {
  private readonly seen = new Set<string>();

  constructor(private readonly log: Logger) {}

  once(finding: string): void {
    if (this.isNew(finding)) this.log.info(`Observed: ${finding}`);
  }

  rateLimit(request: Request, headers: Reply['headers']): void {
    const limit = headers['x-ratelimit-limit'];
    if (limit === undefined) return;
    const route = routeOf(request);
    if (this.isNew(`${route} ${limit}`))
      this.log.info(
        `Observed: ${route} allows ${limit} requests in about ${headers['x-ratelimit-reset-after']} s`,
      );
  }

  /** A 429 shows a limit that no header announced. */
  refused(request: Request, failure: { readonly failed: string; readonly wait?: number }): void {
    const route = routeOf(request);
    this.log.debug(failure, `${route} failed`);
    if (failure.wait !== undefined && this.isNew(`${route} refused`))
      this.log.info(`Observed: ${route} met a further limit, with a wait of ${Math.round(failure.wait)} ms`);
  }

  private isNew(key: string): boolean {
    return this.seen.size < this.seen.add(key).size;
  }
}

/** The rest of the route holds ids and the interaction's token. */
function routeOf({ method, path }: Request): string {
  return `${method} ${path.split('/', 2)[1]}`;
}
