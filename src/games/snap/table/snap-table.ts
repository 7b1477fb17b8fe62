import { MINUTE, SECOND } from '../../../lib/clock.js';
import { stampOf } from '../../../lib/snowflake.js';
import type { Span } from '../../../tables/reach.js';
import {
  headStartOf,
  isOpen,
  isPerson,
  isSolo,
  peopleHere,
  withoutCards,
  type Person,
  type TableRecord,
} from '../../../tables/record.js';
import type { Refusal } from '../../../tables/refusal.js';
import { SHELF_LIFE } from '../../../tables/registry/sweep.js';
import type { Showing, ShowRequest } from '../../../tables/showing.js';
import { react } from '../computer/reaction.js';
import { isLockedOut, pausesLeft, seatsIn } from '../rules/draft.js';
import { snap } from '../rules/game.js';
import { RaceJudge, WAIT_FOR_EARLIER, type StampedPress } from '../rules/judge.js';
import { msLeft, nextFlipper } from '../rules/turn.js';
import type { Call, Pause, SnapAction } from '../rules/types.js';
import { callsShowing, RULES } from '../rules/variants.js';
import { Gathering, READY_FOR } from './gathering.js';
import { RecentNews } from './news.js';
import {
  COUNTDOWN_FROM,
  COVER_STAYS,
  flipStays,
  isNewMatch,
  LESSON_STAYS,
  LONGEST_PAUSE,
  MATCHES_BEFORE_PAUSE,
  resultStays,
  type Stay,
} from './pace.js';
import { StoredTable } from './stored-table.js';
import type { SnapTableView } from './table-view.js';
import { Thumbs } from './thumbs.js';

/** Somebody who has pressed nothing in a lobby for this long may have gone. */
const DRIFTED_OFF = 2 * MINUTE;
/** An interaction id's bits below its millisecond. */
const IDS_PER_MS = 2 ** 22;

/** What a press tells of the message that it was made on. */
export interface PressedCopy {
  readonly postedAt: number;
  readonly flipsShown: number | null;
}

type Phase =
  /** A first game's lesson says how to play, before its countdown. */
  | { readonly name: 'lesson' | 'countdown'; readonly count: number; readonly justStarted?: true }
  /** A flip or a result must stay up. Whoever pressed Flip meanwhile gets it as soon as that is over. */
  | { readonly name: 'staying'; flipAskedBy?: number }
  /** It has had its time, and the Flip button works at once. */
  | { readonly name: 'flippable' }
  /** Presses can't reach the bot. A countdown that this interrupts stays on the table. */
  | { readonly name: 'cut-off'; readonly count: number | null }
  /** When it runs out, the game stops, unless it `isKept`. */
  | { readonly name: 'paused'; readonly span: Span; readonly isKept: boolean };

/**
 * Deals Snap. It runs in a loop: store a flip, have it shown, wait from Discord's confirmation, and again.
 * Presses go to the judge, whose ruling interrupts the loop with a result.
 */
export class SnapTable extends StoredTable {
  private judge = new RaceJudge();
  private readonly recent = new RecentNews();
  private readonly thumbs = new Thumbs();
  private phase: Phase = { name: 'countdown', count: COUNTDOWN_FROM };
  /** What the loop does when Discord confirms that revision, or a later one. */
  private awaited: { revision: number; then: (showing: Showing) => void } | null = null;
  /** Since when presses must have been getting through for the game to go on. */
  private listeningSince = 0;
  private ignoredMatches = 0;
  /** Asked for during a race, and waiting for its end. */
  private wantedPause: Pause | null = null;
  /** Whether a ruling is on its way, which only a press that opens a race puts off. */
  private judging = false;
  private readonly seenInLobbyAt = new Map<string, number>();
  private gathering: Gathering | null = null;

  override start(): void {
    const { record } = this;
    const isFirstGame = isSolo(record) && !this.deps.store.hasPlayed(record, record.hostId);
    this.phase = { name: isFirstGame ? 'lesson' : 'countdown', count: COUNTDOWN_FROM, justStarted: true };
    super.start();
    this.thumbs.buttonsChanged(this.deps.clock.now());
    this.awaited = { revision: this.revision, then: () => this.countOn() };
    const since = this.deps.clock.now() - DRIFTED_OFF;
    const mayBeGone = ({ userId }: Person): boolean =>
      (this.seenInLobbyAt.get(userId) ?? record.createdAt) < since;
    if (!this.hasBot && !isSolo(record) && peopleHere(record).some(mayBeGone))
      this.pauseNow({ cause: 'idle' }, []);
  }

