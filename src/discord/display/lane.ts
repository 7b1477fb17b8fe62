import { backoff, SECOND } from '../../lib/clock.js';
import { Timers } from '../../tables/clocks/timers.js';
import type { Table } from '../../tables/table.js';
import type { Message } from '../../views/components.js';
import type { TableMessages } from '../../views/table-messages.js';
import type { Failure } from '../rest/api.js';
import type { ChannelRoutes, DeliveryDeps, Miss } from '../rest/channel-routes.js';
import { nonceOf } from '../rest/channels.js';
import type { SpareTokens } from './spare-tokens.js';

type Setback = Exclude<Failure, { failed: 'refused' | 'stale' }>;

/** `stuck`: nothing more can be done until somebody presses something, or the table changes. */
export type Outcome = 'done' | 'again' | 'stuck' | Setback;

/** The table's display, as its lanes see it. */
export interface LaneHost {
  readonly deps: DeliveryDeps;
  readonly routes: ChannelRoutes;
  readonly table: Table;
  readonly messages: TableMessages;
  readonly spares: SpareTokens;
  /** That message lies in the channel, perhaps under the table. */
  sawMessage(id: string): void;
  /** Whether this lane must let another go first. */
  holds(lane: Lane): boolean;
  /** A lane has finished an attempt, well or badly. */
  attempted(lane: Lane, outcome: Outcome): void;
  /** Discord won't take a message's content. True if it is worth trying again in a plainer form. */
  rejected(): boolean;
  /** Whether a follow-up hangs on that message, or is about to. */
  isAnchor(messageId: string): boolean;
  /** What such a copy of that user's hand, or with null of the table, shrinks to instead of being deleted. */
  remnant(userId: string | null): Message;
  /** Stores where the messages are. */
  remember(): void;
  /** Lets every lane that has something to send, send it. */
  advance(): void;
}

const FIRST_BACKOFF = 250;
const LONGEST_BACKOFF = 15 * SECOND;

/** Brings one thing on Discord up to date: one request at a time, each built from the newest state. */
export abstract class Lane {
  stuck = false;
  /** Attempts in a row that Discord didn't answer. */
  failures = 0;
  protected readonly timers: Timers;
  private dirty = false;
  private running = 0;

  constructor(protected readonly host: LaneHost) {
    this.timers = new Timers(host.deps.clock);
  }

  /** Takes one step towards the newest state. */
  protected abstract step(): Promise<Outcome>;

  get idle(): boolean {
    return !this.dirty && this.running === 0;
  }

  /** Busy, and not merely waiting to try again. */
  get working(): boolean {
    return !this.idle && !this.timers.has('wait');
  }

  protected get inFlight(): boolean {
    return this.running > 0;
  }

  /** Notes that there is something new. It leaves with the next `pump`. */
  touch(): void {
    this.dirty = !this.timers.closed;
  }

  pump(): void {
    if (this.dirty && this.running === 0 && !this.timers.has('wait') && !this.host.holds(this))
      this.run(() => this.step());
  }

  /** Sends nothing more. */
  close(): void {
    this.dirty = false;
    this.timers.close();
  }

  /** Runs an attempt that covers the newest state, now. */
  protected run(attempt: () => Promise<Outcome>): void {
    this.stopWaiting();
    this.dirty = false;
    this.running++;
    const broke = (err: unknown): Outcome => {
      this.host.table.unshowable(err);
      return 'stuck';
    };
    const attempted = attempt().catch(broke);
    void attempted.then((outcome) => {
      this.running--;
      this.stuck = outcome === 'stuck';
      if (outcome === 'done') this.failures = 0;
      else if (outcome !== 'stuck') this.touch();
      if (typeof outcome === 'object') this.waitAfter(outcome);
      this.host.attempted(this, outcome);
    });
  }

  /** A short value that is the same for the same table and `content`. */
  protected nonce(content: string): string {
    return nonceOf(`${this.host.table.record.id} ${content}`);
  }

  protected outcomeOf(miss: Miss): Outcome {
    if (miss.failed === 'rate-limited' || miss.failed === 'unsure') return miss;
    if (miss.failed === 'stale') return 'again';
    return miss.failed === 'rejected' && this.host.rejected() ? 'again' : 'stuck';
  }

  private waitAfter(setback: Setback): void {
    const wait =
      setback.failed === 'rate-limited'
        ? setback.wait
        : backoff(++this.failures, FIRST_BACKOFF, LONGEST_BACKOFF);
    this.timers.schedule('wait', wait, () => this.pump());
  }

  /** The next `pump` tries at once. A route that is still closed says so without a request. */
  stopWaiting(): void {
    this.timers.cancel('wait');
  }
}
