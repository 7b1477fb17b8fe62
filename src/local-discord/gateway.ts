import { randomUUID } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import type { Duplex } from 'node:stream';
import {
  GatewayCloseCodes as Close,
  GatewayIntentBits as Intent,
  GatewayOpcodes as Op,
  type APIGatewaySessionStartLimit,
} from 'discord.js';
import { WebSocketServer, type WebSocket } from 'ws';
import { z } from 'zod';
import { DAY, MINUTE } from '../lib/clock.js';
import type { Directory } from './directory.js';
import { APPLICATION, type Guild } from './model.js';
import { BOT_USER, guildJson } from './payloads.js';
import { parsePacket } from './refusals.js';
import { shardOf } from './snowflakes.js';

const HEARTBEAT_INTERVAL = 41_250;
const REPLAYABLE_EVENTS = 2000;
const PACKETS_PER_MINUTE = 120;
const LOGINS_PER_DAY = 1000;
const PRIVILEGED = Intent.GuildMembers | Intent.GuildPresences | Intent.MessageContent;
/** After these codes a session can't be resumed. */
const FINAL_CODES = [1000, 1001, 4004, 4007, 4009, 4010, 4011, 4012, 4013, 4014];

const packet = z.discriminatedUnion('op', [
  z.object({ op: z.literal(Op.Heartbeat) }),
  z.object({ op: z.literal(Op.PresenceUpdate) }),
  z.object({
    op: z.literal(Op.Identify),
    d: z.object({ token: z.string(), intents: z.int(), shard: z.tuple([z.int(), z.int()]).default([0, 1]) }),
  }),
  z.object({
    op: z.literal(Op.Resume),
    d: z.object({ token: z.string(), session_id: z.string(), seq: z.int() }),
  }),
]);

type Packet<O> = Extract<z.infer<typeof packet>, { op: O; d: object }>['d'];

/** Told each time that an event is written to a connection. */
type OnSent = (socket: WebSocket) => void;

interface Session {
  id: string;
  shard: [id: number, total: number];
  intents: number;
  /** It gets all but interactions. */
  deaf?: boolean;
  socket: WebSocket | null;
  sequence: number;
  recent: { sequence: number; json: string; onSent?: OnSent }[];
}

export class Gateway {
  /** Known once the server listens. */
  url = '';
  /** Each handshake takes the first of these HTTP statuses, and is refused with it. */
  readonly handshakeFaults: number[] = [];
  /** Tries to begin a session, the refused ones too. */
  logins = 0;
  /** Each login is greeted, and then told that its session is invalid. */
  refusingLogins = false;
  /** The day's logins that are left, and when there are all again. With one too many, the token is reset. */
  allowance = { remaining: LOGINS_PER_DAY, resetsAt: -Infinity };
  tokenWasReset = false;
  /** By connection, the heartbeats that a silence has swallowed. */
  private readonly unanswered = new Map<WebSocket, number>();
  /** Nothing crosses these in either direction, not even a close. */
  private readonly dead = new WeakSet<WebSocket>();

  private readonly server = new WebSocketServer({ noServer: true, maxPayload: 4096 });
  private readonly sessions = new Map<string, Session>();
  /** While the gateway is unreachable, the connections that are kept waiting. */
  private waiting: Map<Duplex, () => void> | null = null;
  /** While the connections are silent, what would have gone over them. */
  private withheld: (() => void)[] | null = null;

  constructor(
    private readonly directory: Directory,
    private readonly token: string,
  ) {
    directory.on('announcement', (guild, event, data) => this.dispatch(guild, event, data));
  }

  get connectedShards(): number[] {
    return [...this.sessions.values()].flatMap(({ socket, shard }) => (socket ? shard[0] : []));
  }

  get unansweredHeartbeats(): number {
    return [...this.unanswered.values()].reduce((sum, count) => sum + count, 0);
  }

