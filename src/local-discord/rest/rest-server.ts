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

export interface AnsweredRequest extends ApiRequest {
  /** 0 if the connection was reset. */
  status: number;
  /** Discord's error code, or 0. */
  code: number;
  response: unknown;
  malformed: boolean;
  fault: Fault | undefined;
}

/** `when` says whether the request has taken effect by then; the default is `before`. */
export type Fault =
  /** For a 429 that names no wait, use an `error`. */
  | { kind: 'rate-limit'; retryAfterMs: number; global?: boolean }
  | { kind: 'error'; status: number; code?: number; when?: 'before' | 'after' }
  | { kind: 'reset'; when?: 'before' | 'after' }
  | { kind: 'stall'; ms: number; when?: 'before' | 'after' };

export interface Call extends ApiRequest {
  param: (name: string) => string;
  /** The answer's headers, for a handler to add to. */
  headers: Headers;
}

export interface Route {
  method: string;
  path: string;
  status?: number;
  /** An interaction's token authorises it, and it is outside the global limit. */
  byToken?: boolean;
  /** Runs even if a fault keeps the request from `handle`. */
  onArrival?: (call: Call) => void;
  handle: (call: Call) => object | undefined;
}

interface Needs {
  clock: Clock;
  token: string;
  routes: Route[];
  limits: RateLimits;
  faultFor: (request: ApiRequest) => Fault | undefined;
  onAnswered: (request: AnsweredRequest) => void;
}

type Result = Refusal | { status: number; json: object | undefined } | 'reset';

/** Routing, authorisation and injected faults. */
export class RestServer {
  private readonly routes: (Route & { pattern: RegExp })[];
  private readonly stalls = new Map<ServerResponse, Cancel>();

  constructor(private readonly needs: Needs) {
    this.routes = needs.routes.map((route) => ({
      ...route,
      pattern: new RegExp(`^${route.path.replace(/\{(\w+)\}/g, '(?<$1>[^/]+)')}$`),
    }));
  }

  get stalled(): number {
    return [...this.stalls.keys()].filter((response) => !response.destroyed).length;
  }

  async serve(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const { call, route } = this.match(request);
    try {
      Object.assign(call, await readBody(request));
    } catch (error) {
      if (request.complete) this.reply(response, call, asRefusal(error), undefined);
      return;
    }
    route?.onArrival?.(call);
    const fault = this.needs.faultFor(call);
    const { authorization } = request.headers;
    if (!fault) return this.reply(response, call, this.apply(route, call, authorization), undefined);

    const apply = (): Result => this.apply(route, call, authorization);
    const early = 'when' in fault && fault.when === 'after' ? apply() : undefined;
    const reply = (result: Result): void => this.reply(response, call, result, fault);
    if (fault.kind === 'reset') reply('reset');
    else if (fault.kind === 'error') reply(new Refusal(fault.status, fault.code ?? 0, 'Injected fault'));
    else if (fault.kind === 'rate-limit')
      reply(rateLimited(fault.retryAfterMs, fault.global ? 'global' : 'user'));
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

  private match({ method = 'GET', url = '' }: IncomingMessage): { call: Call; route: Route | undefined } {
    const [fullPath = '', search] = url.split('?');
    const path = /^\/api\/v10(\/.*)/.exec(fullPath)?.[1]?.replaceAll('%40', '@') ?? '';
    const route = this.routes.find((each) => each.method === method && each.pattern.test(path));
    const params = route?.pattern.exec(path)?.groups;
    const call = {
      method,
      path: path || fullPath,
      route: route?.path ?? 'unknown',
      query: new URLSearchParams(search),
      body: undefined,
      files: [],
      at: this.needs.clock.now(),
      param(name: string) {
        return params?.[name] ?? '';
      },
      headers: {},
    };
    return { call, route };
  }

  private apply(route: Route | undefined, call: Call, authorization: string | undefined): Result {
    try {
      if (!route) throw refusal('notFound');
      if (!route.byToken) {
        if (authorization !== `Bot ${this.needs.token}`) throw refusal('unauthorized');
        this.needs.limits.hidden('global');
      }
      const json = route.handle(call);
      return { status: json ? (route.status ?? 200) : 204, json };
    } catch (error) {
      return asRefusal(error);
    }
  }

  private reply(response: ServerResponse, call: Call, result: Result, fault: Fault | undefined): void {
    const refused = result instanceof Refusal ? result : undefined;
    const status = result === 'reset' ? 0 : result.status;
    const json =
      result instanceof Refusal
        ? { message: result.message, code: result.code, ...result.details }
        : result === 'reset'
          ? undefined
          : result.json;

    if (result === 'reset') response.socket?.resetAndDestroy();
    else {
      const text = json && JSON.stringify(json);
      const content = text && {
        'content-type': 'application/json',
        'content-length': Buffer.byteLength(text),
      };
      response.writeHead(status, Object.assign({}, call.headers, refused?.headers, content || {})).end(text);
    }
    const { method, path, route, query, body, files, at } = call;
    const code = refused?.code ?? 0;
    const malformed = refused !== undefined && fault?.kind !== 'error' && isMalformed(refused);
    this.needs.onAnswered({
      method,
      path,
      route,
      query,
      body,
      files,
      at,
      status,
      code,
      response: json,
      fault,
      malformed,
    });
  }
}

/** Anything but a refusal is a bug in this server or in a listener, and must not pass for a 500. */
function asRefusal(error: unknown): Refusal {
  if (error instanceof Refusal) return error;
  throw error;
}
