import { EventEmitter } from 'node:events';
import type { Logger } from 'pino';
import { MINUTE, SECOND, type Cancel } from '../../lib/clock.js';
import {
  BLINK,
  EVERYWHERE,
  merged,
  type Outage,
  type Period,
  type Scope,
  type StoredOutages,
} from '../../store/outages.js';
import type { DiscordClock } from './discord-clock.js';

/** How often the bot notes that it runs. After a crash, the outage is measured from the last note. */
const PULSE = 5 * MINUTE;
/** A clock that is this far from where it should be has jumped. */
const JUMP = 30 * SECOND;
const RETRY_AFTER = 10 * SECOND;

type Unstored = { -readonly [Key in keyof Outage]: Outage[Key] };

/** One of the things that must work for some clubs to reach the bot. */
export interface Link {
  /** On the local clock; Infinity while it is broken. */
  readonly upSince: number;
  /** It has been broken for `ago`, as far as is known. */
  fail(ago?: number): void;
  mend(): void;
}

interface Deps {
  readonly clock: DiscordClock;
  readonly stored: StoredOutages;
  readonly log: Logger;
  covers(scope: Scope, clubId: string): boolean;
}

/** Keeps the record of when the bot could not be reached, whatever the cause. */
export class Outages extends EventEmitter<{ over: [Outage] }> {
  /** The last pulse of the run before this one. */
  private readonly stoppedAt: number | undefined;
  /** Those that go on, or whose end has yet to be stored. */
  private readonly unstored = new Set<Unstored>();
  private readonly awake = this.link(EVERYWHERE);
  /** The local clock at the last look, and how far Discord's was ahead of it. */
  private seen: { readonly local: number; readonly offset: number } | null = null;
  private pulseDue = Infinity;
  private cancelPulse: Cancel | null = null;

  constructor(private readonly deps: Deps) {
    super();
    this.setMaxListeners(0);
    this.stoppedAt = deps.stored.lastPulse;
  }

  /** On the local clock: since when the machine has not slept. */
  get awakeSince(): number {
    this.watchClock();
    return this.awake.upSince;
  }

  /** Whether all that are over have been stored. */
  get settled(): boolean {
    this.watchClock();
    return ![...this.unstored].some(({ over }) => over);
  }

  /** It works until it is told otherwise. */
  link(scope: Scope): Link {
    let outage: Unstored | null = null;
    const link = {
      upSince: -Infinity,
      fail: (ago = 0): void => {
        const beganAt = this.deps.clock.now() - ago;
        outage ??= { ...scope, id: null, beganAt, endedAt: beganAt, over: false };
        this.unstored.add(outage);
        link.upSince = Infinity;
      },
      mend: (): void => {
        if (!outage) return;
        const ended = outage;
        outage = null;
        link.upSince = this.deps.clock.local.now();
        this.end(ended);
      },
    };
    return link;
  }

  /** A link that has been broken since the bot last ran. */
  linkToMend(scope: Scope): Link {
    const link = this.link(scope);
    link.fail(Math.max(0, this.deps.clock.now() - (this.stoppedAt ?? Infinity)));
    return link;
  }

  /** A club's, from then on. One that goes on ends now. */
  since(guildId: string, time: number): Period[] {
    this.watchClock();
    const now = this.deps.clock.now();
    const wasHit = (scope: Scope): boolean => this.deps.covers(scope, guildId);
    const recent = [...this.unstored]
      .filter(wasHit)
      .map((it) => (it.over ? it : { beganAt: it.beganAt, endedAt: now }));
    return merged([...this.deps.stored.since(guildId, time).filter(wasHit), ...recent], time);
  }

  /** Notes, from now on, that the bot runs. */
  start(): void {
    if (!this.cancelPulse) this.pulse();
  }

  /** A machine that slept finds its own clock far on, or else Discord's when it next hears of that. */
  watchClock(): void {
    const { clock } = this.deps;
    const { seen } = this;
    if (!seen) return;
    const local = clock.local.now();
    const offset = clock.now() - local;
    this.seen = { local, offset };
    const jump = offset - seen.offset + (local > this.pulseDue + JUMP ? local - seen.local : 0);
    if (jump > JUMP) {
      this.pulseIn(SECOND);
      this.awake.fail(jump);
      this.awake.mend();
    } else if (jump < -JUMP) this.pulse();
  }

  close(): void {
    this.watchClock();
    if (this.cancelPulse) this.pulse();
    this.cancelPulse?.();
    this.cancelPulse = this.seen = null;
    this.removeAllListeners();
  }

  private end(outage: Unstored): void {
    const { clock } = this.deps;
    this.watchClock();
    outage.endedAt = clock.now();
    outage.over = true;
    const length = outage.endedAt - outage.beganAt;
    if (length < BLINK && outage.id === null) this.unstored.delete(outage);
    // Many servers may come back together.
    else if (this.cancelPulse && this.pulseDue > clock.local.now() + SECOND) this.pulseIn(SECOND);
    this.emit('over', outage);
  }

  private pulse(): void {
    const { clock, stored, log } = this.deps;
    const now = clock.now();
    for (const outage of this.unstored) outage.endedAt = outage.over ? Math.min(outage.endedAt, now) : now;
    const outages = [...this.unstored].filter((it) => it.over || it.id !== null || now - it.beganAt >= BLINK);
    let wait = PULSE;
    try {
      const ids = stored.pulse(now, outages);
      for (const [index, outage] of outages.entries()) {
        outage.id = ids[index] ?? null;
        if (outage.over) this.unstored.delete(outage);
      }
    } catch (err) {
      log.warn({ err }, 'Could not store that the bot is up');
      if (outages.length > 0) wait = RETRY_AFTER;
    }
    this.pulseIn(wait);
  }

  private pulseIn(wait: number): void {
    const { clock } = this.deps;
    const local = clock.local.now();
    this.seen = { local, offset: clock.now() - local };
    this.pulseDue = local + wait;
    this.cancelPulse?.();
    this.cancelPulse = clock.after(wait, () => {
      this.watchClock();
      this.pulse();
    });
  }
}