  override attended(userId: string): void {
    if (this.record.status === 'lobby') this.seenInLobbyAt.set(userId, this.deps.clock.now());
  }

  /** SNAP! or SNAP POOL!. What comes of it is judged later, and shows on the table. */
  press(userId: string, call: Call, interactionId: string, copy?: PressedCopy): Refusal | null {
    const seat = this.playerSeat(userId);
    if (typeof seat === 'string') return seat;
    // The table says who is out. A private note would push its buttons from under that player's thumb.
    if (this.state.players[seat]?.status !== 'in') return null;
    if (!RULES[this.record.options.variant].calls.includes(call)) return null;
    const at = stampOf(interactionId);
    if (this.thumbs.isSecondTap(seat, at)) return null;
    const mayBeStray = this.thumbs.areNew(seat, at, copy?.postedAt);
    if (this.phase.name === 'lesson' && !mayBeStray) this.countDown();
    const order = Number(BigInt(interactionId) % BigInt(IDS_PER_MS));
    const headStart = headStartOf(this.record.seats[seat]);
    this.take({ seat, call, at, headStart, order, flipsShown: copy?.flipsShown ?? null, mayBeStray });
    return null;
  }

  /** The Flip button. Pressed while a match or a result must stay up, it flips as soon as that is over. */
  flip(userId: string, at = this.deps.clock.now()): Refusal | null {
    const seat = this.playerSeat(userId);
    if (typeof seat === 'string') return seat;
    if (this.record.options.flip !== 'manual' || seat !== nextFlipper(this.state)) return null;
    if (this.thumbs.isSecondTap(seat, at)) return null;
    this.thumbs.tapped(seat, at);
    if (this.phase.name === 'flippable') this.advance();
    else if (this.phase.name === 'staying') this.phase.flipAskedBy = seat;
    return null;
  }

  pause(userId: string, at = this.deps.clock.now()): Refusal | null {
    const seat = this.playerSeat(userId);
    if (typeof seat === 'string') return seat;
    this.askForPause('asked', seat, at);
    return null;
  }

  resume(userId: string, at = this.deps.clock.now()): Refusal | null {
    const seat = this.playerSeat(userId);
    if (typeof seat === 'string') return seat;
    const { paused } = this.state;
    // Resume is where Pause just was.
    if (!paused || (paused === 'asked' && this.thumbs.areNew(seat, at))) return null;
    const now = this.deps.clock.now();
    this.gathering?.ready(seat, now);
    if (this.gathering?.missing(this.peopleIn, now).length) {
      this.timers.schedule(`ready ${seat}`, READY_FOR, () => this.refresh());
      this.refresh();
      return null;
    }
    this.play([{ type: 'resume', at: now }]);
    this.gathering = null;
    this.timers.cancel(...this.record.seats.map((_, it) => `ready ${it}`));
    this.thumbs.buttonsChanged(at);
    this.recent.clear();
    this.countDown(COUNTDOWN_FROM, { naturalBreak: true });
    return null;
  }

  /** It comes back paused. */
  override bringBack(): void {
    super.bringBack();
    // A file from another program may hold one that was never paused.
    this.playUnsaved({ type: 'pause', cause: 'idle', at: this.deps.clock.now() });
    this.rest(true);
  }

  /** It takes one of the reader's pauses. The last person in the game keeps nobody waiting, and needs none. */
  override reading(userId: string, at: number): void {
    const seat = this.playerSeat(userId);
    if (typeof seat === 'string' || this.state.paused) return;
    const people = this.peopleIn;
    if (!people.includes(seat)) return;
    if (people.length > 1) this.askForPause('reading', seat, at);
    else this.pauseNow({ cause: 'reading' }, this.judge.ruling(this.deps.clock.now(), this.raceIsDue()));
  }

  /** Back to the game, which ends the pause that this player's reading made. */
  comeBack(userId: string, at: number): void {
    const seat = this.playerSeat(userId);
    if (typeof seat === 'string') return;
    const { paused, pausedBy = seat } = this.state;
    if (paused === 'reading' && pausedBy === seat) this.resume(userId, at);
    if (this.wantedPause?.cause === 'reading' && this.wantedPause.seat === seat) this.wantedPause = null;
    this.thumbs.cameBack(seat, at);
  }

  view(): SnapTableView {
    const { phase } = this;
    const playing = this.record.status === 'playing';
    const missing = this.gathering?.missing(this.peopleIn, this.deps.clock.now()) ?? [];
    return {
      game: snap.view(this.state, null),
      countdown: playing && !this.state.paused ? this.count : null,
      teaching: playing && phase.name === 'lesson',
      justStarted: 'justStarted' in phase,
      pauseComing: this.wantedPause !== null,
      stopsAt: this.stopsAt,
      awaited: missing.length < this.peopleIn.length ? missing : [],
      waitingForDiscord: phase.name === 'cut-off',
      ...this.recent.at(this.state.flips),
      ...withoutCards(this.record),
    };
  }

