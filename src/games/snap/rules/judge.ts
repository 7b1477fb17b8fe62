import { counts, countsAt, TIE_WITHIN } from './calls.js';
import { isLockedOut, seatsIn } from './draft.js';
import type { Call, Press, SnapAction, SnapState } from './types.js';

/** How long the judge waits, after a press arrives, for earlier ones that are still on their way. */
export const WAIT_FOR_EARLIER = 350;
/** Nobody is this quick: a press so soon after a flip belongs to the flip before. */
export const TOO_QUICK = 100;
/** After a match, how far into the next flip a press is only too late. */
const GRACE = 1000;
/** The taps of a double tap are at most this far apart. Nobody sees a card and presses for it that soon. */
export const SECOND_TAP = 300;
export const IRISH_RACE = 3000;
/** How soon after a request leaves its flip is taken to be visible, when Discord doesn't say. */
const QUICKEST_EDIT = 150;
/** Bounds what a masher can pile up while Discord stalls. */
const WAITING_PER_SEAT = 100;

export interface StampedPress extends Press {
  /** Orders the presses of one millisecond: the rest of the interaction id. */
  readonly order: number;
  /** How many flips the pressed message had shown, if that is known. */
  readonly flipsShown: number | null;
  /** The table has only just come under that thumb, so without a match it may have been meant for something else. */
  readonly mayBeStray?: boolean;
}

/** What is known of when a flip appeared. */
export interface Confirmation {
  readonly sentAt: number;
  readonly shownAt: number;
  readonly exact: boolean;
}

/** What the judge makes of one press. */
export type PressOutcome =
  /** Its flip may be the one that Discord has not confirmed yet. */
  | 'waiting'
  /** A second press on one flip, one made before any flip, or a stray one. */
  | 'ignored'
  /** The first right call to arrive for a match. */
  | 'opens-race'
  | 'joins-race'
  /** Too late: no win, no penalty. */
  | 'harmless'
  /** Right, but locked out: the same. */
  | 'locked'
  | 'false';

interface Dealt {
  readonly number: number;
  readonly calls: readonly Call[];
  /** Whether its match was already open on the flip before. */
  readonly goesOn: boolean;
  /** Its match was settled or removed, or it was taken back. */
  closed: boolean;
}

interface Flip extends Dealt {
  /** It appeared somewhere from `earliest` to `shownAt`. */
  readonly earliest: number;
  readonly shownAt: number;
  /** Reaction times count from here, so that a slow confirmation never flatters one. */
  readonly timedFrom: number;
  readonly graceUntil: number;
  /** When each seat pressed on it. */
  readonly pressed: Map<number, number>;
}

/** A press that awaits the ruling. */
interface Taken {
  readonly press: StampedPress;
  readonly flip: Flip;
  readonly right: boolean;
}

/**
 * Matches presses to flips by their stamps, and turns them into actions for the rules. It serves every variant
 * and has no clock. Nothing in it is stored: a game that restarts is paused, with no race open.
 */
export class RaceJudge {
  private incoming: Dealt | null = null;
  private current: Flip | null = null;
  private previous: Flip | null = null;
  private waiting: StampedPress[] = [];
  private taken: Taken[] = [];

  /** A flip is on its way to Discord. */
  dealing({ flips, match }: SnapState): void {
    const goesOn = match !== null && match.flip !== flips;
    this.incoming = { number: flips, calls: match?.calls ?? [], goesOn, closed: false };
    this.taken = [];
  }

  /** Discord confirmed that flip. Returns the presses that waited for it, to be taken again. */
  confirmed({ sentAt, shownAt, exact }: Confirmation): StampedPress[] {
    const { incoming, current } = this;
    if (!incoming) return [];
    const earliest = exact ? shownAt : Math.min(shownAt, sentAt + QUICKEST_EDIT);
    const followsMatch = current !== null && (current.calls.length > 0 || current.closed);
    this.previous = current;
    this.current = {
      earliest,
      shownAt,
      timedFrom: incoming.goesOn && current ? current.timedFrom : earliest,
      graceUntil: followsMatch ? shownAt + GRACE : (current?.graceUntil ?? 0),
      pressed: new Map(),
      ...incoming,
    };
    this.incoming = null;
    return this.waiting.splice(0).sort(byStamp);
  }

  take(press: StampedPress, state: SnapState): PressOutcome {
    if (this.incoming) {
      const own = this.waiting.filter(({ seat }) => seat === press.seat);
      if (own.length < WAITING_PER_SEAT) this.waiting.push(press);
      return 'waiting';
    }
    const flip = this.flipOf(press);
    if (!flip || this.isStray(press, flip)) return 'ignored';
    const racing = this.taken.some((other) => other.right && other.flip === flip);
    if (!this.takeAsFirst(press, flip)) return 'ignored';

    if (flip.closed) return 'harmless';
    if (flip.calls.includes(press.call)) {
      if (this.isLocked(press, flip, state)) return 'locked';
      if (!this.canWin(press, flip, state)) return 'harmless';
      this.taken.push({ press, flip, right: true });
      return racing ? 'joins-race' : 'opens-race';
    }
    if (press.at <= flip.graceUntil) return 'harmless';
    this.taken.push({ press, flip, right: false });
    return 'false';
  }

