import { DefaultRestOptions, DefaultUserAgent } from 'discord.js';
import { Pool, util, type Dispatcher, type FormData } from 'undici';
import { SECOND } from '../../lib/clock.js';

/** Without a limit, a bot that falls behind opens a connection for each request, and so falls further behind. */
const CONNECTIONS = 256;
const TIMEOUT = 10 * SECOND;

export interface Outgoing {
  readonly method: Dispatcher.HttpMethod;
  /** From the API's root on. */
  readonly path: string;
  readonly authorization?: string;
  /** JSON, or a form. */
  readonly body?: string | FormData;
}

export interface Reply {
  readonly status: number;
  /** By their names in lower case. */
  readonly headers: Partial<Record<string, string | string[]>>;
  readonly text: string;
}

/** Connections to Discord's API. Requests past their number wait in line. */
export class Http {
  private readonly pool: Pool;
  private readonly root: string;

  constructor(apiUrl: string = DefaultRestOptions.api) {
    const { origin, pathname } = new URL(`${apiUrl}/v${DefaultRestOptions.version}`);
    this.root = pathname;
    this.pool = new Pool(origin, { connections: CONNECTIONS, headersTimeout: TIMEOUT, bodyTimeout: TIMEOUT });
  }

  /** Null if no whole answer came. `dispatch` spares each request the streams that `request` would make. */
  send({ method, path, authorization, body }: Outgoing): Promise<Reply | null> {
    const headers = ['user-agent', DefaultUserAgent];
    if (authorization) headers.push('authorization', authorization);
    if (typeof body === 'string') headers.push('content-type', 'application/json');
    return new Promise((resolve) => {
      const reply = { status: 0, headers: {}, text: '' };
      const chunks: Buffer[] = [];
      this.pool.dispatch(
        { method, path: this.root + path, headers, body },
        {
          onConnect: () => undefined,
          onHeaders(status, raw) {
            reply.status = status;
            reply.headers = util.parseHeaders(raw);
            return true;
          },
          onData: (chunk) => chunks.push(chunk) > 0,
          onComplete() {
            reply.text = Buffer.concat(chunks).toString();
            resolve(reply);
          },
          onError: () => resolve(null),
        },
      );
    });
  }

  /** Lets what has begun finish. */
  close(): void {
    this.pool.close(() => undefined);
  }
}