  get sessionStartLimit(): APIGatewaySessionStartLimit {
    const now = this.directory.clock.now();
    if (now >= this.allowance.resetsAt) this.allowance = { remaining: LOGINS_PER_DAY, resetsAt: now + DAY };
    const { remaining, resetsAt } = this.allowance;
    return { total: LOGINS_PER_DAY, remaining, reset_after: resetsAt - now, max_concurrency: 16 };
  }

  upgrade(request: IncomingMessage, stream: Duplex, head: Buffer): void {
    const accept = (): void => this.server.handleUpgrade(request, stream, head, (it) => this.greet(it));
    stream.on('error', () => stream.destroy());
    const status = this.handshakeFaults.shift();
    if (status) stream.end(`HTTP/1.1 ${status} Injected fault\r\nConnection: close\r\n\r\n`);
    else if (this.waiting) this.waiting.set(stream, accept);
    else accept();
  }

  dispatch(guild: Guild, event: string, data: object, onSent?: OnSent): void {
    for (const session of this.sessions.values()) {
      const subscribed = event === 'INTERACTION_CREATE' ? !session.deaf : session.intents & Intent.Guilds;
      if (subscribed && this.serves(session, guild)) this.send(session, event, data, onSent);
    }
  }

  drop(code: number, unreachable: boolean, shard?: number): void {
    const wasSilent = this.withheld !== null;
    this.withheld = null;
    this.unanswered.clear();
    for (const socket of this.socketsOf(shard)) {
      this.detach(socket, code);
      socket.close(code);
    }
    if (unreachable) this.waiting ??= new Map();
    else if (wasSilent) this.restore();
  }

  silence(): void {
    this.withheld ??= [];
    this.waiting ??= new Map();
  }

  kill(shard?: number): void {
    for (const socket of this.socketsOf(shard)) {
      this.dead.add(socket);
      // The socket library answers a close through this.
      socket.close = () => undefined;
    }
  }

  deafen(): void {
    for (const session of this.sessions.values()) session.deaf = true;
  }

  restore(): void {
    const { waiting, withheld } = this;
    this.waiting = this.withheld = null;
    this.unanswered.clear();
    withheld?.forEach((write) => write());
    waiting?.forEach((accept) => accept());
  }

  close(): void {
    for (const stream of this.waiting?.keys() ?? []) stream.destroy();
    for (const socket of this.server.clients) socket.terminate();
    this.server.close();
  }

  private greet(socket: WebSocket): void {
    let packetTimes: number[] = [];
    socket.on('message', (data) => {
      const now = this.directory.clock.now();
      packetTimes = [...packetTimes.filter((time) => now - time < MINUTE), now];
      if (packetTimes.length > PACKETS_PER_MINUTE) socket.close(Close.RateLimited, 'Rate limited.');
      else this.receive(socket, String(data));
    });
    socket.on('close', (code) => this.detach(socket, code));
    socket.on('error', () => socket.terminate());
    socket.send(JSON.stringify({ op: Op.Hello, d: { heartbeat_interval: HEARTBEAT_INTERVAL } }));
  }

  private receive(socket: WebSocket, text: string): void {
    const received = parsePacket(packet, text);
    if (!received) return socket.close(Close.DecodeError, 'Error while decoding payload.');
    if (received.op === Op.Heartbeat) {
      if (this.withheld || this.dead.has(socket))
        this.unanswered.set(socket, (this.unanswered.get(socket) ?? 0) + 1);
      return this.write(socket, JSON.stringify({ op: Op.HeartbeatAck }));
    }
    if (received.op === Op.PresenceUpdate) return;
    if (this.sessionOn(socket)) return socket.close(Close.AlreadyAuthenticated, 'Already authenticated.');
    if (received.d.token.replace(/^Bot /, '') !== this.token || this.tokenWasReset)
      return socket.close(Close.AuthenticationFailed, 'Authentication failed.');
    if (received.op === Op.Identify) this.identify(socket, received.d);
    else this.resume(socket, received.d);
  }

