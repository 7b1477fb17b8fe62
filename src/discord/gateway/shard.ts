import type { FetchingStrategyOptions, IIdentifyThrottler, SessionInfo } from '@discordjs/ws';
import {
  GatewayCloseCodes,
  GatewayDispatchEvents as Dispatch,
  type GatewayDispatchPayload,
} from 'discord.js';
import type { Logger } from 'pino';
import { backoff, HOUR, MINUTE, SECOND, type Cancel, type Clock } from '../../lib/clock.js';
import { Sleeps } from '../../lib/sleep.js';
import type { Work } from '../../lib/work.js';
import { Connection, type Owner } from './connection.js';
import type { DiscordClock } from './discord-clock.js';
import { Liveness } from './liveness.js';
import type { Logins } from './logins.js';
import type { Link } from './outages.js';

const BETWEEN_CONNECTIONS = SECOND / 2;
/** How often a connection is looked at. One that was asked at a look, and has said nothing by the next, is dead. */
const LOOK_EVERY = 5 * SECOND;
/** A connection that has been quiet for this long is sent a heartbeat. */
const QUIET = 10 * SECOND;
/** For an answer to a login or a resumption. */
const PATIENCE = 10 * SECOND;
/** The address for resuming may itself be what fails. */
const FAILURES_AT_ONE_ADDRESS = 3;
/** A session that brings no interaction for so long is replaced: sooner if somebody was awaited, but then only once. */
const DEAF_AFTER = { awaiting: 90 * SECOND, idle: HOUR };
const SESSION_LOST: readonly number[] = [GatewayCloseCodes.InvalidSeq, GatewayCloseCodes.SessionTimedOut];

interface Deps {
  readonly options: FetchingStrategyOptions;
  readonly throttler: IIdentifyThrottler;
  readonly logins: Logins;
  readonly link: Link;
  readonly clock: DiscordClock;
  /** Times the socket, which goes by real time whatever the games go by. */
  readonly networkClock: Clock;
  readonly work: Work;
  readonly log: Logger;
  waitOut(cause: string, ms: number): Promise<void>;
  dispatch(packet: GatewayDispatchPayload): void;
  /** Says whether that close code ends the bot. */
  isFatal(code: number): boolean;
}

/** One shard, across its connections. Only READY or RESUMED makes one a success. */
export class Shard implements Owner {
  session: SessionInfo | null = null;
  readonly liveness: Liveness;
  private connection: Connection | null = null;
  private stage: 'opening' | 'resuming' | 'logging-in' | 'up' = 'opening';
  /** Why the present connection is failing, if it has said. */
  private cause: string | null = null;
  private failures = 0;
  /** The log has said so. */
  private isLost = false;
  private heardAt = 0;
  private isAsked = false;
  /** Since the last interaction, or the login if that was later. */
  private silence = { since: 0, awaited: false, isFirst: false };
  private cancelLook: Cancel | undefined;
  private readonly sleeps: Sleeps;

  constructor(
    private readonly id: number,
    private readonly deps: Deps,
  ) {
    this.sleeps = new Sleeps(deps.networkClock);
    this.liveness = new Liveness({
      ...deps,
      sendHeartbeat: () => {
        this.silence.awaited = true;
        this.connection?.sendHeartbeat();
      },
      fellSilent: (ago) => this.abandon(ago),
    });
  }

  async connect(cause = 'it refused the last login'): Promise<void> {
    if (!this.session) await this.deps.logins.turnOf(this.id, cause);
    if (this.sleeps.closed) return;
    this.stage = 'opening';
    this.cause = null;
    this.connection = new Connection(this.id, this.deps.options, this);
  }

  async close(): Promise<void> {
    this.sleeps.close();
    this.liveness.close();
    await this.hangUp('end');
  }

  greeted(): void {
    if (this.session) this.awaitAnswer('resuming');
  }

