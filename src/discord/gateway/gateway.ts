import { SimpleShardingStrategy, WebSocketManager, WebSocketShardEvents as Event } from '@discordjs/ws';
import {
  DiscordAPIError,
  GatewayCloseCodes,
  GatewayDispatchEvents as Dispatch,
  GatewayIntentBits,
  GatewayOpcodes,
  RateLimitError,
  REST,
  type APIInteraction,
  type GatewayDispatchPayload,
  type RESTOptions,
} from 'discord.js';
import type { Logger } from 'pino';
import { backoff, MINUTE, SECOND } from '../../lib/clock.js';
import { HostError, TokenRefused } from '../../lib/host-error.js';
import { Sleeps } from '../../lib/sleep.js';
import { shardOf, stampOf } from '../../lib/snowflake.js';
import type { Work } from '../../lib/work.js';
import type { Shards } from '../setup/bot-options.js';
import { Availability } from './availability.js';
import { ChannelAccess } from './channel-access.js';
import type { DiscordClock } from './discord-clock.js';
import { Liveness } from './liveness.js';
import type { Outages } from './outages.js';
import { Shard } from './shard.js';

export interface GatewayListener {
  /** A shard is connected for the first time. */
  ready(ownsGuild: (guildId: string) => boolean): void;
  interaction(raw: APIInteraction): void;
  /** Any other event. */
  event(packet: GatewayDispatchPayload): void;
}

interface Deps {
  readonly shards: Shards | undefined;
  readonly rest: Partial<RESTOptions>;
  readonly clock: DiscordClock;
  readonly outages: Outages;
  readonly work: Work;
  readonly log: Logger;
}

const WRONG_TOKEN =
  'Discord refused DISCORD_TOKEN. In the developer portal open your application, then Bot, press Reset Token, and put the new token in .env.';
const WRONG_ADDRESS = "Discord's API is not at that address (HTTP 404). Check DISCORD_API_URL.";

/** After any other code, discord.js connects again. */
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

/** A shard that reports an error goes on trying, so that is no failure of the login. */
class PatientStrategy extends SimpleShardingStrategy {
  override connect(): Promise<void> {
    return super.connect().catch(() => undefined);
  }
}

/** The connection on which Discord delivers interactions. Its events are read raw, so little of a server is kept. */
export class Gateway {
  readonly fatal: Promise<HostError>;
  /** Known once the first shard is ready. */
  applicationId = '';
  botId = '';
  /** For requests made once, at start-up, where discord.js's own waiting and retrying are what is wanted. */
  readonly rest: REST;
  readonly access = new ChannelAccess();
  private manager: WebSocketManager | null = null;
  private readonly shards = new Map<number, Shard>();
  private readonly guilds: Availability;
  private readonly sleeps: Sleeps;
  private endForGood: (error: HostError) => void = () => undefined;
  private onAllReady: () => void = () => undefined;

  constructor(private readonly deps: Deps) {
    this.fatal = new Promise((resolve) => (this.endForGood = resolve));
    this.sleeps = new Sleeps(deps.clock);
    this.guilds = new Availability(deps.outages);
    // discord.js would wait in silence, perhaps for hours.
    this.rest = new REST({
      ...deps.rest,
      rejectOnRateLimit: ({ route }) => /^\/gateway|\/commands$/.test(route),
    });
  }

  get connected(): boolean {
    return this.livenesses.length > 0 && this.livenesses.every((it) => it.upSince < Infinity);
  }

  livenessOf(guildId: string): Liveness | undefined {
    return this.shards.get(shardOf(guildId, this.shardCount))?.liveness;
  }

  /** On the local clock: since when a server's presses have been arriving; Infinity while they aren't. */
  upSince(guildId: string): number {
    return Math.max(this.livenessOf(guildId)?.upSince ?? Infinity, this.guilds.upSince(guildId));
  }

  /** Waits out whatever may pass. Rejects, with a HostError, only for what a person must mend. */
  async connect(token: string, listener: GatewayListener): Promise<void> {
    const allReady = new Promise<void>((resolve) => (this.onAllReady = resolve));
    this.manager = this.newManager(token, listener);
    const error = await Promise.race([this.fatal, this.logIn(this.manager).then(() => allReady)]);
    if (error) throw error;
  }

  async close(): Promise<void> {
    this.sleeps.close();
    for (const liveness of this.livenesses) liveness.close();
    // Without its token, what is left of the start-up requests ends at once.
    this.rest.setToken('');
    await this.manager?.destroy();
  }

  private get livenesses(): Liveness[] {
    return [...this.shards.values()].flatMap(({ liveness }) => liveness ?? []);
  }

  private get shardCount(): number {
    return this.manager?.options.shardCount ?? 1;
  }

  private shard(id: number): Shard {
    const shard =
      this.shards.get(id) ??
      new Shard(
        this.deps.outages.linkToMend({ guildId: null, shard: id, shards: this.shardCount }),
        (cause, failures) => this.waitOut(cause, failures),
      );
    this.shards.set(id, shard);
    return shard;
  }