  private identify(socket: WebSocket, { shard, intents }: Packet<Op.Identify>): void {
    if (shard[0] < 0 || shard[0] >= shard[1]) return socket.close(Close.InvalidShard, 'Invalid shard.');
    if (intents & PRIVILEGED) return socket.close(Close.DisallowedIntents, 'Disallowed intent(s).');
    this.logins++;
    this.tokenWasReset = this.sessionStartLimit.remaining === 0;
    if (this.tokenWasReset) return socket.close(Close.AuthenticationFailed, 'Authentication failed.');
    this.allowance.remaining--;
    if (this.refusingLogins) return socket.send(JSON.stringify({ op: Op.InvalidSession, d: false }));
    for (const old of this.sessions.values())
      if (!old.socket && (old.shard[0] === shard[0] || old.shard[1] !== shard[1]))
        this.sessions.delete(old.id);

    const session: Session = { id: randomUUID(), shard, intents, socket, sequence: 0, recent: [] };
    const guilds = [...this.directory.guilds.values()].filter(
      (guild) => guild.hasBot && this.serves(session, guild),
    );
    this.sessions.set(session.id, session);
    this.send(session, 'READY', {
      v: 10,
      user: BOT_USER,
      application: { id: APPLICATION.id, flags: 0 },
      guilds: guilds.map(({ id }) => ({ id, unavailable: true })),
      session_id: session.id,
      resume_gateway_url: this.url,
      shard,
    });
    if (intents & Intent.Guilds)
      for (const guild of guilds)
        if (!guild.unavailable) this.send(session, 'GUILD_CREATE', guildJson(guild));
    this.directory.emit('ready', shard[0]);
  }

  private resume(socket: WebSocket, { session_id, seq }: Packet<Op.Resume>): void {
    const session = this.sessions.get(session_id);
    const missed = session?.recent.filter(({ sequence }) => sequence > seq) ?? [];
    if (!session || missed.length !== session.sequence - seq)
      return socket.send(JSON.stringify({ op: Op.InvalidSession, d: false }));
    session.socket?.terminate();
    session.socket = socket;
    for (const { json, onSent } of missed) {
      socket.send(json);
      onSent?.(socket);
    }
    this.send(session, 'RESUMED', {});
    this.directory.emit('ready', session.shard[0]);
  }

  private send(session: Session, event: string, data: object, onSent?: OnSent): void {
    const sequence = ++session.sequence;
    const json = JSON.stringify({ op: Op.Dispatch, t: event, s: sequence, d: data });
    if (session.recent.push({ sequence, json, onSent }) > REPLAYABLE_EVENTS) session.recent.shift();
    if (session.socket) this.write(session.socket, json, onSent);
  }

  private write(socket: WebSocket, json: string, onSent?: OnSent): void {
    if (this.dead.has(socket)) return;
    if (this.withheld) return void this.withheld.push(() => this.write(socket, json, onSent));
    socket.send(json);
    onSent?.(socket);
  }

  private detach(socket: WebSocket, code: number): void {
    this.unanswered.delete(socket);
    const session = this.sessionOn(socket);
    if (!session) return;
    session.socket = null;
    if (FINAL_CODES.includes(code)) this.sessions.delete(session.id);
  }

  /** All, unless a shard is named. */
  private socketsOf(shard?: number): WebSocket[] {
    return [...this.server.clients].filter(
      (it) => shard === undefined || this.sessionOn(it)?.shard[0] === shard,
    );
  }

  private sessionOn(socket: WebSocket): Session | undefined {
    return [...this.sessions.values()].find((session) => session.socket === socket);
  }

  private serves({ shard: [id, total] }: Session, guild: Guild): boolean {
    const goesToFirst = guild.conversation || (!guild.hasCommands && this.directory.strayShard === 'first');
    return id === (goesToFirst ? 0 : shardOf(guild.id, total));
  }
}
