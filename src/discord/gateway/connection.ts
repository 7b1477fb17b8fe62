import {
  CloseCodes,
  WebSocketShard,
  WebSocketShardEvents as Event,
  type FetchingStrategyOptions,
  type SessionInfo,
} from '@discordjs/ws';
import { GatewayOpcodes, type GatewayDispatchPayload } from 'discord.js';

/** Whoever a connection belongs to. None of it is called once the connection is over. */
export interface Owner {
  session: SessionInfo | null;
  /** Resolves when it may log in, which it then does. */
  beforeLogin(signal: AbortSignal): Promise<void>;
  greeted(): void;
  heartbeatAnswered(): void;
  dispatch(packet: GatewayDispatchPayload): void;
  errored(error: Error): void;
  closed(code: number): void;
}

/**
 * One socket to the gateway. Left alone, discord.js would wait 30 s for a dead one to close, and try a refused login
 * again for ever. So each of its shards is used once, and is held for good where it asks for its session to try again.
 */
export class Connection {
  private readonly socket: WebSocketShard;
  private isGreeted = false;
  private isOver = false;

  constructor(
    id: number,
    options: FetchingStrategyOptions,
    private readonly owner: Owner,
  ) {
    this.socket = new WebSocketShard(
      {
        options,
        retrieveSessionInfo: () => (this.isOver ? new Promise(() => undefined) : owner.session),
        updateSessionInfo: (_id, session) => this.sessionChanged(session),
        waitForIdentify: (_id, signal) =>
          this.isOver ? new Promise(() => undefined) : owner.beforeLogin(signal),
      },
      id,
    )
      .on(Event.Hello, () => this.hello())
      .on(Event.HeartbeatComplete, () => this.isOver || owner.heartbeatAnswered())
      .on(Event.Dispatch, ({ data }) => this.isOver || this.dispatch(data))
      .on(Event.Error, ({ error }) => this.isOver || owner.errored(error))
      .on(Event.Closed, ({ code }) => this.isOver || owner.closed(code));
    // What fails is told by the events.
    this.socket.connect().catch(() => undefined);
  }

  sendHeartbeat(): void {
    const d = this.owner.session?.sequence ?? null;
    // One that can't be sent isn't answered, which says the same.
    this.socket.send({ op: GatewayOpcodes.Heartbeat, d }).catch(() => undefined);
  }

  /** It is over at once. Resolves when Discord has agreed, which on a dead socket it never will. */
  async end(session: 'keep' | 'end'): Promise<void> {
    this.isOver = true;
    // A socket that is still opening would be left with nobody to hear its errors.
    if (this.isGreeted)
      await this.socket.destroy({ code: session === 'keep' ? CloseCodes.Resuming : CloseCodes.Normal });
  }

  private hello(): void {
    this.isGreeted = true;
    if (this.isOver) void this.end('keep');
    else this.owner.greeted();
  }

  private sessionChanged(session: SessionInfo | null): void {
    const { owner } = this;
    // discord.js also forgets a session when the network fails, although that can be resumed.
    if (this.isOver || !this.isGreeted) return;
    if (session?.sessionId !== owner.session?.sessionId) owner.session = session;
    // It is closing the socket, and after a refused login tells of that in no other way.
    if (!session) owner.closed(CloseCodes.Normal);
  }

  /** A packet counts as had only when it is handed on, so that a resumed session repeats all others. */
  private dispatch(packet: GatewayDispatchPayload): void {
    const { session } = this.owner;
    if (session && packet.s > session.sequence) session.sequence = packet.s;
    this.owner.dispatch(packet);
  }
}
