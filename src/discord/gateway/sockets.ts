import type { EventEmitter } from 'node:events';
import { GatewayOpcodes, SimpleShardingStrategy } from 'discord.js';

type Manager = ConstructorParameters<typeof SimpleShardingStrategy>[0];

interface Listener {
  heartbeatAnswered(shard: number): void;
  /** Resolves when it is time for a shard's next handshake. */
  waitOut(cause: string, failures: number): Promise<void>;
}

interface Socket {
  /** Discord has said hello on the present connection. */
  greeted: boolean;
  failures: number;
  cause: string;
  wait: Promise<void> | null;
}

const NO_CAUSE = "its gateway can't be reached";
const NEVER = new Promise<void>(() => undefined);

/**
 * discord.js's shards, with two things changed. Left alone, one whose handshake fails tries again twice a second
 * for ever, and also fails the login if it was the first. And there is no way to ask for a heartbeat.
 */
export class Sockets extends SimpleShardingStrategy {
  private readonly sockets = new Map<number, Socket>();
  private closed = false;

  constructor(
    private readonly owner: Manager,
    listener: Listener,
  ) {
    super(owner);
    // discord.js hides the names of these events behind an enum of its own.
    const events = owner as unknown as EventEmitter<Record<string, [{ shardId: number; error?: Error }]>>;
    events.on('heartbeat', ({ shardId }) => listener.heartbeatAnswered(shardId));
    events.on('hello', ({ shardId }) => Object.assign(this.socket(shardId), { greeted: true, failures: 0 }));
    events.on('error', ({ shardId, error }) => (this.socket(shardId).cause = error?.message ?? NO_CAUSE));
    events.on('closed', ({ shardId }) => {
      const socket = this.socket(shardId);
      socket.wait = socket.greeted ? null : listener.waitOut(socket.cause, ++socket.failures);
      socket.greeted = false;
      socket.cause = NO_CAUSE;
    });
    // A shard asks for its session before each handshake, so that is where it can be held.
    const { retrieveSessionInfo } = owner.options;
    owner.options.retrieveSessionInfo = async (shard) => {
      await (this.closed ? NEVER : this.socket(shard).wait);
      return retrieveSessionInfo(shard);
    };
  }

  /** A shard that reports an error goes on trying, unless Discord closed it for good, which is an event. */
  override connect(): Promise<void> {
    return super.connect().catch(() => undefined);
  }

  sendHeartbeat(shard: number): void {
    const send = async (): Promise<void> => {
      const session = await this.owner.options.retrieveSessionInfo(shard);
      await this.send(shard, { op: GatewayOpcodes.Heartbeat, d: session?.sequence ?? null });
    };
    // One that can't be sent isn't answered, which says the same.
    send().catch(() => undefined);
  }

  /** Keeps a shard that is between two connections from making the next. */
  close(): void {
    this.closed = true;
  }

  private socket(shard: number): Socket {
    const socket = this.sockets.get(shard) ?? { greeted: false, failures: 0, cause: NO_CAUSE, wait: null };
    this.sockets.set(shard, socket);
    return socket;
  }
}
