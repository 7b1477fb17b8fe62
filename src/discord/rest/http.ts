import { Blob } from 'node:buffer';
import { DefaultRestOptions, DefaultUserAgent, type RequestMethod } from 'discord.js';
import { FormData, Pool, util } from 'undici';
import { SECOND } from '../../lib/clock.js';
import type { Picture } from '../../views/components.js';

/** Without a limit, a bot that falls behind opens a connection for each request, and so falls further behind. */
const CONNECTIONS = 256;
const TIMEOUT = 10 * SECOND;

export interface Outgoing {
  readonly method: RequestMethod;
  /** From the API's root on. */
  readonly path: string;
  readonly body?: object;
  readonly picture?: Picture;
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
  send(request: Outgoing, authorization?: string): Promise<Reply | null> {
    const body = bodyOf(request);
    const headers = ['user-agent', DefaultUserAgent];
    if (authorization) headers.push('authorization', authorization);
    if (typeof body === 'string') headers.push('content-type', 'application/json');
    return new Promise((resolve) => {
      const reply = { status: 0, headers: {}, text: '' };
      const chunks: Buffer[] = [];
      this.pool.dispatch(
        { method: request.method, path: this.root + request.path, headers, body },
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

function bodyOf({ body, picture }: Outgoing): string | FormData | undefined {
  const json = body && JSON.stringify(body);
  if (!picture) return json;
  const form = new FormData();
  form.append('files[0]', new Blob([picture.data], { type: 'image/png' }), picture.name);
  form.append('payload_json', json);
  return form;
}