  async beforeLogin(signal: AbortSignal): Promise<void> {
    await this.deps.throttler.waitForIdentify(this.id, signal);
    signal.throwIfAborted();
    this.deps.logins.tried(this.id);
    this.awaitAnswer('logging-in');
  }

  heartbeatAnswered(): void {
    this.heard();
    this.liveness.heartbeatAnswered();
  }

  dispatch(packet: GatewayDispatchPayload): void {
    this.heard();
    if (packet.t === Dispatch.InteractionCreate || packet.t === Dispatch.Ready)
      this.silence = { since: this.heardAt, awaited: false, isFirst: packet.t !== Dispatch.Ready };
    if (packet.t === Dispatch.Ready) this.deps.logins.succeeded(this.id);
    if (packet.t === Dispatch.Ready || packet.t === Dispatch.Resumed) {
      if (this.isLost) this.deps.log.info('Connected to Discord again');
      this.isLost = false;
      this.stage = 'up';
      this.failures = 0;
      this.lookIn(LOOK_EVERY, () => this.look());
    }
    this.deps.dispatch(packet);
  }

  errored(error: Error): void {
    // What comes of it is logged anyway: a lost connection, a wait, or the line that says what to mend.
    this.deps.log.debug({ err: error }, 'Gateway error');
    this.cause = error.message;
  }

  closed(code: number): void {
    if (this.deps.isFatal(code)) return;
    if (SESSION_LOST.includes(code)) this.session = null;
    if (this.stage === 'up') this.warnOfLoss('Lost the connection to Discord');
    void this.reconnect();
  }

  private heard(): void {
    this.heardAt = this.deps.networkClock.now();
    this.isAsked = false;
  }

  private awaitAnswer(stage: 'resuming' | 'logging-in'): void {
    this.stage = stage;
    this.lookIn(PATIENCE, () => {
      this.cause = "its gateway doesn't answer";
      void this.reconnect();
    });
  }

  private look(): void {
    const now = this.deps.networkClock.now();
    if (this.isAsked) return this.abandon(now - this.heardAt);
    const { since, awaited, isFirst } = this.silence;
    if (now - since >= DEAF_AFTER[awaited && isFirst ? 'awaiting' : 'idle'] && this.deps.logins.plenty) {
      this.deps.log.debug('No interaction has come for a while; logging in afresh');
      this.session = null;
      return void this.reconnect();
    }
    this.isAsked = now - this.heardAt >= QUIET;
    if (this.isAsked) this.connection?.sendHeartbeat();
    this.lookIn(LOOK_EVERY, () => this.look());
  }

  private lookIn(ms: number, run: () => void): void {
    this.cancelLook?.();
    this.cancelLook = this.deps.networkClock.after(ms, run);
  }

  /** The connection has been dead for `ago`. */
  private abandon(ago: number): void {
    this.warnOfLoss('Discord has fallen silent');
    void this.reconnect(ago);
  }

  private warnOfLoss(news: string): void {
    this.isLost = true;
    this.deps.log.warn(`${news}; reconnecting`);
  }

  private async reconnect(ago = 0): Promise<void> {
    const { stage, session, deps } = this;
    void this.hangUp(session ? 'keep' : 'end');
    this.liveness.disconnected(ago);
    // A session that is gone calls for a login, and `Logins` spaces those.
    if (stage === 'opening' || (stage === 'resuming' && session)) {
      if (++this.failures >= FAILURES_AT_ONE_ADDRESS && session)
        session.resumeURL = deps.options.gatewayInformation.url;
      await deps.waitOut(
        this.cause ?? "its gateway can't be reached",
        backoff(this.failures, SECOND, MINUTE),
      );
    } else await this.sleeps.sleep(BETWEEN_CONNECTIONS);
    await this.connect((stage === 'logging-in' && this.cause) || undefined);
  }

  private async hangUp(session: 'keep' | 'end'): Promise<void> {
    const { connection } = this;
    this.connection = null;
    this.cancelLook?.();
    await connection?.end(session);
  }
}
