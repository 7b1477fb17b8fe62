import { DefaultWebSocketManagerOptions, SimpleIdentifyThrottler } from '@discordjs/ws';
import {
  DiscordAPIError,
  GatewayCloseCodes,
  GatewayDispatchEvents as Dispatch,
  GatewayIntentBits,
  RateLimitError,
  REST,
  Routes,
  type APIGatewayBotInfo,
  type APIInteraction,
  type GatewayDispatchPayload,
  type RESTOptions,
} from 'discord.js';
import type { Logger } from 'pino';
import { backoff, MINUTE, SECOND, type Clock } from '../../lib/clock.js';
import { HostError, TokenRefused } from '../../lib/host-error.js';
import { range } from '../../lib/lists.js';
import { Sleeps } from '../../lib/sleep.js';
import { stampOf } from '../../lib/snowflake.js';
import type { Work } from '../../lib/work.js';
import type { StoredLogins } from '../../store/logins.js';
import { covers, type Scope } from '../../store/outages.js';
import type { Observations } from '../rest/observations.js';
import type { Shards } from '../setup/bot-options.js';
import { Availability } from './availability.js';
import { Carriers } from './carriers.js';
import { ChannelAccess } from './channel-access.js';
import type { DiscordClock } from './discord-clock.js';
import type { Liveness } from './liveness.js';
import { Logins } from './logins.js';
import type { Outages } from './outages.js';
import { Shard } from './shard.js';

export interface GatewayListener {
  /** These clubs can be heard for the first time. Each is named once. */
  ready(ownsGuild: (guildId: string) => boolean): void;
  /** Without `isOurs`, the server is another process's, which Discord didn't send it to. */
  interaction(raw: APIInteraction, isOurs: boolean): void;
  /** Any other event. */
  event(packet: GatewayDispatchPayload): void;
}

interface Deps {
  readonly shards: Shards | undefined;
  readonly rest: Partial<RESTOptions>;
  readonly clock: DiscordClock;
  readonly networkClock: Clock;
  readonly outages: Outages;
  readonly logins: StoredLogins;
  readonly observations: Observations;
  readonly work: Work;
  readonly log: Logger;
}

const WRONG_TOKEN =
  'Discord refused DISCORD_TOKEN. In the developer portal open your application, then Bot, press Reset Token, and put the new token in .env.';
const WRONG_ADDRESS = "Discord's API is not at that address (HTTP 404). Check DISCORD_API_URL.";

const FATAL_STATUSES: Partial<Record<number, string>> = { 401: WRONG_TOKEN, 404: WRONG_ADDRESS };
/** `Shard` times the answer to a login itself. */
const TIMEOUTS = { handshakeTimeout: 10 * SECOND, helloTimeout: 15 * SECOND, readyTimeout: null };

/** After any other code, the shard connects again. */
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

/** The connection on which Discord delivers interactions. Its events are read raw, so little of a server is kept. */
export class Gateway {
  readonly fatal: Promise<HostError>;
  /** Known once the first shard is ready. */
  applicationId = '';
  botId = '';
  /** For requests made once, at start-up, where discord.js's own waiting and retrying are what is wanted. */
  readonly rest: REST;
  readonly access = new ChannelAccess();
  private carriers: Carriers;
  private readonly shards = new Map<number, Shard>();
  /** Those that have had a session. */
  private readonly begun = new Set<number>();
  /** Servers that were heard before their own shard had one. */
  private readonly early = new Set<string>();
  private readonly guilds: Availability;
  private readonly sleeps: Sleeps;
  private endForGood: (error: HostError) => void = () => undefined;
  private onAllReady: () => void = () => undefined;

  constructor(private readonly deps: Deps) {
    this.fatal = new Promise((resolve) => (this.endForGood = resolve));
    this.sleeps = new Sleeps(deps.clock);
    this.carriers = new Carriers([], 1, this.access, deps.observations);
    this.guilds = new Availability(deps.outages);
    // discord.js would wait in silence, perhaps for hours.
    this.rest = new REST({
      ...deps.rest,
      rejectOnRateLimit: ({ route }) => /^\/gateway|\/(commands|@me)$/.test(route),
    });
  }

  get connected(): boolean {
    return this.shards.size > 0 && [...this.shards.values()].every((it) => it.liveness.upSince < Infinity);
  }

  /** Of each shard that may bring a club's presses, from its first session on. */
  livenessOf(clubId: string): (Liveness | undefined)[] {
    return this.carriers
      .of(clubId)
      .map((id) => (this.begun.has(id) ? this.shards.get(id)?.liveness : undefined));
  }

  /** On the local clock: since when a club's presses have been arriving; Infinity while they aren't. */
  upSince(clubId: string): number {
    const shards = this.livenessOf(clubId).map((it) => it?.upSince ?? Infinity);
    return Math.max(...shards, this.guilds.upSince(clubId));
  }

  /** Whether an outage may have kept a club's presses away. */
  covers(scope: Scope, clubId: string): boolean {
    if (covers(scope, clubId)) return true;
    // Until its own shard has a session, nothing says that a server lacks the bot.
    const isKnown = this.begun.has(this.carriers.ownShardOf(clubId));
    return (
      isKnown && scope.guildId === null && this.carriers.possibleFor(clubId).slice(1).includes(scope.shard)
    );
  }

  /** Waits out whatever may pass. Rejects, with a HostError, only for what a person must mend. */
  async connect(token: string, listener: GatewayListener): Promise<void> {
    const allReady = new Promise<void>((resolve) => (this.onAllReady = resolve));
    this.rest.setToken(token);
    const error = await Promise.race([this.fatal, this.startShards(token, listener).then(() => allReady)]);
    if (error) throw error;
  }

