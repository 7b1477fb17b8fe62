// The three ways to Discord, each through the host's proxy if there is one.
import type { RESTOptions } from 'discord.js';
import { createGlobalProxyAgent } from 'global-agent';
import { Agent, EnvHttpProxyAgent, Pool, type Dispatcher } from 'undici';
import { SECOND } from '../../lib/clock.js';

/** The host's `HTTPS_PROXY`, `HTTP_PROXY` and `NO_PROXY`. */
export interface ProxySettings {
  readonly https?: string;
  readonly http?: string;
  readonly except?: string;
}

/** Where Discord is, and how it is reached. */
export interface Network {
  /** An API root without the version, such as `http://127.0.0.1:4000/api`. */
  readonly apiUrl?: string;
  readonly proxy?: ProxySettings;
}

export function dispatcherFor({ proxy }: Network, options: Agent.Options = {}): Dispatcher {
  if (!proxy) return new Agent(options);
  const { https = '', http = '', except = '' } = proxy;
  const settings = { httpsProxy: https, httpProxy: http, noProxy: except, clientFactory: tunnelsThrough };
  return new EnvHttpProxyAgent({ ...options, ...settings });
}

/** undici takes a proxy's hanging up for a passing fault of the socket, and would ask again at once, without end. */
function tunnelsThrough(proxy: URL, options: object): Dispatcher {
  const pool = new Pool(proxy, { ...options, headersTimeout: 10 * SECOND });
  const tunnel = pool.connect.bind(pool);
  return Object.assign(pool, {
    connect: (to: Dispatcher.ConnectOptions) =>
      tunnel(to).catch((cause: Error) =>
        Promise.reject(new Error(`at the proxy: ${cause.message}`, { cause })),
      ),
  });
}

/** For discord.js's `REST`. */
export function restOptionsFor(network: Network): Partial<RESTOptions> {
  return { agent: dispatcherFor(network), ...(network.apiUrl && { api: network.apiUrl }) };
}

/** discord.js's WebSocket takes no agent, so this one goes under `node:http`, which nothing else here sends with. */
export function proxyWebSockets({ https, http, except }: ProxySettings): void {
  Object.assign(createGlobalProxyAgent(), { HTTPS_PROXY: https, HTTP_PROXY: http, NO_PROXY: except });
}
