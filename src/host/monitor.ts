import { once } from 'node:events';
import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import { isIPv6, type AddressInfo } from 'node:net';
import { collectDefaultMetrics, Counter, Gauge, Histogram, Registry } from 'prom-client';
import type { Meter } from '../discord/rest/api.js';
import type { Bot } from '../discord/setup/bot-options.js';
import { SECOND } from '../lib/clock.js';
import { HostError } from '../lib/host-error.js';

type Address = { host: string; port: number };
type Watched = Pick<Bot, 'liveTables' | 'connected' | 'inFlight'>;

/** Discord waits 3 s for an acknowledgement. */
const ACKNOWLEDGEMENT_BUCKETS = [0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2, 3];
const USUAL_REFUSALS = [0, 401, 403, 404, 429];

/** Serves `/healthz` and Prometheus `/metrics`. */
export class Monitor implements Meter {
  /** Unset until the bot has connected. */
  bot: Watched | undefined;
  /** False while what the bot stores wouldn't outlast it. */
  isStoring = (): boolean => true;
  droppedLines = (): number => 0;
  url = '';
  private readonly registry = new Registry();
  private readonly server: Server = createServer((request, response) => void this.serve(request, response));
  private readonly acknowledgements = new Histogram({
    name: 'snarkas_acknowledgement_seconds',
    help: 'Time from an interaction reaching the bot to its acknowledgement',
    buckets: ACKNOWLEDGEMENT_BUCKETS,
    registers: [this.registry],
  });
  private readonly refusals = new Counter({
    name: 'snarkas_refused_requests_total',
    help: 'Requests that Discord refused, by HTTP status; 0 if it gave no answer',
    labelNames: ['status'],
    registers: [this.registry],
  });

  static async start(address: Address): Promise<Monitor> {
    const monitor = new Monitor();
    monitor.url = await monitor.listen(address);
    return monitor;
  }

  private constructor() {
    // A rate can't be taken of a series that appears only with its first event.
    for (const status of USUAL_REFUSALS) this.refusals.inc({ status }, 0);
    this.gauge('snarkas_live_tables', 'Lobbies and games in memory', (bot) => bot.liveTables());
    this.gauge('snarkas_connected', '1 if every shard is connected', (bot) => Number(bot.connected()));
    this.gauge('snarkas_in_flight', 'Requests, thoughts and drawings under way', (bot) => bot.inFlight());
    const dropped: Counter = new Counter({
      name: 'snarkas_dropped_log_lines_total',
      help: 'Log lines that could not be written',
      registers: [this.registry],
      collect: () => {
        dropped.reset();
        dropped.inc(this.droppedLines());
      },
    });
    collectDefaultMetrics({ register: this.registry });
  }

  acknowledged(ms: number): void {
    this.acknowledgements.observe(ms / SECOND);
  }

  refused(status: number): void {
    this.refusals.inc({ status });
  }

  close(): void {
    this.server.close();
    this.server.closeAllConnections();
  }

  private async listen({ host, port }: Address): Promise<string> {
    try {
      await once(this.server.listen(port, host), 'listening');
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      throw new HostError(
        code === 'EADDRINUSE' || code === 'EACCES'
          ? `METRICS_PORT ${port} is ${code === 'EACCES' ? 'not allowed for this user' : 'in use'}. Choose another.`
          : `METRICS_HOST ${host} is not an address of this machine (${code}). Use 127.0.0.1, or 0.0.0.0 for all.`,
      );
    }
    return `http://${isIPv6(host) ? `[${host}]` : host}:${(this.server.address() as AddressInfo).port}`;
  }

  private gauge(name: string, help: string, read: (bot: Watched) => number): void {
    const collect = (): void => gauge.set(this.bot ? read(this.bot) : 0);
    const gauge: Gauge = new Gauge({ name, help, collect, registers: [this.registry] });
  }

  private async serve(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const answer = (status: number, body: string, type = 'text/plain; charset=utf-8'): void =>
      void response.writeHead(status, { 'content-type': type }).end(body);
    const path = request.url?.split('?')[0];
    if (path === '/metrics') answer(200, await this.registry.metrics(), this.registry.contentType);
    else if (path !== '/healthz') answer(404, 'Try /healthz or /metrics\n');
    else if (!this.isStoring()) answer(503, 'the database file is gone\n');
    else if (this.bot?.connected()) answer(200, 'ok\n');
    else answer(503, this.bot ? 'not connected to Discord\n' : 'starting\n');
  }
}
