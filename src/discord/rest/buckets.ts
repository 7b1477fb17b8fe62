import { SECOND } from '../../lib/clock.js';
import type { Reply } from './http.js';
import type { RouteLimits } from './route-limits.js';

/** Added to each wait that Discord names, which it has rounded. */
export const MARGIN = 50;

/** Discord keeps separate limits for each channel, server and interaction token. */
const OWNER = /^\/(?:(?:channels|guilds)\/\d+|webhooks\/\d+\/[^/]+)/;

export interface Bucket {
  /** How long it stays full; 0 if it has room. */
  wait(): number;
  learn(reply: Reply): void;
}

/** The limits that Discord announces in the headers of its answers. */
export class Buckets {
  /** By route. Several routes may share a bucket. */
  private readonly names = new Map<string, string>();
  /** By bucket, while it has requests: the last of them. */
  private readonly lines = new Map<string, Promise<unknown>>();

  constructor(private readonly limits: RouteLimits) {}

  /** A bucket takes one request at a time, since only its answer tells whether there is room for another. */
  async inTurn<T>(method: string, path: string, send: (bucket: Bucket) => Promise<T>): Promise<T> {
    const { names, lines, limits } = this;
    const owner = OWNER.exec(path)?.[0] ?? '';
    const route = `${method} ${path.split('/', 2)[1]}${path.slice(owner.length).replace(/\d+|@original/g, '')}`;
    const name = (): string => `${names.get(route) ?? route} ${owner}`;
    const bucket: Bucket = {
      wait: () => limits.waitFor(name()),
      learn({ headers }) {
        const named = headers['x-ratelimit-bucket'];
        if (named) names.set(route, String(named));
        if (headers['x-ratelimit-remaining'] === '0')
          limits.close(name(), Number(headers['x-ratelimit-reset-after'] ?? 0) * SECOND + MARGIN);
      },
    };
    const line = name();
    const go = (): Promise<T> => send(bucket);
    const sent = lines.get(line)?.then(go, go) ?? go();
    lines.set(line, sent);
    try {
      return await sent;
    } finally {
      if (lines.get(line) === sent) lines.delete(line);
    }
  }
}
