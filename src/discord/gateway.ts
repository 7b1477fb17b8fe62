import {
  Client,
  Events,
  GatewayCloseCodes,
  GatewayDispatchEvents as Dispatch,
  GatewayIntentBits,
  Options,
  type APIInteraction,
  type GatewayDispatchPayload,
  type REST,
  type RESTOptions,
} from 'discord.js';
import type { Logger } from 'pino';
import type { Clock } from '../lib/clock.js';
import { HostError } from '../lib/host-error.js';
import { shardOf } from '../lib/snowflake.js';
import type { Shards } from './bot-options.js';

export interface GatewayListener {
  /** A shard is connected for the first time. */
  ready(ownsGuild: (guildId: string) => boolean): void;
  interaction(raw: APIInteraction): void;
  channelLost(channelId: string): void;
  guildLost(guildId: string): void;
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

/** The bot reads raw events only, so discord.js needn't remember anybody. */
const NO_CACHES = Options.cacheWithLimits({
  GuildEmojiManager: 0,
  GuildMemberManager: 0,
  GuildScheduledEventManager: 0,
  GuildStickerManager: 0,
  MessageManager: 0,
  PresenceManager: 0,
  StageInstanceManager: 0,
  ThreadMemberManager: 0,
  UserManager: 0,
  VoiceStateManager: 0,
});

/** The connection on which Discord delivers interactions. */
export class Gateway {
  readonly fatal: Promise<HostError>;
  /** Known once the first shard is ready. */
  applicationId = '';
  private readonly client: Client;
  /** By shard, on the local clock; Infinity while it is down. */
  private readonly upSince = new Map<number, number>();
  private endedForGood = false;

  constructor(
    shards: Shards | undefined,
    rest: Partial<RESTOptions>,
    private readonly clock: Clock,
    private readonly log: Logger,
  ) {
    this.client = new Client({
      intents: [GatewayIntentBits.Guilds],
      rest,
      makeCache: NO_CACHES,
      ...(shards ? { shards: [...shards.ids], shardCount: shards.total } : { shards: 'auto' }),
    });
    this.fatal = new Promise((resolve) =>
      this.client.on(Events.ShardDisconnect, ({ code }, shard) => {
        this.upSince.set(shard, Infinity);
        this.endedForGood = true;
        resolve(
          new HostError(FATAL_CLOSES[code] ?? `Discord closed the connection for good (close code ${code}).`),
        );
      }),
    );
    this.client.on(Events.ShardReconnecting, (shard) => this.dropped(shard));
    this.client.on(Events.ShardError, (err, shard) => {
      // A fatal close comes again as an error, whose stack would bury the line that says what to do.
      if (!this.endedForGood) log.warn({ err, shard }, 'Gateway error');
    });
    this.client.on(Events.Error, (err) => log.warn({ err }, 'discord.js reported an error'));
  }

  /** For requests made once, at start-up, where discord.js's own waiting and retrying are what is wanted. */
  get rest(): REST {
    return this.client.rest;
  }

  get connected(): boolean {
    return this.upSince.size > 0 && ![...this.upSince.values()].includes(Infinity);
  }

  connectedSince(guildId: string): number {
    return this.upSince.get(this.shardOf(guildId)) ?? Infinity;
  }

  async connect(token: string, listener: GatewayListener): Promise<void> {
    this.client.on(Events.Raw, (packet: GatewayDispatchPayload, shard: number) => {
      try {
        this.dispatch(packet, shard, listener);
      } catch (err) {
        this.log.error({ err, event: packet.t }, 'Could not handle a gateway event');
      }
    });
    const login = this.client.login(token).then(() => null, loginError);
    const error = await Promise.race([this.fatal, login]);
    if (error) throw error;
  }

  async close(): Promise<void> {
    this.upSince.clear();
    await this.client.destroy();
    this.client.rest.clearHashSweeper();
    this.client.rest.clearHandlerSweeper();
  }

  private dispatch(packet: GatewayDispatchPayload, shard: number, listener: GatewayListener): void {
    switch (packet.t) {
      case Dispatch.InteractionCreate:
        return listener.interaction(packet.d);
      case Dispatch.Ready: {
        const first = !this.upSince.has(shard);
        this.applicationId = packet.d.application.id;
        this.upSince.set(shard, this.clock.now());
        if (first) listener.ready((guildId) => this.shardOf(guildId) === shard);
        else this.log.info({ shard }, 'Connected to Discord again');
        return;
      }
      case Dispatch.Resumed:
        this.upSince.set(shard, this.clock.now());
        return this.log.info({ shard }, 'Connected to Discord again');
      case Dispatch.ChannelDelete:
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

  private dropped(shard: number): void {
    if ((this.upSince.get(shard) ?? Infinity) === Infinity) return;
    this.upSince.set(shard, Infinity);
    this.log.warn({ shard }, 'Lost the connection to Discord; reconnecting');
  }

  private shardOf(guildId: string): number {
    return shardOf(guildId, this.client.options.shardCount ?? 1);
  }
}

function loginError(error: unknown): HostError {
  const { code, message } = error as { code?: unknown; message?: unknown };
  if (code === 'TokenInvalid' || message === 'Authentication failed') return new HostError(WRONG_TOKEN);
  return new HostError(
    `Could not connect to Discord (${String(message || code)}). Check the network, and DISCORD_API_URL if it is set.`,
  );
}