  private async logIn(manager: WebSocketManager): Promise<void> {
    for (let failures = 1; ; failures++) {
      try {
        await manager.fetchGatewayInformation(true);
        return await manager.connect();
      } catch (error) {
        const { code, message } = error as NodeJS.ErrnoException;
        if (error instanceof DiscordAPIError && error.status === 401) throw new TokenRefused(WRONG_TOKEN);
        if (error instanceof DiscordAPIError && error.status === 404) throw new HostError(WRONG_ADDRESS);
        if (error instanceof RateLimitError)
          await this.waitOut('it is limiting this host', failures, error.retryAfter);
        else await this.waitOut(String(message || code), failures);
      }
    }
  }

  /** Never resolves once the gateway is closed. */
  private waitOut(cause: string, failures: number, least = 0): Promise<void> {
    const wait = Math.max(least, backoff(failures, SECOND, MINUTE));
    if (!this.sleeps.closed)
      this.deps.log.warn(`Waiting for Discord (${cause}). Trying again in ${Math.round(wait / SECOND)} s`);
    return this.sleeps.sleep(wait);
  }

  /** Not discord.js's Client, which would build and keep every channel and role. */
  private newManager(token: string, listener: GatewayListener): WebSocketManager {
    const { shards, log } = this.deps;
    return new WebSocketManager({
      token,
      rest: this.rest.setToken(token),
      intents: GatewayIntentBits.Guilds,
      shardIds: shards ? [...shards.ids] : null,
      shardCount: shards?.total ?? null,
      buildStrategy: (manager) => new PatientStrategy(manager),
      updateSessionInfo: (id, session) => void (this.shard(id).session = session),
      // A shard asks for its session before each handshake, so that is where it is held: for good, once closed.
      retrieveSessionInfo: async (id) => {
        await (this.sleeps.closed ? this.sleeps.sleep(0) : this.shard(id).wait);
        return this.shard(id).session;
      },
    })
      .on(Event.Hello, ({ shardId }) => this.shard(shardId).hello())
      .on(Event.HeartbeatComplete, ({ shardId }) => this.shard(shardId).liveness?.heartbeatAnswered())
      .on(Event.Closed, ({ shardId, code }) => this.closed(this.shard(shardId), FATAL_CLOSES[code]))
      .on(Event.Error, ({ shardId, error }) => {
        // What comes of it is logged anyway: a lost connection, a wait, or the line that says what to mend.
        log.debug({ err: error, shard: shardId }, 'Gateway error');
        this.shard(shardId).cause = error.message;
      })
      .on(Event.Dispatch, ({ shardId, data }) => {
        try {
          if (!this.sleeps.closed) this.dispatch(data, shardId, listener);
        } catch (err) {
          log.error({ err, event: data.t }, 'Could not handle a gateway event');
        }
      });
  }

  private dispatch(packet: GatewayDispatchPayload, shard: number, listener: GatewayListener): void {
    const { liveness } = this.shard(shard);
    if (packet.t === Dispatch.Ready)
      this.access.forget((guildId) => shardOf(guildId, this.shardCount) === shard);
    this.access.follow(packet);
    this.guilds.follow(packet, (guildId) => shardOf(guildId, this.shardCount) === shard);
    switch (packet.t) {
      case Dispatch.InteractionCreate:
        // The press comes first, and then whatever waited to know that there was none.
        listener.interaction(packet.d);
        this.deps.outages.watchClock();
        return liveness?.arrived(stampOf(packet.d.id));
      case Dispatch.Ready:
        this.applicationId = packet.d.application.id;
        this.botId = packet.d.user.id;
        return liveness ? liveness.reconnected() : this.firstConnected(shard, listener);
      case Dispatch.Resumed:
        return liveness?.reconnected();
      default:
        return listener.event(packet);
    }
  }

  private firstConnected(shard: number, listener: GatewayListener): void {
    const { shards, clock, work, log } = this.deps;
    // One that can't be sent isn't answered, which says the same.
    const sendHeartbeat = (): void => void this.sendHeartbeat(shard).catch(() => undefined);
    const { link } = this.shard(shard);
    this.shard(shard).liveness = new Liveness({
      clock,
      link,
      work,
      log: log.child({ shard }),
      sendHeartbeat,
    });
    this.deps.outages.start();
    if (this.livenesses.length === (shards?.ids.length ?? this.shardCount)) this.onAllReady();
    listener.ready((guildId) => shardOf(guildId, this.shardCount) === shard);
  }

  private async sendHeartbeat(shard: number): Promise<void> {
    const d = this.shard(shard).session?.sequence ?? null;
    await this.manager?.send(shard, { op: GatewayOpcodes.Heartbeat, d });
  }

  private closed(shard: Shard, fatal: string | undefined): void {
    if (!fatal) return shard.closed();
    this.sleeps.close();
    shard.liveness?.disconnected();
    this.endForGood(fatal === WRONG_TOKEN ? new TokenRefused(fatal) : new HostError(fatal));
  }
}
