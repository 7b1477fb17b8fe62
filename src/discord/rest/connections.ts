import type { Dispatcher } from 'undici';
import { MINUTE } from '../../lib/clock.js';
import { dispatcherFor, type Network } from './proxy.js';

/** Without a limit, a bot that falls behind opens a connection for each request, and so falls further behind. */
const MOST = 256;
const KEPT_FOR = 5 * MINUTE;

/** Sockets run on real time, so its times are those of `performance.now`. */
export interface Connection {
  readonly dispatcher: Dispatcher;
  /** When its last reply ended; null while it is new. */
  heardAt: number | null;
}

/** How long it has been idle, and so may have died unnoticed. */
export function restOf({ heardAt }: Connection): number {
  return heardAt === null ? 0 : performance.now() - heardAt;
}

/** Lends connections, one to a request. undici's own pool tells nobody which it picks, or how long that lay idle. */
export class Connections {
  /** The longest idle first. */
  private idle: Connection[] = [];
  private lent = 0;
  private readonly line: ((connection: Connection) => void)[] = [];
  private closed = false;

  constructor(private readonly network: Network) {}

  /** The one that was last used, or a new one if that has rested for longer. Past their number, borrowers wait in line. */
  borrow(longestRest: number): Connection | Promise<Connection> {
    if (this.lent === MOST) return new Promise((resolve) => this.line.push(resolve));
    this.lent++;
    const last = this.idle.at(-1);
    if (last && restOf(last) <= longestRest) return this.idle.pop() as Connection;
    if (this.lent + this.idle.length > MOST) this.idle.splice(0, 1).forEach(end);
    return this.open();
  }

  /** Borrows what must be used for `count` connections to be fresh, and ends the others that have rested so long. */
  borrowCold(count: number, rest: number): Connection[] {
    const rested = this.idle.filter((it) => restOf(it) >= rest);
    this.idle = this.idle.slice(rested.length);
    const cold: Connection[] = [];
    for (; this.lent + this.idle.length < count; this.lent++) cold.push(rested.pop() ?? this.open());
    rested.forEach(end);
    return cold;
  }

  giveBack(connection: Connection): void {
    connection.heardAt = performance.now();
    const next = this.line.shift();
    if (next) return next(connection);
    this.lent--;
    if (this.closed) end(connection);
    else this.idle.push(connection);
  }

  /** It failed a request that left at `sentAt`. Whatever cut it off has probably cut off those that lay beside it. */
  giveUp(connection: Connection, sentAt: number): void {
    const beside = this.idle.filter(({ heardAt }) => Number(heardAt) < sentAt);
    this.idle = this.idle.slice(beside.length);
    [connection, ...beside].forEach(end);
    const next = this.line.shift();
    if (next) next(this.open());
    else this.lent--;
  }

  /** Lets what has begun finish. */
  close(): void {
    this.closed = true;
    this.idle.splice(0).forEach(end);
  }

  private open(): Connection {
    const dispatcher = dispatcherFor(this.network, { connections: 1, keepAliveTimeout: KEPT_FOR });
    return { dispatcher, heardAt: null };
  }
}

function end({ dispatcher }: Connection): void {
  dispatcher.destroy(() => undefined);
}
