import { SECOND, type Cancel } from '../../lib/clock.js';
import type { Work } from '../../lib/work.js';
import type { DiscordClock } from './discord-clock.js';
import type { Link } from './outages.js';

/** A connection that leaves a heartbeat unanswered for this long counts as down. */
const PATIENCE = 3 * SECOND;
/** At most 106 in any minute. Discord closes a connection that sends more than 120 packets in one. */
const BEATS = { spacing: 700, burst: 20 };

interface Waiter {
  readonly until: number;
  readonly then: () => void;
  /** The heartbeat that is out left after it began to wait. */
  covered: boolean;
}

interface Deps {
  readonly clock: DiscordClock;
  readonly link: Link;
  readonly work: Work;
  sendHeartbeat(): void;
  /** A heartbeat went unanswered, and the connection has been dead for about `ago`. */
  fellSilent(ago: number): void;
}

/**
 * What is known about whether one shard's presses are arriving. A connection can die without closing, so silence
 * proves nothing. Packets come in order: a later interaction does prove it, and so does a heartbeat's answer.
 */
export class Liveness {
  private heardUntil = -Infinity;
  private readonly waiters = new Set<Waiter>();
  /** Ends the wait for the heartbeat that is out, or for the time to send one. */
  private endWait: Cancel | null = null;
  private nextBeatAt = -Infinity;

  constructor(private readonly deps: Deps) {}

  /** On the local clock; Infinity while the connection is down. */
  get upSince(): number {
    return this.deps.link.upSince;
  }

  connected(): void {
    this.deps.link.mend();
  }

  disconnected(ago = 0): void {
    this.deps.link.fail(ago);
    this.stopWaiting();
    this.release(() => true);
  }

  /** An interaction with this stamp has arrived. */
  arrived(stamp: number): void {
    this.heardUntil = Math.max(this.heardUntil, stamp);
    this.release(({ until }) => until <= stamp);
  }

  heartbeatAnswered(): void {
    this.stopWaiting();
    this.release(({ covered }) => covered);
    this.beat();
  }

  /** Calls back once the presses made up to `until` have arrived, or the connection is known to be down. */
  whenHeard(until: number, then: () => void): Cancel {
    const waiter = { until, then, covered: false };
    if (until <= this.heardUntil || this.upSince === Infinity) then();
    else {
      this.waiters.add(waiter);
      this.beat();
    }
    return () => void this.waiters.delete(waiter);
  }

  close(): void {
    this.waiters.clear();
    this.disconnected();
  }

  private beat(): void {
    if (this.endWait || this.waiters.size === 0) return;
    const { clock, work } = this.deps;
    const now = clock.local.now();
    const due = Math.max(this.nextBeatAt, now - BEATS.spacing * (BEATS.burst - 1));
    if (due > now) {
      this.endWait = clock.after(due - now, () => {
        this.endWait = null;
        this.beat();
      });
      return;
    }
    this.nextBeatAt = due + BEATS.spacing;
    for (const waiter of this.waiters) waiter.covered = true;
    const done = work.begin();
    const cancel = clock.after(PATIENCE, () => this.deps.fellSilent(2 * PATIENCE));
    this.endWait = () => {
      cancel();
      done();
    };
    this.deps.sendHeartbeat();
  }

  private stopWaiting(): void {
    this.endWait?.();
    this.endWait = null;
  }

  private release(isDue: (waiter: Waiter) => boolean): void {
    for (const waiter of [...this.waiters]) if (isDue(waiter) && this.waiters.delete(waiter)) waiter.then();
  }
}