  /** The seats that have a right call waiting to be judged. */
  racers(): number[] {
    return this.taken.filter(({ right }) => right).map(({ press }) => press.seat);
  }

  /** Whether everybody who may race has pressed. */
  allHavePressed(state: SnapState): boolean {
    const racers = this.racers();
    return seatsIn(state).every((seat) => racers.includes(seat) || isLockedOut(state, seat));
  }

  /** The last moment at which somebody with a longer head start than the leader's could catch up. */
  catchableUntil(state: SnapState, headStarts: readonly number[]): number {
    const racing = this.taken.filter(({ right }) => right);
    const [leader] = racing.map(({ press }) => press).sort((one, other) => countsAt(one) - countsAt(other));
    // A match that has been covered takes no more presses.
    if (!leader || racing.some(({ flip }) => flip !== this.current)) return -Infinity;
    const chasers = seatsIn(state)
      .filter((seat) => !this.current?.pressed.has(seat) && !isLockedOut(state, seat))
      .map((seat) => headStarts[seat] ?? 0)
      .filter((headStart) => headStart > (leader.headStart ?? 0));
    return countsAt(leader) + Math.max(...chasers) + TIE_WITHIN;
  }

  /** What the presses so far lead to, in the order of their stamps. It changes nothing until `carriedOut`. */
  ruling(time: number, withRace: boolean): SnapAction[] {
    const taken = [...this.taken].sort((one, other) => byStamp(one.press, other.press));
    const first = taken.find(({ right }) => right);
    const flip = first?.flip ?? this.current;
    // A match ends with its first right call, so a false call after that is only too late.
    const actions = taken
      .slice(0, first && taken.indexOf(first))
      .map(({ press: { seat, call, at }, flip }): SnapAction => ({
        type: 'false-call',
        seat,
        call,
        at,
        flip: flip.number,
        instead: flip.calls[0],
      }));
    if (!withRace || !flip) return actions;
    if (flip !== this.current) actions.unshift({ type: 'take-back' });
    const calls = taken.filter((other) => other.right && other.flip === flip).map(({ press }) => press);
    return [...actions, { type: 'race', shownAt: flip.timedFrom, calls, at: time }];
  }

  carriedOut(withRace: boolean): void {
    this.taken = withRace ? [] : this.taken.filter(({ right }) => right);
  }

  /** The match is over: until the next flip, every press is too late. */
  close(): void {
    for (const flip of [this.previous, this.current, this.incoming]) if (flip) flip.closed = true;
    this.taken = [];
  }

  private flipOf(press: StampedPress): Flip | undefined {
    return [this.current, this.previous]
      .filter((flip) => flip !== null)
      .find((flip) => press.at > visibleFrom(flip, press) + TOO_QUICK);
  }

  /** A press that would be false, and can't have been meant for this flip. One that is right is never lost. */
  private isStray({ seat, call, at, mayBeStray }: StampedPress, flip: Flip): boolean {
    if (flip.closed || flip.calls.includes(call) || at <= flip.graceUntil) return false;
    const firstTap = flip === this.current ? this.previous?.pressed.get(seat) : undefined;
    return !!mayBeStray || at - (firstTap ?? -Infinity) <= SECOND_TAP;
  }

  /** One press per player and flip counts: the one stamped first, if it arrives before the ruling. */
  private takeAsFirst(press: StampedPress, flip: Flip): boolean {
    if (!flip.pressed.has(press.seat)) {
      flip.pressed.set(press.seat, press.at);
      return true;
    }
    const later = this.taken.findIndex(
      (other) => other.flip === flip && other.press.seat === press.seat && byStamp(press, other.press) < 0,
    );
    if (later >= 0) this.taken.splice(later, 1);
    return later >= 0;
  }

  private isLocked(press: Press, flip: Flip, state: SnapState): boolean {
    const then = this.stateAt(flip, state);
    return (
      (then !== null && isLockedOut(then, press.seat)) ||
      this.taken.some((other) => !other.right && other.press.seat === press.seat && other.press.at < press.at)
    );
  }

  private canWin(press: Press, flip: Flip, state: SnapState): boolean {
    if (state.options.variant === 'irish' && countsAt(press) > flip.shownAt + IRISH_RACE) return false;
    const then = this.stateAt(flip, state);
    return then !== null && counts(then, press);
  }

  private stateAt(flip: Flip, state: SnapState): SnapState | null {
    return flip === this.current ? state : state.before;
  }
}

/** While it is in doubt whether a flip was visible, it gets only right calls, from a message that may show it. */
function visibleFrom(flip: Flip, { call, flipsShown }: StampedPress): number {
  const mayHaveSeen = flipsShown === null || flipsShown >= flip.number;
  return mayHaveSeen && flip.calls.includes(call) ? flip.earliest : flip.shownAt;
}

function byStamp(one: StampedPress, other: StampedPress): number {
  return one.at - other.at || one.order - other.order;
}