  async close(): Promise<void> {
    this.sleeps.close();
    // Without its token, what is left of the start-up requests ends at once.
    this.rest.setToken('');
    await this.closeShards();
  }

  /** Not discord.js's Client, which would build and keep every channel and role. */
  private async startShards(token: string, listener: GatewayListener): Promise<void> {
    const { shards, clock, networkClock, outages, observations, work, log } = this.deps;
    const info = await this.fetchInfo();
    const shardCount = shards?.total ?? info.shards;
    const ids = shards?.ids ?? range(shardCount);
    this.carriers = new Carriers(ids, shardCount, this.access, observations);
    const waitOut = this.waitOut.bind(this);
    const fetchInfo = this.fetchInfo.bind(this);
    const logins = new Logins(info, {
      clock: clock.local,
      stored: this.deps.logins,
      log,
      fetchInfo,
      waitOut,
    });
    const throttler = new SimpleIdentifyThrottler(info.session_start_limit.max_concurrency);
    const intents = GatewayIntentBits.Guilds;
    const options = {
      ...DefaultWebSocketManagerOptions,
      ...TIMEOUTS,
      token,
      intents,
      shardCount,
      gatewayInformation: info,
    };
    for (const id of ids) {
      const shard = new Shard(id, {
        ...{ options, throttler, logins, clock, networkClock, work, waitOut },
        link: outages.linkToMend({ guildId: null, shard: id, shards: shardCount }),
        log: log.child({ shard: id }),
        isFatal: (code) => this.endFor(FATAL_CLOSES[code]),
        dispatch: (packet) => {
          try {
            this.dispatch(packet, id, shard.liveness, listener);
          } catch (err) {
            log.error({ err, event: packet.t }, 'Could not handle a gateway event');
          }
        },
      });
      this.shards.set(id, shard);
      void shard.connect();
    }
  }

  /** Never resolves once the gateway has ended. */
  private async fetchInfo(): Promise<APIGatewayBotInfo> {
    for (let failures = 1; ; failures++) {
      try {
        return (await this.rest.get(Routes.gatewayBot())) as APIGatewayBotInfo;
      } catch (error) {
        const { code, message } = error as NodeJS.ErrnoException;
        const wait = backoff(failures, SECOND, MINUTE);
        if (error instanceof DiscordAPIError) this.endFor(FATAL_STATUSES[error.status]);
        if (error instanceof RateLimitError)
          await this.waitOut('it is limiting this host', Math.max(wait, error.retryAfter));
        else await this.waitOut(String(message || code), wait);
      }
    }
  }

  /** Never resolves once the gateway has ended. */
  private waitOut(cause: string, ms: number): Promise<void> {
    if (!this.sleeps.closed)
      this.deps.log.warn(`Waiting for Discord (${cause}). Trying again in ${Math.round(ms / SECOND)} s`);
    return this.sleeps.sleep(ms);
  }

  private dispatch(
    packet: GatewayDispatchPayload,
    shard: number,
    liveness: Liveness,
    listener: GatewayListener,
  ): void {
    const isOfShard = (clubId: string): boolean => this.carriers.ownShardOf(clubId) === shard;
    if (packet.t === Dispatch.Ready) this.access.forget(isOfShard);
    this.access.follow(packet);
    this.guilds.follow(packet, isOfShard);
    switch (packet.t) {
      case Dispatch.InteractionCreate:
        // The press comes first, and then whatever waited to know that there was none.
        this.handOn(packet.d, shard, listener);
        this.deps.outages.watchClock();
        return liveness.arrived(stampOf(packet.d.id));
      case Dispatch.Ready:
        this.applicationId = packet.d.application.id;
        this.botId = packet.d.user.id;
        return this.shardUp(shard, liveness, listener);
      case Dispatch.Resumed:
        return this.shardUp(shard, liveness, listener);
      default:
        return listener.event(packet);
    }
  }

  private handOn(raw: APIInteraction, shard: number, listener: GatewayListener): void {
    const { carriers, begun, early } = this;
    const { guild_id: guildId } = raw;
    // A conversation always reaches shard 0, so any other's is a copy.
    if (!guildId) return shard === 0 ? listener.interaction(raw, true) : undefined;
    carriers.heard(guildId, shard);
    const isOurs = carriers.serves(guildId);
    if (isOurs && !begun.has(carriers.ownShardOf(guildId)) && !early.has(guildId)) {
      early.add(guildId);
      listener.ready((id) => id === guildId);
    }
    listener.interaction(raw, isOurs);
  }

  private shardUp(shard: number, liveness: Liveness, listener: GatewayListener): void {
    const isFirst = !this.begun.has(shard);
    this.begun.add(shard);
    liveness.connected();
    if (!isFirst) return;
    this.deps.outages.start();
    if (this.begun.size === this.shards.size) this.onAllReady();
    listener.ready((id) => this.carriers.ownShardOf(id) === shard && !this.early.has(id));
  }

  /** Ends the gateway for good if there is something that a person must mend, and says whether there is. */
  private endFor(advice: string | undefined): boolean {
    if (!advice) return false;
    this.sleeps.close();
    void this.closeShards();
    this.endForGood(advice === WRONG_TOKEN ? new TokenRefused(advice) : new HostError(advice));
    return true;
  }

  private async closeShards(): Promise<void> {
    await Promise.all([...this.shards.values()].map((it) => it.close()));
  }
}
