import type { IncomingMessage, ServerResponse } from 'node:http';
import type { Cancel, Clock } from '../../lib/clock.js';
import type { Upload } from '../model.js';
import { rateLimited, type Headers, type RateLimits } from './rate-limits.js';
import { isMalformed, Refusal, refusal } from '../refusals.js';
import { readBody } from './request-body.js';

export interface ApiRequest {
  method: string;
  /** Decoded, without `/api/v10`. */
  path: string;
  /** The path as Discord's OpenAPI file spells it, such as `/channels/{channel_id}/messages`. */
  route: string;
  query: URLSearchParams;
  body: unknown;
  files: Upload[];
  /** When it arrived, on Discord's clock. */
  at: number;
}

interface Answer {
  /** 0 if the connection was reset. */
  status: number;
  /** Discord's error code, or 0. */
  code: number;
  response: unknown;
  malformed: boolean;
  /** Those that come with a refusal. */
  headers?: Headers;
}

export interface AnsweredRequest extends ApiRequest, Answer {
  fault: Fault | undefined;
}

/** `when` says whether the request has taken effect by then; the default is `before`. */
export type Fault =
  /** For a 429 that names no wait, use an `error`. */
  | { kind: 'rate-limit'; retryAfterMs: number; global?: boolean; shared?: boolean; code?: number }
  | { kind: 'error'; status: number; code?: number; when?: 'before' | 'after' }
  | { kind: 'reset'; when?: 'before' | 'after' }
  | { kind: 'stall'; ms: number; when?: 'before' | 'after' };

export interface Call extends ApiRequest {
  param: (name: string) => string;
  /** The answer's status and headers, for a handler to change. */
  status: number;
  headers: Headers;
}

export function created(call: Call, json: object): object {
  call.status = 201;
  return json;
}

/** One that returns nothing answers 204. */
export type Handler = (call: Call) => object | undefined;
/** By method and route, such as `GET /channels/{channel_id}`. The first that fits counts. */
export type Routes = Record<string, Handler>;

interface Needs {
  clock: Clock;
  token: string;
  routes: Routes;
  limits: RateLimits;
  /** Hears of each request before it is applied, and may name a fault for it. */
  onArrival: (call: Call) => Fault | undefined;
  onAnswered: (request: AnsweredRequest) => void;
}

const RESET: Answer = { status: 0, code: 0, response: undefined, malformed: false };

/** Routing, authorisation and injected faults. */
export class RestServer {
  private readonly routes: { method: string; route: string; pattern: RegExp; handle: Handler }[];
  private readonly stalls = new Map<ServerResponse, Cancel>();

  constructor(private readonly needs: Needs) {
    this.routes = Object.entries(needs.routes).map(([key, handle]) => {
      const [method = '', route = ''] = key.split(' ');
      return {
        method,
        route,
        handle,
        pattern: new RegExp(`^${route.replace(/\{(\w+)\}/g, '(?<$1>[^/]+)')}$`),
      };
    });
  }

  get stalled(): number {
    return [...this.stalls.keys()].filter((response) => !response.destroyed).length;
  }

  async serve(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const { call, handle } = this.match(request);
    try {
      Object.assign(call, await readBody(request));
    } catch (error) {
      if (request.complete) this.reply(response, call, refused(error));
      return;
    }
    const fault = this.needs.onArrival(call);
    const apply = (): Answer => this.apply(call, handle, request.headers.authorization);
    const reply = (answer: Answer): void => this.reply(response, call, answer, fault);
    if (!fault) return reply(apply());

    const early = 'when' in fault && fault.when === 'after' ? apply() : undefined;
    if (fault.kind === 'reset') reply(RESET);
    else if (fault.kind === 'error')
      reply({ ...refused(new Refusal(fault.status, fault.code ?? 0, 'Injected fault')), malformed: false });
    else if (fault.kind === 'rate-limit')
      reply(
        refused(
          rateLimited(
            fault.retryAfterMs,
            fault.global ? 'global' : fault.shared ? 'shared' : 'user',
            fault.code,
          ),
        ),
      );
    else {
      const cancel = this.needs.clock.after(fault.ms, () => {
        this.stalls.delete(response);
        reply(early ?? apply());
      });
      this.stalls.set(response, cancel);
    }
  }

  close(): void {
    for (const cancel of this.stalls.values()) cancel();
    this.stalls.clear();
  }

  private match({ method = 'GET', url = '' }: IncomingMessage): { call: Call; handle: Handler | undefined } {
    const [fullPath = '', search] = url.split('?');
    const path = /^\/api\/v10(\/.*)/.exec(fullPath)?.[1]?.replaceAll('%40', '@') ?? '';
    const found = this.routes.find((each) => each.method === method && each.pattern.test(path));
    const params = found?.pattern.exec(path)?.groups;
    const call: Call = {
      method,
      path: path || fullPath,
      route: found?.route ?? 'unknown',
      query: new URLSearchParams(search),
      body: undefined,
      files: [],
      at: this.needs.clock.now(),
      param: (name) => params?.[name] ?? '',
      status: 200,
      headers: {},
    };
    return { call, handle: found?.handle };
  }

  private apply(call: Call, handle: Handler | undefined, authorization: string | undefined): Answer {
    try {
      if (!handle) throw refusal('notFound');
      // An interaction's token authorises the routes that have it, and they are outside the global limit.
      if (!call.route.includes('_token}') && call.route !== '/gateway') {
        if (authorization !== `Bot ${this.needs.token}`) throw refusal('unauthorized');
        this.needs.limits.hidden('global');
      }
      const response = handle(call);
      return { status: response ? call.status : 204, code: 0, response, malformed: false };
    } catch (error) {
      return refused(error);
    }
  }

  private reply(response: ServerResponse, call: Call, answer: Answer, fault?: Fault): void {
    const text = JSON.stringify(answer.response);
    const content = text && { 'content-type': 'application/json', 'content-length': Buffer.byteLength(text) };
    if (answer === RESET) response.socket?.resetAndDestroy();
    else
      response
        .writeHead(answer.status, Object.assign({}, call.headers, answer.headers, content || {}))
        .end(text);
    const { method, path, route, query, body, files, at } = call;
    this.needs.onAnswered({ method, path, route, query, body, files, at, fault, ...answer });
  }
}

/** Anything but a refusal is a bug in this server or in a listener, and must not pass for a 500. */
function refused(error: unknown): Answer {
  if (!(error instanceof Refusal)) throw error;
  const { status, code, message, details, headers } = error;
  return { status, code, response: { message, code, ...details }, malformed: isMalformed(error), headers };
}
