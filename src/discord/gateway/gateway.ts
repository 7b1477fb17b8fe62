import {
  Client,
  DiscordAPIError,
  Events,
  GatewayCloseCodes,
  GatewayDispatchEvents as Dispatch,
  GatewayIntentBits,
  RateLimitError,
  type APIInteraction,
  type GatewayDispatchPayload,
  type REST,
  type RESTOptions,
} from 'discord.js';
import type { Logger } from 'pino';
import { backoff, MINUTE, SECOND, type Cancel } from '../../lib/clock.js';
import { HostError } from '../../lib/host-error.js';
import { shardOf, stampOf } from '../../lib/snowflake.js';
import type { Work } from '../../lib/work.js';
import type { Shards } from '../setup/bot-options.js';
import type { DiscordClock } from './discord-clock.js';
import { Liveness } from './liveness.js';
import { Sockets } from './sockets.js';

export interface GatewayListener {
  /** A shard is connected for the first time. */
  ready(ownsGuild: (guildId: string) => boolean): void;
  interaction(raw: APIInteraction): void;
  /** It is deleted, or a thread and locked. */
  channelLost(channelId: string): void;
  /** Says which of a server's channels, threads aside, are deleted: as it happens, and at each new session. */
  channelsDeleted(guildId: string, isDeleted: (channelId: string) => boolean): void;
  guildLost(guildId: string): void;
}

interface Deps {
  readonly shards: Shards | undefined;
  readonly rest: Partial<RESTOptions>;
  readonly clock: DiscordClock;
  readonly work: Work;
  readonly log: Logger;
}

const WRONG_TOKEN =
  'Discord refused DISCORD_TOKEN. In the developer portal open your application, then Bot, press Reset Token, and put the new token in .env.';

const FATAL_CLOSES: Partial<Record<number, string>> = {
  [GatewayCloseCodes.AuthenticationFailed]: WRONG_TOKEN,
  [GatewayCloseCodes.InvalidShard]:
    'Discord refused this shard (close code 4010). Check DISCORD_SHARD_IDS and DISCORD_SHARD_TOTAL.',
  [GatewayCloseCodes.ShardingRequired]:
    'Discord wants more shards (close code 4011). Raise DISCORD_SHARD_TOTAL, or unset it.',
  [GatewayCloseCodes.InvalidAPIVersion]:
    'Discord no longer speaks this API version (close code 4012). Update snarkas-bot.',
  [GatewayCloseCodes.InvalidIntents]: 'Discord refused the intents (close code 4013). Update snarkas-bot.',
  [GatewayCloseCodes.DisallowedIntents]:
    'Discord does not allow the intents (close code 4014). Update snarkas-bot.',
};

/** The connection on which Discord delivers interactions. */
export class Gateway {
  readonly fatal: Promise<HostError>;
  /** Known once the first shard is ready. */
  applicationId = '';
  /** Made anew for each try at logging in, since discord.js destroys one that fails. */
  private client: Client | null = null;
  private sockets: Sockets | null = null;
  /** By shard, from its first session on. */
  private readonly livenesses = new Map<number, Liveness>();
  private readonly waits = new Set<Cancel>();
  private endForGood: (error: HostError) => void = () => undefined;
  private onAllReady: () => void = () => undefined;
  private ended = false;

  constructor(private readonly deps: Deps) {
    this.fatal = new Promise((resolve) => (this.endForGood = resolve));
  }

  /** For requests made once, at start-up, where discord.js's own waiting and retrying are what is wanted. */
  get rest(): REST {
    if (!this.client) throw new Error('The gateway has not connected');
    return this.client.rest;
  }

  get connected(): boolean {
    return this.livenesses.size > 0 && [...this.livenesses.values()].every((it) => it.upSince < Infinity);
  }

  livenessOf(guildId: string): Liveness | undefined {
    return this.livenesses.get(this.shardOf(guildId));
  }

  /** Waits out whatever may pass. Rejects, with a HostError, only for what a person must mend. */
  async connect(token: string, listener: GatewayListener): Promise<void> {
    const allReady = new Promise<void>((resolve) => (this.onAllReady = resolve));
    const error = await Promise.race([this.fatal, this.logIn(token, listener).then(() => allReady)]);
    if (error) throw error;
  }

  async close(): Promise<void> {
    this.ended = true;
    for (const cancel of this.waits) cancel();
    for (const liveness of this.livenesses.values()) liveness.close();
    this.sockets?.close();
    await this.client?.destroy();
  }

  private async logIn(token: string, listener: GatewayListener): Promise<void> {
    for (let failures = 1; ; failures++) {
      try {
        this.client = this.newClient(listener);
        return void (await this.client.login(token));
      } catch (error) {
        const { code, message } = error as { code?: unknown; message?: unknown };
        if (code === 'TokenInvalid') throw new HostError(WRONG_TOKEN);
        if (error instanceof DiscordAPIError && error.status === 404)
          throw new HostError("Discord's API is not at that address (HTTP 404). Check DISCORD_API_URL.");
        if (error instanceof RateLimitError)
          await this.waitOut('it is limiting this host', failures, error.retryAfter);
        else await this.waitOut(String(message || code), failures);
      }
    }
  }

