import { MINUTE, SECOND } from '../../../lib/clock.js';
import { stampOf } from '../../../lib/snowflake.js';
import {
  headStartOf,
  isOpen,
  isPerson,
  isSeated,
  isSolo,
  seatOf,
  withoutCards,
  type TableRecord,
} from '../../../tables/record.js';
import type { Refusal } from '../../../tables/refusal.js';
import type { Showing, ShowRequest } from '../../../tables/showing.js';
import { react } from '../computer/reaction.js';
import { isLockedOut, seatsIn } from '../rules/draft.js';
import { snap } from '../rules/game.js';
import { RaceJudge, WAIT_FOR_EARLIER, type StampedPress } from '../rules/judge.js';
import { msLeft, nextFlipper } from '../rules/turn.js';
import type { Call, PauseCause, SnapAction } from '../rules/types.js';
import { callsShowing, RULES } from '../rules/variants.js';
import { RecentNews } from './news.js';
import {
  COUNTDOWN_FROM,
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

/** An interaction id's bits below its millisecond. */
const IDS_PER_MS = 2 ** 22;

/**
 * Deals Snap. It runs in a loop: store a flip, have it shown, wait from Discord's confirmation, and again.
 * Presses go to the judge, whose ruling interrupts the loop with a result.
 */
export class SnapTable extends StoredTable {
  private judge = new RaceJudge();
  private readonly recent = new RecentNews();
  private countdown: number | null = COUNTDOWN_FROM;
  private teaching = false;
  private stopsAt: number | null = null;
  private waitingForDiscord = false;
  /** What the loop does when Discord confirms that revision, or a later one. */
  private awaited: { revision: number; then: (showing: Showing) => void } | null = null;
  /** Since when presses must have been getting through for the game to go on. */
  private listeningSince = 0;
  private ignoredMatches = 0;
  private judging = false;
  private showedNews = false;
  private mayFlip = false;
  private flipAskedBy: number | null = null;

  override start(): void {
    const { record } = this;
    this.teaching = isSolo(record) && !this.deps.store.hasPlayed(record, record.hostId);
    super.start();
    this.awaited = { revision: this.revision, then: () => this.countOn() };
  }

  /** SNAP! or SNAP POOL!. What comes of it is judged later, and shows on the table. */
  press(userId: string, call: Call, interactionId: string, flipsShown: number | null): Refusal | null {
    const seat = this.playerSeat(userId);
    if (typeof seat === 'string') return seat;
    // The table says who is out. A private note would push its buttons from under that player's thumb.
    if (this.state.players[seat]?.status !== 'in') return null;
    if (!RULES[this.record.options.variant].calls.includes(call)) return null;
    if (this.teaching) this.endLesson();
    const order = Number(BigInt(interactionId) % BigInt(IDS_PER_MS));
    const headStart = headStartOf(this.record.seats[seat]);
    this.hear({ seat, call, at: stampOf(interactionId), headStart, order, flipsShown });
    return null;
  }

  /** The Flip button. Pressed while a match or a result must stay up, it flips as soon as that is over. */
  flip(userId: string): Refusal | null {
    const seat = this.playerSeat(userId);
    if (typeof seat === 'string') return seat;
    if (this.record.options.flip !== 'manual' || this.state.paused || this.countdown !== null) return null;
    if (seat !== nextFlipper(this.state)) return null;
    if (this.mayFlip) this.advance();
    else this.flipAskedBy = seat;
    return null;
  }

  resume(userId: string): Refusal | null {
    const seat = this.playerSeat(userId);
    if (typeof seat === 'string') return seat;
    if (!this.state.paused) return null;
    this.play([{ type: 'resume', at: this.deps.clock.now() }]);
    this.cancel('pause');
    this.recent.clear();
    this.stopsAt = null;
    this.countdown = COUNTDOWN_FROM;
    this.show(() => this.countOn(), { naturalBreak: true });
    return null;
  }

  /** The last person in the game loses nothing to the computer while they read. */
  override reading(userId: string): void {
    const seat = this.playerSeat(userId);
    if (typeof seat === 'string' || this.state.paused) return;
    const othersPlay = seatsIn(this.state).some(
      (other) => other !== seat && isPerson(this.record.seats[other]),
    );
    if (!othersPlay) this.pause('reading', this.judge.ruling(this.deps.clock.now(), this.raceIsDue()));
  }

  view(): SnapTableView {
    return {
      game: snap.view(this.state, null),
      countdown: this.record.status === 'playing' ? this.countdown : null,
      teaching: this.teaching && this.record.status === 'playing',
      stopsAt: this.stopsAt,
      waitingForDiscord: this.waitingForDiscord,
      ...this.recent.at(this.state.flips),
      ...withoutCards(this.record),
    };
  }

  protected vacate(seat: number): void {
    const leave: SnapAction = { type: 'leave', seat, at: this.deps.clock.now() };
    // Leaving with half of a match must not rob whoever has already called it.
    if (!this.carryOut(this.raceIsDue(), [leave], seat)) this.refresh();
  }

  protected onWake(): void {
    this.playUnsaved({ type: 'pause', cause: 'restart', at: this.deps.clock.now() });
    this.rest();
    this.attempt('store the pause', () => this.save({ record: this.record }));
  }

  protected onShown(showing: Showing): void {
    const { awaited } = this;
    if (!awaited || showing.revision < awaited.revision) return;
    this.listeningSince = this.deps.clock.now();
    awaited.then(showing);
    if (this.awaited === awaited) this.awaited = null;
  }

  protected override outlastsLeaving(record: TableRecord): boolean {
    return super.outlastsLeaving(record) && seatsIn(this.state).length > 2;
  }

  private playerSeat(userId: string): number | Refusal {
    if (this.record.status === 'lobby') return 'not-started';
    if (!isOpen(this.record)) return 'game-over';
    const seat = seatOf(this.record, userId);
    return seat !== null && isSeated(this.record, userId) ? seat : 'not-seated';
  }

  /** Stops the loop until what is now on the table has been shown. */
  private show(then: (showing: Showing) => void, request?: ShowRequest): void {
    this.halt();
    this.awaited = { revision: this.revision + 1, then };
    this.refresh(request);
  }

  private halt(): void {
    this.cancel('next');
    this.cancel('judge');
    this.record.seats.forEach((_, seat) => this.cancel(`computer ${seat}`));
    this.judging = this.mayFlip = this.waitingForDiscord = false;
    this.flipAskedBy = this.awaited = null;
  }

  private endLesson(): void {
    this.teaching = false;
    this.show(() => this.countOn());
  }

  private countOn(): void {
    if (this.teaching) return this.schedule('next', LESSON_STAYS, () => this.endLesson());
    this.schedule('next', SECOND, () => {
      if (this.countdown === null || this.countdown === 1) return this.advance();
      this.countdown--;
      this.show(() => this.countOn());
    });
  }

  private stay({ least, most }: Stay): void {
    if (!this.flipsByHand() || least === most) return this.schedule('next', most, () => this.advance());
    this.schedule('next', least, () => {
      if (this.flipAskedBy === nextFlipper(this.state)) return this.advance();
      this.mayFlip = true;
      this.schedule('next', most - least, () => this.advance());
    });
  }

  private flipsByHand(): boolean {
    return this.record.options.flip === 'manual' && isPerson(this.record.seats[nextFlipper(this.state)]);
  }

  /** What is on the table has had its time. */
  private advance(afterLastCall = false): void {
    if (this.state.match) this.afterHearing('next', this.deps.clock.now(), () => this.moveOn(afterLastCall));
    else this.moveOn(afterLastCall);
  }

  private moveOn(afterLastCall: boolean): void {
    if (!this.canHear()) return this.waitForDiscord();
    const { match, options } = this.state;
    if (match && options.variant === 'irish') return void this.carryOut(true);

    const at = this.deps.clock.now();
    const idle = this.ignoredMatches >= MATCHES_BEFORE_PAUSE;
    // A flip can be taken back for a press that is still on its way. A pause or an ending can't.
    const lastCall = match !== null && !afterLastCall && (idle || msLeft(this.state, at) === 0);
    if (lastCall || this.judge.racers().length > 0) {
      this.mayFlip = false;
      return this.schedule('next', WAIT_FOR_EARLIER, () => this.advance(true));
    }

    const penalties = this.judge.ruling(at, false);
    if (idle && msLeft(this.state, at) !== 0) return this.pause('idle', penalties);
    this.recent.report(this.play([...penalties, { type: 'flip', at }]), this.state.flips, 'with-flip');
    this.countdown = null;
    this.judge.dealing(this.state);
    this.show((showing) => this.onFlipShown(showing));
  }

  private onFlipShown(showing: Showing): void {
    this.playUnsaved({ type: 'shown', at: showing.shownAt });
    this.showedNews = false;
    if (isNewMatch(this.state)) {
      this.ignoredMatches++;
      this.logLater({ type: 'match' });
    }
    this.stay(flipStays(this.state, this.flipsByHand(), Math.max(...this.headStarts()), this.deps.random));
    this.startComputers(showing.shownAt);
    this.recent.nextFlipShown();
    for (const press of this.judge.confirmed(showing)) this.hear(press);
  }

  private startComputers(shownAt: number): void {
    this.record.seats.forEach((player, seat) => {
      if (isPerson(player)) return;
      const reaction = react(snap.view(this.state, seat), seat, player.level, this.deps.random);
      if (!reaction) return;
      const { call, ms } = reaction;
      const press = { seat, call, at: shownAt + ms, order: IDS_PER_MS + seat, flipsShown: null };
      this.schedule(`computer ${seat}`, ms, () => this.hear(press));
    });
  }

  private hear(press: StampedPress): void {
    const hearing = this.judge.hear(press, this.state);
    if (hearing === 'waiting' || hearing === 'ignored') return;
    if (hearing !== 'false' && isPerson(this.record.seats[press.seat])) this.ignoredMatches = 0;
    if ((hearing === 'harmless' || hearing === 'locked') && isPerson(this.record.seats[press.seat]))
      this.logLater({ type: 'late', seat: press.seat });
    if (hearing === 'locked') {
      this.recent.lockedOut(press.seat, this.state.flips);
      this.showNews();
    } else if (hearing === 'harmless') {
      if (!isLockedOut(this.state, press.seat)) this.recent.straggled(press);
    } else if (!this.waitingForDiscord && (hearing === 'opens-race' || !this.judging)) {
      this.judging = true;
      this.ruleIn(WAIT_FOR_EARLIER, press.at);
    }
  }

  private ruleIn(ms: number, pressesUntil: number): void {
    this.schedule('judge', ms, () => this.afterHearing('judge', pressesUntil, () => this.rule()));
  }

  /** Presses that were on their way have had their time. */
  private rule(): void {
    if (!this.canHear()) return this.waitForDiscord();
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
    return this.record.options.variant !== 'irish' || this.judge.heardFromAll(this.state);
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
    if (this.showedNews || misleads) return false;
    this.showedNews = true;
    this.refresh();
    return true;
  }

  private showResult(naturalBreak: boolean): void {
    this.show(() => this.stay(resultStays(this.flipsByHand())), { naturalBreak });
  }

  private canHear(): boolean {
    return this.deps.displays.reachableSince(this, this.listeningSince);
  }

  /** Holds the game while the gateway is down, and a second more for the presses that Discord kept back. */
  private waitForDiscord(): void {
    if (!this.waitingForDiscord) {
      this.halt();
      this.waitingForDiscord = true;
      this.refresh();
    }
    this.listeningSince = this.deps.clock.now();
    this.schedule('next', SECOND, () => {
      if (!this.canHear()) return this.waitForDiscord();
      const byPerson = this.judge.racers().some((seat) => isPerson(this.record.seats[seat]));
      this.carryOut(byPerson && this.raceIsDue(), [{ type: 'no-race' }]);
      if (!this.waitingForDiscord) return;
      this.judge.close();
      this.showResult(false);
    });
  }

  private pause(cause: PauseCause, ruling: readonly SnapAction[]): void {
    this.recent.report(
      this.play([...ruling, { type: 'pause', cause, at: this.deps.clock.now() }]),
      this.state.flips,
    );
    if (isOpen(this.record)) this.rest();
    this.refresh();
  }

  private rest(): void {
    this.halt();
    this.judge = new RaceJudge();
    this.countdown = null;
    this.teaching = false;
    this.ignoredMatches = 0;
    this.stopsAt = this.deps.clock.now() + LONGEST_PAUSE;
    this.schedule('pause', LONGEST_PAUSE, () =>
      this.afterHearing('pause', this.deps.clock.now(), () => this.giveUp()),
    );
  }

  /** Nobody has resumed. If nobody could have just now, the pause starts again. */
  private giveUp(): void {
    if (this.deps.displays.reachableSince(this, this.deps.clock.now() - MINUTE))
      return this.stop('abandoned', null);
    this.rest();
    this.refresh();
  }
}