  protected vacate(seat: number): void {
    const leave: SnapAction = { type: 'leave', seat, at: this.deps.clock.now() };
    if (this.wantedPause?.seat === seat) this.wantedPause = null;
    // Leaving with half of a match must not rob whoever has already called it.
    if (!this.carryOut(this.raceIsDue(), [leave], seat)) this.refresh();
  }

  protected onWake(): void {
    this.playUnsaved({ type: 'pause', cause: 'restart', at: this.deps.clock.now() });
    this.rest(this.isKept);
    this.timers.attempt('store the pause', () => this.save({ record: this.record }));
  }

  protected onShown(showing: Showing): void {
    const { awaited } = this;
    if (!awaited || showing.revision < awaited.revision) return;
    this.listeningSince = this.deps.clock.now();
    awaited.then(showing);
    if (this.awaited === awaited) this.awaited = null;
  }

  protected putAway(): void {
    if (!this.state.paused) this.pauseNow({ cause: 'idle' }, []);
    if (!isOpen(this.record)) return;
    const { awaitedSince = this.deps.clock.now() } = this.record;
    this.amend({ shelvedAt: awaitedSince, awaitedSince });
    this.timers.cancel('next');
  }

  protected override outlastsLeaving(record: TableRecord): boolean {
    return super.outlastsLeaving(record) && seatsIn(this.state).length > 2;
  }

  private get peopleIn(): number[] {
    return seatsIn(this.state).filter((it) => isPerson(this.record.seats[it]));
  }

  /** Whether a pause that begins now ends with the game put away. A week that was promised outlasts the bot's arrival. */
  private get isKept(): boolean {
    return !this.hasBot || this.record.awaitedSince !== undefined;
  }

  /** A pause that will end with the game put away says so from its start, while there is surely a token to say it with. */
  private get stopsAt(): number | null {
    const { phase, record } = this;
    const since = record.shelvedAt ?? record.awaitedSince;
    if (since !== undefined) return since + SHELF_LIFE;
    if (phase.name !== 'paused') return null;
    return this.deps.fairDeadline(record.guildId, phase.span) + (phase.isKept ? SHELF_LIFE : 0);
  }

  /** The countdown's number, if that is on the table. */
  private get count(): number | null {
    return 'count' in this.phase ? this.phase.count : null;
  }

  /** Stops the loop, and whatever it was waiting for. */
  private enter(phase: Phase): void {
    this.timers.cancel('next', 'judge');
    this.phase = phase;
    this.judging = false;
    this.awaited = null;
  }

  /** They go on through a result, which then tells by how much they lost. */
  private stopComputers(): void {
    this.timers.cancel(...this.record.seats.map((_, seat) => `computer ${seat}`));
  }

  /** Enters a phase, and goes on when the table has been shown in it. */
  private show(phase: Phase, then: (showing: Showing) => void, request?: ShowRequest): void {
    this.enter(phase);
    this.awaited = { revision: this.revision + 1, then };
    // Whoever waits for a pause to read the rules must not have the table posted over them.
    this.refresh(this.wantedPause ? undefined : request);
  }

  private countDown(count = COUNTDOWN_FROM, request: ShowRequest = { keepInView: true }): void {
    this.show({ name: 'countdown', count }, () => this.countOn(), request);
  }

  private countOn(): void {
    const { phase } = this;
    this.timers.schedule('next', SECOND, () => {
      if (phase.name !== 'countdown') this.teachOn();
      else if (phase.count > 1) this.countDown(phase.count - 1);
      else this.advance();
    });
  }

  private teachOn(): void {
    this.show({ name: 'lesson', count: COUNTDOWN_FROM }, () =>
      this.timers.schedule('next', LESSON_STAYS - SECOND, () => this.countDown()),
    );
  }

  private stay({ least, most }: Stay): void {
    const { phase } = this;
    if (phase.name !== 'staying' || !this.flipsByHand() || least === most)
      return this.timers.schedule('next', most, () => this.advance());
    this.timers.schedule('next', least, () => {
      if (phase.flipAskedBy === nextFlipper(this.state)) return this.advance();
      this.phase = { name: 'flippable' };
      this.timers.schedule('next', most - least, () => this.advance());
    });
  }

  private flipsByHand(): boolean {
    return this.record.options.flip === 'manual' && isPerson(this.record.seats[nextFlipper(this.state)]);
  }

