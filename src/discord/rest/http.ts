import { Blob } from 'node:buffer';
import { DefaultRestOptions, DefaultUserAgent, RequestMethod, Routes } from 'discord.js';
import { FormData, util } from 'undici';
import { SECOND } from '../../lib/clock.js';
import type { Picture } from '../../views/components.js';
import { Connections, restOf, type Connection } from './connections.js';
import type { Network } from './proxy.js';

const TIMEOUT = 10 * SECOND;
/** A connection that has rested for longer may have been dropped on the way, with neither end being told. */
const TRUSTED_REST = 3 * SECOND;
/** Such a one is given up when its reply is this much later than the last one was. */
const SILENCE = SECOND;
/** No warm connection rests for as long as a minute, after which routers and proxies begin to drop them. */
const WARMING = { every: 15 * SECOND, afterRest: 30 * SECOND };
/** It needs no token, and changes nothing. */
const PING: Outgoing = { method: RequestMethod.Get, path: Routes.gateway(), repeatable: true };

export interface Outgoing {
  readonly method: RequestMethod;
  /** From the API's root on. */
  readonly path: string;
  readonly body?: object;
  readonly picture?: Picture;
  /** Its sender repeats it if no reply comes, and nothing is then done twice. No other risks a rested connection. */
  readonly repeatable?: boolean;
}

export interface Reply {
  readonly status: number;
  /** By their names in lower case. */
  readonly headers: Partial<Record<string, string | string[]>>;
  readonly text: string;
}

/** Requests to Discord's API, on connections that are kept open. Sockets run on real time, so this does too. */
export class Http {
  private readonly connections: Connections;
  private readonly origin: string;
  private readonly root: string;
  private lastReply = { at: -Infinity, took: 0 };
  private warming: NodeJS.Timeout | undefined;
  private closed = false;

  constructor(network: Network) {
    const url = new URL(`${network.apiUrl ?? DefaultRestOptions.api}/v${DefaultRestOptions.version}`);
    this.origin = url.origin;
    this.root = url.pathname;
    this.connections = new Connections(network);
  }

  /** Null if no whole answer came. */
  async send(request: Outgoing, authorization?: string): Promise<Reply | null> {
    if (this.closed) return null;
    const connection = await this.connections.borrow(isQuick(request) ? Infinity : TRUSTED_REST);
    return this.exchange(connection, request, authorization);
  }

  /** From now on so many connections stand ready, however quiet it is. */
  keepWarm(count: number): void {
    const warm = (): void => {
      for (const it of this.connections.borrowCold(count, WARMING.afterRest)) void this.exchange(it, PING);
    };
    warm();
    this.warming = setInterval(warm, WARMING.every).unref();
  }

  /** Lets what has begun finish. */
  close(): void {
    this.closed = true;
    clearInterval(this.warming);
    this.connections.close();
  }

  private async exchange(
    connection: Connection,
    request: Outgoing,
    authorization?: string,
  ): Promise<Reply | null> {
    const sentAt = performance.now();
    const mayBeDead = isQuick(request) && connection.heardAt !== null;
    const hasRested = restOf(connection) > TRUSTED_REST;
    let watch: NodeJS.Timeout | undefined;
    const reply = await new Promise<Reply | null>((resolve) => {
      // While its neighbours are answered, a connection that was just used is only slow.
      const judge = (): void => void ((hasRested || this.lastReply.at < sentAt) && resolve(null));
      // After a busy second, the reply may be waiting to be read.
      if (mayBeDead) watch = setTimeout(() => setImmediate(judge), SILENCE + this.lastReply.took);
      this.dispatch(connection, request, authorization, resolve);
    });
    clearTimeout(watch);
    if (!reply) {
      this.connections.giveUp(connection, sentAt);
      return null;
    }
    const at = performance.now();
    this.lastReply = { at, took: request.picture ? this.lastReply.took : at - sentAt };
    this.connections.giveBack(connection);
    return reply;
  }

  /** `dispatch` spares each request the streams that `request` would make. */
  private dispatch(
    { dispatcher }: Connection,
    request: Outgoing,
    authorization: string | undefined,
    done: (reply: Reply | null) => void,
  ): void {
    const body = bodyOf(request);
    const headers = ['user-agent', DefaultUserAgent];
    if (authorization) headers.push('authorization', authorization);
    if (typeof body === 'string') headers.push('content-type', 'application/json');
    const reply = { status: 0, headers: {}, text: '' };
    const chunks: Buffer[] = [];
    dispatcher.dispatch(
      {
        origin: this.origin,
        method: request.method,
        path: this.root + request.path,
        headers,
        body,
        headersTimeout: TIMEOUT,
        bodyTimeout: TIMEOUT,
      },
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
          done(reply);
        },
        onError: () => done(null),
      },
    );
  }
}

/** Whether silence is reason to give it up early. An upload may well take a second. */
function isQuick({ repeatable = false, picture }: Outgoing): boolean {
  return repeatable && !picture;
}

function bodyOf({ body, picture }: Outgoing): string | FormData | undefined {
  const json = body && JSON.stringify(body);
  if (!picture) return json;
  const form = new FormData();
  form.append('files[0]', new Blob([picture.data], { type: 'image/png' }), picture.name);
  form.append('payload_json', json);
  return form;
}
