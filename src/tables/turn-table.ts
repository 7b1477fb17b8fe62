import { MINUTE, SECOND } from '../lib/clock.js';
import { at } from '../lib/lists.js';
import type { Level } from './level.js';
import {
  isOpen,
  isPerson,
  isSeated,
  isSolo,
  playerId,
  seatOf,
  withoutCards,
  type PublicRecord,
  type TableRecord,
  type Wait,
} from './record.js';
import type { Refusal } from './refusal.js';
import type { LogEntry, Rules } from './rules.js';
import type { Change } from './settling.js';
import type { Showing } from './showing.js';
import { isSlow, LAST_CHANCE, missedLastTurn, slowTurnLength, STRANDED_WAIT } from './slow.js';
import { standInTurns } from './stand-ins.js';
import { anybodyHere, Table, type TableDeps } from './table.js';

const PING_AFTER = 15 * SECOND;
const SHELVE_AFTER = 10 * MINUTE;
const MISSES_BEFORE_AWAY = 2;
const STAND_IN: Level = 'normal';
/** Long enough to read the last play; longer after something notable. */
const COMPUTER_PAUSE = { usual: 1200, afterEvent: 2500 };
/** A printed deadline may be this much earlier than the real one before the table is corrected. */
const DEADLINE_SLACK = 2 * SECOND;

export interface TurnOptions {
  readonly turn_seconds: number;
  readonly turn_hours?: number;
}

export interface TurnState {
  /** The seat to play. */
  readonly turn: number;
  /** How many plays the whole game has had. */
  readonly turnNumber: number;
}

/** The rules log it as an entry of the type `play`. */
export interface TurnAction {
  readonly seat: number;
  /** In the game's own notation, as the hand's menu has it. */
  readonly play: string;
  /** A user id, or `computer:<level>`. Only logged. */
  readonly by: string;
  /** Milliseconds since 1970. Only logged. */
  readonly at: number;
}

export type TurnRules<Options, State, View> = Rules<Options, State, TurnAction, LogEntry, View, Refusal>;

/** All that a seat's hand, or the public table, may show. */
export interface TurnView<Options, View> {
  readonly table: PublicRecord<Options>;
  readonly game: View;
  /** When the turn runs out; null if nobody is being timed. */
  readonly deadline: number | null;
  /** The numbers of the turns that the computer played for a person. */
  readonly standIns: ReadonlySet<number>;
  /** Whether the seat missed its last turn, and goes to the computer if it misses the next. */
  readonly lastChance: boolean;
}

/** A turn whose player is due a reminder. */
export interface OverdueTurn {
  readonly userId: string;
  readonly turnNumber: number;
  readonly deadline: number;
  /** The second of a slow turn's two pings. */
  readonly last?: boolean;
}

/** The turn being waited for. It isn't stored: after a restart it starts afresh, unless the record has a `wait`. */
interface Turn {
  /** The first revision that shows this turn. */
  readonly revision: number;
  deadline: number | null;
  startedAt: number | null;
  /** How often its time ran out while Discord was out of reach. */
  restarts: number;
  pinged: boolean;
  /** Once time is up: the revision whose confirmation proves that Discord can be reached. */
  probe: number | null;
  /** A slow turn has run out, and the table stays in memory until that is settled. */
  runOut: boolean;
}

/** A table for any game played in turns, with its timers, pings, stand-ins and putting away. */
export abstract class TurnTable<
  Options extends TurnOptions = TurnOptions,
  State extends TurnState = TurnState,
  View = unknown,