  /** What is on the table has had its time. */
  private advance(afterLastCall = false): void {
    if (this.state.match) this.awaitPresses('next', this.deps.clock.now(), () => this.moveOn(afterLastCall));
    else this.moveOn(afterLastCall);
  }

  private moveOn(afterLastCall: boolean): void {
    if (!this.isReachable()) return this.waitForDiscord();
    const { match, options } = this.state;
    if (match && options.variant === 'irish') return void this.carryOut(true);

    const at = this.deps.clock.now();
    const idle = this.ignoredMatches >= MATCHES_BEFORE_PAUSE;
    // A flip can be taken back for a press that is still on its way. A pause or an ending can't.
    const lastCall = match !== null && !afterLastCall && (idle || msLeft(this.state, at) === 0);
    if (lastCall || this.judge.racers().length > 0) {
      this.phase = { name: 'staying' };
      return this.timers.schedule('next', WAIT_FOR_EARLIER, () => this.advance(true));
    }

    const penalties = this.judge.ruling(at, false);
    const pause: Pause | null = (match ? null : this.wantedPause) ?? (idle ? { cause: 'idle' } : null);
    if (pause && msLeft(this.state, at) !== 0) return this.pauseNow(pause, penalties);
    this.recent.report(this.play([...penalties, { type: 'flip', at }]), this.state.flips, 'with-flip');
    this.judge.dealing(this.state);
    this.stopComputers();
    // A thumb may be on its way to the match that was open.
    this.show({ name: 'staying' }, (showing) => this.onFlipShown(showing), { keepInView: !match });
  }

  private onFlipShown(showing: Showing): void {
    this.playUnsaved({ type: 'shown', at: showing.shownAt });
    if (isNewMatch(this.state)) {
      this.ignoredMatches++;
      this.unsaved.push({ type: 'match' });
    }
    this.stay(flipStays(this.state, this.flipsByHand(), Math.max(...this.headStarts()), this.deps.random));
    this.startComputers(showing.shownAt);
    this.recent.nextFlipShown();
    for (const press of this.judge.confirmed(showing)) this.take(press);
    if (this.wantedPause && !this.state.match)
      this.timers.schedule('next', COVER_STAYS, () => this.advance());
  }

  private startComputers(shownAt: number): void {
    this.record.seats.forEach((player, seat) => {
      if (isPerson(player)) return;
      const reaction = react(snap.view(this.state, seat), seat, player.level, this.deps.random);
      if (!reaction) return;
      const { call, ms } = reaction;
      const press = { seat, call, at: shownAt + ms, order: IDS_PER_MS + seat, flipsShown: null };
      this.timers.schedule(`computer ${seat}`, ms, () => this.take(press));
    });
  }

  private take(press: StampedPress): void {
    const { seat, at } = press;
    const outcome = this.judge.take(press, this.state);
    if (outcome === 'waiting' || outcome === 'ignored') return;
    if (outcome !== 'false' && isPerson(this.record.seats[seat])) this.ignoredMatches = 0;
    if (outcome === 'locked') {
      this.unsaved.push({ type: 'late', seat, at, locked: true });
      this.recent.lockedOut(seat, this.state.flips);
      this.showNews();
    } else if (outcome === 'harmless') {
      this.unsaved.push({ type: 'late', seat, at });
      if (!isLockedOut(this.state, seat) && this.recent.straggled(press)) this.refresh();
    } else if (this.phase.name !== 'cut-off' && (outcome === 'opens-race' || !this.judging)) {
      this.judging = true;
      this.ruleIn(WAIT_FOR_EARLIER, at);
    }
  }

  private ruleIn(ms: number, pressesUntil: number): void {
    this.timers.schedule('judge', ms, () => this.awaitPresses('judge', pressesUntil, () => this.rule()));
  }

  /** Presses that were on their way have had their time. */
  private rule(): void {
    if (!this.isReachable()) return this.waitForDiscord();
    const due = this.raceIsDue();
    const catchable = this.judge.catchableUntil(this.state, this.headStarts());
    const wait = catchable + WAIT_FOR_EARLIER - this.deps.clock.now();
    if (!due || wait <= 0) return void this.carryOut(due);
    // The awaited press cuts this wait short.
    this.judging = false;
    this.ruleIn(wait, catchable);
  }

  private headStarts(): number[] {
    const { players } = this.state;
    return this.record.seats.map((seat, index) => (players[index]?.status === 'in' ? headStartOf(seat) : 0));
  }

  private raceIsDue(): boolean {
    if (this.judge.racers().length === 0) return false;
    return this.record.options.variant !== 'irish' || this.judge.allHavePressed(this.state);
  }