  /** Never resolves once the gateway is closed. */
  private waitOut(cause: string, failures: number, least = 0): Promise<void> {
    return new Promise((resolve) => {
      if (this.ended) return;
      const wait = Math.max(least, backoff(failures, SECOND, MINUTE));
      this.deps.log.warn(`Waiting for Discord (${cause}). Trying again in ${Math.round(wait / SECOND)} s`);
      const cancel = this.deps.clock.after(wait, () => {
        this.waits.delete(cancel);
        resolve();
      });
      this.waits.add(cancel);
    });
  }

  private newClient(listener: GatewayListener): Client {
    const { shards, rest, log } = this.deps;
    const client = new Client({
      intents: [GatewayIntentBits.Guilds],
      // discord.js would wait in silence, perhaps for hours.
      rest: { ...rest, rejectOnRateLimit: ({ route }) => /^\/gateway|\/commands$/.test(route) },
      ws: {
        buildStrategy: (manager) =>
          (this.sockets = new Sockets(manager, {
            heartbeatAnswered: (shard) => this.livenesses.get(shard)?.heartbeatAnswered(),
            waitOut: (cause, failures) => this.waitOut(cause, failures),
          })),
      },
      ...(shards ? { shards: [...shards.ids], shardCount: shards.total } : { shards: 'auto' }),
    });
    // The bot reads raw events only. discord.js would build and keep every channel and role, and no option stops it.
    Object.assign(client.ws, { handlePacket: () => true });
    client.on(Events.ShardDisconnect, ({ code }, shard) => {
      this.ended = true;
      this.livenesses.get(shard)?.disconnected();
      this.endForGood(
        new HostError(FATAL_CLOSES[code] ?? `Discord closed the connection for good (close code ${code}).`),
      );
    });
    client.on(Events.ShardReconnecting, (shard) => this.dropped(shard));
    // What comes of it is logged anyway: a lost connection, a wait, or the line that says what to mend.
    client.on(Events.ShardError, (err, shard) => log.debug({ err, shard }, 'Gateway error'));
    client.on(Events.Error, (err) => log.warn({ err }, 'discord.js reported an error'));
    client.on(Events.Raw, (packet: GatewayDispatchPayload, shard: number) => {
      try {
        if (!this.ended) this.dispatch(packet, shard, listener);
      } catch (err) {
        log.error({ err, event: packet.t }, 'Could not handle a gateway event');
      }
    });
    return client;
  }

  private dispatch(packet: GatewayDispatchPayload, shard: number, listener: GatewayListener): void {
    switch (packet.t) {
      case Dispatch.InteractionCreate:
        // The press comes first, and then whatever waited to know that there was none.
        listener.interaction(packet.d);
        return this.livenesses.get(shard)?.arrived(stampOf(packet.d.id));
      case Dispatch.Ready:
        this.applicationId = packet.d.application.id;
        return this.livenesses.has(shard) ? this.reconnected(shard) : this.firstConnected(shard, listener);
      case Dispatch.Resumed:
        return this.reconnected(shard);
      case Dispatch.GuildCreate: {
        const { id, unavailable, channels } = packet.d;
        if (!unavailable) listener.channelsDeleted(id, (asked) => !channels.some((it) => it.id === asked));
        return;
      }
      case Dispatch.ChannelDelete:
        listener.channelLost(packet.d.id);
        return listener.channelsDeleted(packet.d.guild_id, (asked) => asked === packet.d.id);
      case Dispatch.ThreadDelete:
        return listener.channelLost(packet.d.id);
      case Dispatch.ThreadUpdate:
        if (packet.d.thread_metadata?.locked) listener.channelLost(packet.d.id);
        return;
      case Dispatch.GuildDelete:
        // `unavailable` is an outage at Discord; without it the bot was removed.
        if (!packet.d.unavailable) listener.guildLost(packet.d.id);
    }
  }

  private firstConnected(shard: number, listener: GatewayListener): void {
    const { clock, work, log } = this.deps;
    const sendHeartbeat = (): void => this.sockets?.sendHeartbeat(shard);
    const liveness = new Liveness({ clock, work, log: log.child({ shard }), sendHeartbeat });
    this.livenesses.set(shard, liveness);
    liveness.connected();
    if (this.livenesses.size === this.client?.ws.shards.size) this.onAllReady();
    listener.ready((guildId) => this.shardOf(guildId) === shard);
  }

  private reconnected(shard: number): void {
    this.livenesses.get(shard)?.connected();
    this.deps.log.info({ shard }, 'Connected to Discord again');
  }

  private dropped(shard: number): void {
    const liveness = this.livenesses.get(shard);
    if (liveness && liveness.upSince < Infinity)
      this.deps.log.warn({ shard }, 'Lost the connection to Discord; reconnecting');
    liveness?.disconnected();
  }

  private shardOf(guildId: string): number {
    return shardOf(guildId, this.client?.options.shardCount ?? 1);
  }
}