> extends Table<Options, State> {
  private turn: Turn | null = null;
  private readonly misses = new Map<number, number>();
  private knownStandIns: Set<number> | undefined;

  constructor(
    record: TableRecord<Options, State>,
    protected override readonly rules: TurnRules<Options, State, View>,
    deps: TableDeps,
  ) {
    super(record, rules, deps);
  }

  /** A computer's play, from the view of the seat in turn. */
  protected abstract choosePlay(view: View, level: Level, seed: number): Promise<string>;
  /** Whether the play that leads to `next` ends a stretch of play, so that the table may move. */
  protected abstract isBreakBefore(next: State): boolean;
  /** Whether what has just happened takes longer to read than an ordinary play. */
  protected abstract isNotable(): boolean;

  override get deadline(): number | null {
    return super.deadline ?? (isOpen(this.record) ? (this.turn?.deadline ?? null) : null);
  }

  override get maySleep(): boolean {
    return super.maySleep && !(this.record.wait && this.turn?.runOut);
  }

  override awaits(userId: string): boolean {
    return super.awaits(userId) || (this.choosing(userId) !== null && !isSolo(this.record));
  }

  /** A null seat is a spectator. */
  view(seat: number | null): TurnView<Options, View> {
    return {
      table: withoutCards(this.record),
      game: this.rules.view(this.state, seat),
      deadline: this.deadline,
      standIns: this.standIns,
      lastChance: seat !== null && this.missesOf(seat) === MISSES_BEFORE_AWAY - 1,
    };
  }

  /** The number of the turn that this user is choosing a play for, if they are. */
  choosing(userId: string): number | null {
    const { state, status, seats } = this.record;
    const player = state && status === 'playing' ? seats[state.turn] : undefined;
    return state && isPerson(player) && player.userId === userId && player.presence === 'here'
      ? state.turnNumber
      : null;
  }

  /** Names the user's present chance to play, if they have one. It changes when their time starts again. */
  chanceOf(userId: string): string | null {
    const turnNumber = this.choosing(userId);
    return turnNumber === null ? null : `${turnNumber}.${this.turn?.restarts ?? 0}`;
  }

  get overdue(): OverdueTurn | null {
    const { turn, record } = this;
    const { deadline } = this;
    const { wait } = record;
    if (record.status !== 'playing' || deadline === null) return null;
    // Somebody who plays on against the computer alone needs no ping after each of their own plays.
    const hasCompany = (): boolean =>
      record.seats.filter((it) => isPerson(it) && it.presence === 'here').length > 1;
    if (!(wait ? wait.warned || hasCompany() : turn?.pinged)) return null;
    const { turnNumber, turn: seat } = this.state;
    return { userId: playerId(at(record.seats, seat)), turnNumber, deadline, last: wait?.warned };
  }

  play(userId: string, turnNumber: number, play: string): Refusal | null {
    const seat = this.seatInTurn(userId, turnNumber);
    if (typeof seat === 'string') return seat;
    const change = this.afterPlay(seat, play, userId);
    if (typeof change === 'string') return change;
    this.commitPlay(this.choosing(userId) === null ? this.withPresence(change, seat, 'here') : change);
    this.misses.delete(seat);
    return null;
  }

  /** Takes a seat back from the computer, and brings back a game that was put away. */
  takeSeat(userId: string): Refusal | null {
    if (this.record.status !== 'playing') return isOpen(this.record) ? 'not-started' : 'game-over';
    const seat = seatOf(this.record, userId);
    if (seat === null) return 'not-seated';
    const person = at(this.record.seats, seat);
    if (this.record.shelvedAt !== null) {
      this.commit({ record: { ...this.record, shelvedAt: null } });
      this.beginTurn();
    } else if (isPerson(person) && person.presence !== 'here') {
      this.setPresence(seat, 'here');
    }
    return null;
  }

  override start(): void {
    super.start();
    this.beginTurn();
  }

  override postponed(): void {
    if (this.turn?.runOut) this.beginTurn();
    super.postponed();
  }

  /** Nobody could be pinged, so a slow turn that has run out is given again. */
  override stranded(): void {
    const { wait, options } = this.record;
    if (!wait || !this.turn?.runOut) return super.stranded();
    const now = this.deps.clock.now();
    const { strandedAt = now } = wait;
    if (now - strandedAt >= STRANDED_WAIT) this.stopUnattended('lost-channel');
    else this.prolong({ ...wait, strandedAt, warned: false, deadline: now + (slowTurnLength(options) ?? 0) });
  }

  protected override slowTurnOf(record: TableRecord<Options, State>): number | null {
    const { state, status, seats } = record;
    const player = state && status === 'playing' && !isSolo(record) ? seats[state.turn] : undefined;
    return state && isPerson(player) && player.presence === 'here' ? state.turnNumber : null;
  }

  protected override onDeadline(): void {
    if (this.record.status === 'lobby') return super.onDeadline();
    const turn = this.beginTurn();
    turn.runOut = true;
    turn.startedAt = this.deps.clock.now() - LAST_CHANCE;
    this.probe(turn);
  }

  protected vacate(seat: number): void {
    this.setPresence(seat, 'left');
  }

  protected onWake(): void {
    // A file from another program may hold a slow game without its deadline.
    if (isSlow(this.record)) this.save({ record: this.record });
    this.beginTurn();
  }

  protected onShown({ revision }: Showing): void {
    const { turn } = this;
    if (!turn || revision < turn.revision || this.record.shelvedAt !== null) return;
    if (turn.startedAt === null) this.startClock(turn);
    else if (turn.probe !== null && revision >= turn.probe) this.timeUp(turn, turn.startedAt);
  }

  protected override onLongStranded(): void {
    if (isSolo(this.record) && this.record.status === 'playing') this.shelve();
    else super.onLongStranded();
  }

  protected seatInTurn(userId: string, turnNumber: number): number | Refusal {
    if (this.record.status !== 'playing') return isOpen(this.record) ? 'not-started' : 'game-over';
    const seat = seatOf(this.record, userId);
    if (seat === null || !isSeated(this.record, userId)) return 'not-seated';
    if (turnNumber !== this.state.turnNumber) return 'old-menu';
    return seat === this.state.turn ? seat : 'not-your-turn';
  }

  /** Read from the log once. Nobody plays for a person who plays alone. */
  private get standIns(): Set<number> {
    const { id, seats } = this.record;
    return (this.knownStandIns ??= standInTurns(seats, isSolo(this.record) ? [] : this.deps.store.log(id)));
  }

  /** A slow game forgets between turns, so it asks its log. */
  private missesOf(seat: number): number {
    if (isSlow(this.record) && !this.misses.has(seat))
      this.misses.set(seat, Number(missedLastTurn(this.deps.store.log(this.record.id), seat)));
    return this.misses.get(seat) ?? 0;
  }

  /** The level that plays the seat in turn; null if a person does. */
  private get computerInTurn(): Level | null {
    const player = at(this.record.seats, this.state.turn);
    if (!isPerson(player)) return player.level;
    return player.presence === 'here' ? null : STAND_IN;
  }

  private setPresence(seat: number, presence: 'here' | 'left'): void {
    this.commit(this.withPresence({ record: this.record }, seat, presence));
    this.misses.delete(seat);
    if (seat === this.state.turn) this.beginTurn();
  }

  private afterPlay(seat: number, play: string, by: string): Change<Options, State> | Refusal {
    const { clock, random } = this.deps;
    const step = this.rules.apply(this.state, { seat, play, by, at: clock.now() }, random);
    if ('refused' in step) return step.refused;
    const { state, entries } = step;
    const winners = this.rules.winners(state) ?? [];
    return { record: { ...this.record, state, winners, shelvedAt: null }, entries };
  }

  private commitPlay(change: Change<Options, State>): void {
    const { record } = change;
    if (record.winners.length > 0) return this.commit(this.ended(change, 'played-out'));
    if (!anybodyHere(record)) return this.commit(this.ended(change, 'abandoned'));
    this.commit(change, { naturalBreak: record.state !== null && this.isBreakBefore(record.state) });
    this.beginTurn();
  }

  private beginTurn(): Turn {
    for (const timer of ['ping', 'turn', 'choice']) this.cancel(timer);
    const timed = this.computerInTurn === null && !isSolo(this.record);
    const deadline = timed ? this.deps.clock.now() + this.turnLength : null;
    this.turn = {
      revision: this.revision,
      deadline,
      startedAt: null,
      restarts: 0,
      pinged: false,
      probe: null,
      runOut: false,
    };
    return this.turn;
  }

  private get turnLength(): number {
    return this.record.options.turn_seconds * SECOND;
  }

  private startClock(turn: Turn): void {
    const now = this.deps.clock.now();
    const level = this.computerInTurn;
    turn.startedAt = now;
    turn.probe = null;
    if (this.record.wait) return;
    if (level) {
      const pause = COMPUTER_PAUSE[this.isNotable() ? 'afterEvent' : 'usual'];
      this.schedule('turn', pause, () => this.playFor(turn, level));
    } else if (turn.deadline === null) {
      this.schedule('turn', SHELVE_AFTER, () => this.shelve());
    } else {
      this.timePerson(turn, turn.deadline, now + this.turnLength);
    }
  }

  private timePerson(turn: Turn, printedDeadline: number, deadline: number): void {
    const { guildId, seats } = this.record;
    const atOnce = this.deps.store.wantsPingAtOnce(guildId, playerId(at(seats, this.state.turn)));
    const pingAfter = atOnce ? 0 : Math.min(PING_AFTER, this.turnLength / 2);
    this.schedule('ping', pingAfter, () => {
      turn.pinged = true;
      this.refresh();
    });
    this.schedule('turn', this.turnLength, () => this.probe(turn));
    if (Math.abs(deadline - printedDeadline) <= DEADLINE_SLACK) return;
    turn.deadline = deadline;
    // If it can, the correction waits for the ping: a table that was shown late needs no more requests now.
    if (printedDeadline <= this.deps.clock.now() + pingAfter) this.refresh();
  }

  private probe(turn: Turn): void {
    this.refresh({ force: true });
    turn.probe = this.revision;
  }

  private prolong(wait: Wait): void {
    const { turn } = this;
    this.attempt('prolong', () => {
      if (this.turn !== turn) return;
      this.commit({ record: { ...this.record, wait } });
      this.beginTurn();
    });
  }

  /** A turn counts as missed only if the player could have played throughout. Otherwise it starts again. */
  private timeUp(turn: Turn, startedAt: number): void {
    const { displays } = this.deps;
    if (!displays.reachableSince(this, startedAt) || displays.failedSince(this, startedAt)) {
      const { wait } = this.record;
      const now = this.deps.clock.now();
      if (wait) return this.prolong({ ...wait, deadline: now + Math.max(LAST_CHANCE, now - wait.deadline) });
      turn.restarts++;
      return this.startClock(turn);
    }
    turn.probe = null;
    this.playFor(turn, STAND_IN);
  }

  private playFor(turn: Turn, level: Level): void {
    const seat = this.state.turn;
    this.choosePlay(this.rules.view(this.state, seat), level, this.deps.random.int(2 ** 31)).then(
      (play) => this.turn === turn && this.attempt('choice', () => this.commitChoice(seat, play, level)),
      (err: unknown) => this.turn === turn && this.failed('choice', err, () => this.playFor(turn, level)),
    );
  }

  private commitChoice(seat: number, play: string, level: Level): void {
    const change = this.afterPlay(seat, play, playerId({ level }));
    if (typeof change === 'string') throw new Error(`The computer's play was refused: ${change}`);
    const misses = this.computerInTurn === null ? this.missesOf(seat) + 1 : 0;
    const { turnNumber } = this.state;
    this.commitPlay(misses >= MISSES_BEFORE_AWAY ? this.withPresence(change, seat, 'away') : change);
    this.misses.set(seat, misses);
    if (isPerson(this.record.seats[seat])) this.knownStandIns?.add(turnNumber);
  }

  private shelve(): void {
    this.commit({ record: { ...this.record, shelvedAt: this.record.shelvedAt ?? this.deps.clock.now() } });
  }
}