  /** Plays the judge's ruling, then `more`. Returns whether it asked for the table to be shown. */
  private carryOut(withRace: boolean, more: readonly SnapAction[] = [], leaver?: number): boolean {
    const hadMatch = this.state.match !== null;
    const entries = this.play([...this.judge.ruling(this.deps.clock.now(), withRace), ...more], leaver);
    this.judge.carriedOut(withRace);
    this.recent.report(entries, this.state.flips);
    this.judging = false;

    const raced = entries.some(({ type }) => type === 'race' || type === 'take-back');
    const matchOver = raced || (hadMatch && !this.state.match);
    if (matchOver) this.judge.close();
    // A flip that is still on its way keeps its place in the loop.
    if (!isOpen(this.record) || (matchOver && !this.awaited)) {
      this.showResult(raced);
      return true;
    }
    return entries.length > 0 && this.showNews();
  }

  /** Once between flips. Later news rides along with the next, as does a penalty that would look like a match. */
  private showNews(): boolean {
    const misleads = callsShowing(this.state).length > (this.state.match?.calls.length ?? 0);
    if (this.recent.hadEdit || misleads) return false;
    this.recent.hadEdit = true;
    this.refresh();
    return true;
  }

  private showResult(naturalBreak: boolean): void {
    const { count } = this;
    const phase: Phase = count === null ? { name: 'staying' } : { name: 'countdown', count };
    this.show(phase, () => this.stay(resultStays(this.flipsByHand())), { naturalBreak });
  }

  /** Before silence costs anybody, the presses made up to `until` must have arrived, or the gateway be known as down. */
  private awaitPresses(timer: string, until: number, run: () => void): void {
    this.timers.waitFor(timer, (call) => this.deps.whenHeard(this.record.guildId, until, call), run);
  }

  private isReachable(): boolean {
    return this.deps.reachableSince(this.record.guildId) <= this.listeningSince;
  }

  /** Holds the game while the gateway is down, and a second more for the presses that Discord kept back. */
  private waitForDiscord(): void {
    if (this.phase.name !== 'cut-off') {
      this.enter({ name: 'cut-off', count: this.count });
      this.stopComputers();
      this.refresh();
    }
    this.listeningSince = this.deps.clock.now();
    this.timers.schedule('next', SECOND, () => {
      if (!this.isReachable()) return this.waitForDiscord();
      const byPerson = this.judge.racers().some((seat) => isPerson(this.record.seats[seat]));
      this.carryOut(byPerson && this.raceIsDue(), [{ type: 'no-race' }]);
      if (this.phase.name !== 'cut-off') return;
      this.judge.close();
      this.showResult(false);
    });
  }

  /** Pauses at once, or else when the race is over, so that it takes a match from nobody. */
  private askForPause(cause: 'asked' | 'reading', seat: number, at: number): void {
    if (this.state.paused || this.wantedPause || this.thumbs.areNew(seat, at)) return;
    const { match, before, flips } = this.state;
    const isCalm = this.count !== null || !(match ?? before ?? this.awaited);
    if (pausesLeft(this.state, seat) === 0) this.recent.refusedPause(seat, flips);
    else if (isCalm && this.phase.name !== 'cut-off')
      return this.pauseNow({ cause, seat }, this.judge.ruling(this.deps.clock.now(), false));
    else {
      this.wantedPause = { cause, seat };
      if (before && !match && !this.awaited && this.phase.name !== 'cut-off')
        this.timers.schedule('next', COVER_STAYS, () => this.advance());
    }
    this.showNews();
  }

  private pauseNow(pause: Pause, ruling: readonly SnapAction[]): void {
    const at = this.deps.clock.now();
    this.recent.report(this.play([...ruling, { type: 'pause', ...pause, at }]), this.state.flips);
    if (pause.cause === 'asked') this.thumbs.buttonsChanged(at);
    if (isOpen(this.record)) this.rest(pause.cause === 'idle' && !this.hasBot);
    this.refresh({ naturalBreak: pause.cause !== 'reading' });
  }

  private rest(needsEverybody: boolean): void {
    this.gathering = needsEverybody ? new Gathering() : null;
    const span = this.spanOf(LONGEST_PAUSE);
    const { isKept } = this;
    this.enter({ name: 'paused', span, isKept });
    this.judge = new RaceJudge();
    this.stopComputers();
    this.ignoredMatches = 0;
    this.wantedPause = null;
    this.allow(
      'next',
      span,
      () => (isKept ? this.putAway() : this.stop('abandoned', null)),
      () => this.refresh(),
    );
  }
}
