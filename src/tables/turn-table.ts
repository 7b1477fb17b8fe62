import { MINUTE } from '../lib/clock.js';
import { at } from '../lib/lists.js';
import { LiveClock } from './clocks/live-clock.js';
import {
  personInTurn,
  type Turn,
  type TurnClock,
  type TurnOptions,
  type TurnState,
} from './clocks/turn-clock.js';
import type { Level } from './level.js';
import {
  isOpen,
  isPerson,
  isSolo,
  peopleHere,
  playerId,
  seatOf,
  withoutCards,
  type PublicRecord,
  type TableRecord,
} from './record.js';
import type { Refusal } from './refusal.js';
import type { LogEntry, Rules, TurnAction } from './rules.js';
import type { Change } from './settling.js';
import type { Showing } from './showing.js';
import { StoredClock } from './slow/stored-clock.js';
import { isSlow } from './slow/times.js';
import { Table, type TableDeps } from './table.js';
import { forcedTurns, standInTurns } from './verdict.js';

const SHELVE_AFTER = 10 * MINUTE;
const MISSES_BEFORE_AWAY = 2;
const STAND_IN: Level = 'normal';
/** Long enough to read the last play; longer after something notable. */
const COMPUTER_PAUSE = { usual: 1200, afterEvent: 2500 };

/** All that a seat's hand, or the public table, may show. */
export interface TurnView<Options, View> {
  readonly table: PublicRecord<Options>;
  readonly game: View;
  /** When the turn runs out; null if nobody is being timed. */
  readonly deadline: number | null;
  /** The numbers of the turns that the computer played for a person. */
  readonly standIns: ReadonlySet<number>;
  /** The numbers of the turns whose only play was made at once. */
  readonly forced?: ReadonlySet<number>;
  /** Whether the seat missed its last turn, and goes to the computer if it misses the next. */
  readonly lastChance: boolean;
  /** What the seat has picked in this turn, and must play. */
  readonly pick?: string | undefined;
}

/** A turn whose player is due a reminder. */
export interface OverdueTurn {
  readonly userId: string;
  readonly turnNumber: number;
  /** Null if the game waits for them. */
  readonly deadline: number | null;
  /** The second of a slow turn's two pings. */
  readonly last?: boolean;
}

/** A table for any game played in turns, with its clock, computer players, stand-ins and putting away. */
export abstract class TurnTable<
  Options extends TurnOptions = TurnOptions,
  State extends TurnState = TurnState,
  View = unknown,
> extends Table<Options, State> {
  turnClock: TurnClock;
  /** Who has pressed anything since a turn of their own last ran out, or the game was put away. */
  private readonly around = new Set<string>();
  private knownStandIns: Set<number> | undefined;
  private knownForced: Set<number> | undefined;

  constructor(
    record: TableRecord<Options, State>,
    protected override readonly rules: Rules<Options, State, TurnAction, LogEntry, View, Refusal>,
    deps: TableDeps,
  ) {
    super(record, rules, deps);
    this.turnClock = this.clockFor(record);
  }

  /** A computer's play, from the view of the seat in turn. It must keep to the record's `pick`. */
  protected abstract choosePlay(view: View, level: Level, seed: number): Promise<string>;
  /** Whether the play that leads to `next` ends a stretch of play, so that the table may move. */
  protected abstract isBreakBefore(next: State): boolean;
  /** Whether what has just happened takes longer to read than an ordinary play. */
  protected abstract isNotable(): boolean;
  /** The play of the seat in turn, if it has no other. A slow game makes it at once. */
  protected onlyPlay?(view: View): string | null;

  override get deadline(): number | null {
    return this.turnClock.deadline ?? super.deadline;
  }

  override get maySleep(): boolean {
    return super.maySleep || this.turnClock.maySleep;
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
      forced: this.forced,
      lastChance: seat !== null && this.turnClock.missesOf(seat) === MISSES_BEFORE_AWAY - 1,
      pick: seat === this.state.turn ? this.record.pick : undefined,
    };
  }

  /** The number of the turn that this user is choosing a play for, if they are. */
  choosing(userId: string): number | null {
    return personInTurn(this.record)?.userId === userId ? this.state.turnNumber : null;
  }

  /** Names the user's present chance to play, if they have one. It changes when their time starts again. */
  chanceOf(userId: string): string | null {
    const turnNumber = this.choosing(userId);
    if (turnNumber === null || this.madeWay) return null;
    return `${turnNumber}.${this.waitsForGood ? 'untimed' : (this.turnClock.turn?.restarts ?? 0)}`;
  }

  get overdue(): OverdueTurn | null {
    const { deadline, ping } = this.turnClock;
    const person = personInTurn(this.record);
    if (!person || !(ping || this.waitsForGood)) return null;
    return { userId: person.userId, turnNumber: this.state.turnNumber, deadline, last: ping?.last };
  }

  play(userId: string, turnNumber: number, play: string): Refusal | null {
    const seat = this.seatInTurn(userId, turnNumber);
    if (typeof seat === 'string') return seat;
    const { pick } = this.record;
    if (pick !== undefined && !this.playsAfter(pick).includes(play)) return 'picked';
    const change = this.afterPlay(seat, play, userId);
    if (typeof change === 'string') return change;
    this.commitPlay(this.choosing(userId) === null ? this.withPresence(change, seat, 'here') : change);
    this.turnClock.misses.delete(seat);
    return null;
  }

  /** The first of two steps to a play, which can't be taken back. If it leaves no choice, the play is made. */
  pick(userId: string, turnNumber: number, pick: string): Refusal | null {
    const seat = this.seatInTurn(userId, turnNumber);
    if (typeof seat === 'string') return seat;
    if ((this.record.pick ?? pick) !== pick) return 'picked';
    const [play, another] = this.playsAfter(pick);
    if (play === undefined) return 'illegal-play';
    if (another === undefined) return this.play(userId, turnNumber, play);
    // Nobody else's screen changes, not even by an edit that would tell them that the card can collect.
    this.save({ record: { ...this.record, pick } });
    return this.takeSeat(userId);
  }

  /** Takes a seat back from the computer, and brings back a game that was put away. */
  takeSeat(userId: string): Refusal | null {
    if (this.record.status !== 'playing') return isOpen(this.record) ? 'not-started' : 'game-over';
    const seat = seatOf(this.record, userId);
    if (seat === null) return 'not-seated';
    const person = at(this.record.seats, seat);
    if (this.record.shelvedAt !== null) this.bringBack();
    if (isPerson(person) && person.presence !== 'here') this.setPresence(seat, 'here');
    return null;
  }

  /** Its turn has been said to wait, and does until its player is back too. */
  override bringBack(): void {
    super.bringBack();
    const inTurn = personInTurn(this.record);
    this.turnClock.begin().unseen = inTurn !== null && !this.around.has(inTurn.userId);
  }

  /** Whoever comes for a turn that they could not see has all of its time. */
  override attended(userId: string): void {
    this.around.add(userId);
    if (!this.turnClock.turn?.unseen || this.choosing(userId) === null) return;
    this.refresh();
    this.turnClock.begin();
  }

  /** A lobby that turns slow, or live, gets the other clock, and all the time that such a lobby has. */
  override changeOptions(change: Pick<TableRecord<Options, State>, 'options' | 'changedOptions'>): void {
    const { record, turnClock } = this;
    if (isSlow(change) === isSlow(record)) return super.changeOptions(change);
    const liveSince = isSlow(change) ? undefined : this.deps.clock.now();
    this.turnClock = this.clockFor(change);
    try {
      this.commit({ record: { ...record, ...change, liveSince, wait: undefined } });
    } catch (err) {
      this.turnClock = turnClock;
      throw err;
    }
    this.timers.cancel('lobby');
    this.timeLobby();
  }

  override start(): void {
    super.start();
    this.turnClock.begin();
    if (this.forcedPlay(this.record))
      this.timers.attempt('turn', () => this.commitPlay({ record: this.record }));
  }

  /** A game of turns can wait. */
  override makeWay(): void {
    this.timers.attempt('make way', () => {
      this.madeWay = true;
      this.putAway();
    });
  }

  override sleep(): void {
    this.turnClock.sleep?.();
  }

  override stranded(): void {
    if (!this.turnClock.stranded?.()) super.stranded();
  }

  protected override timeLobby(): void {
    if (this.turnClock.deadline === null) super.timeLobby();
  }

  protected override save(change: Change<Options, State>): void {
    super.save({ ...change, record: this.turnClock.stamp?.(change.record) ?? change.record });
  }

  protected vacate(seat: number): void {
    this.setPresence(seat, 'left');
  }

  protected onWake(): void {
    // A file from another program may hold a game without the deadline that its clock stores.
    if (this.turnClock.stamp) this.save({ record: this.record });
    this.turnClock.begin();
  }

  protected onShown(showing: Showing): void {
    const { turn } = this.turnClock;
    if (!turn || showing.revision < turn.revision || this.record.shelvedAt !== null) return;
    turn.unseen ||= showing.handIsLost && !isSlow(this.record);
    if (turn.startedAt === null) this.startTurn(turn);
    else this.turnClock.confirm(turn, showing, () => this.runOut(turn));
  }

  /** A game that has waited for somebody is kept no longer for being brought back without them. */
  protected putAway(awaitedSince = this.record.awaitedSince): void {
    this.amend({ shelvedAt: this.record.shelvedAt ?? awaitedSince ?? this.deps.clock.now(), awaitedSince });
    this.around.clear();
    // The computer may be about to play, which would bring the game back.
    this.turnClock.begin();
  }

  /** Whoever kept the others waiting has left the game. Else all have walked away alike. */
  protected override deserted(): Change<Options, State> {
    const { record, state } = this;
    let change: Change<Options, State> = { record };
    if (record.awaitedSince !== undefined) change = this.withPresence(change, state.turn, 'left');
    else
      for (const [seat, it] of record.seats.entries())
        if (isPerson(it) && it.presence === 'here') change = this.withPresence(change, seat, 'away');
    return this.ended(change, 'abandoned');
  }

  protected override onLongStranded(): void {
    if (isSolo(this.record) && this.record.status === 'playing') this.putAway();
    else super.onLongStranded();
  }

  protected seatInTurn(userId: string, turnNumber: number): number | Refusal {
    const seat = this.playerSeat(userId);
    if (typeof seat === 'string') return seat;
    if (turnNumber !== this.state.turnNumber) return 'old-menu';
    return seat === this.state.turn ? seat : 'not-your-turn';
  }

  /** Read from the log once. Nobody plays for a person who plays alone. */
  private get standIns(): Set<number> {
    const { id, seats } = this.record;
    return (this.knownStandIns ??= standInTurns(seats, isSolo(this.record) ? [] : this.deps.store.log(id)));
  }

  private get forced(): Set<number> {
    return (this.knownForced ??= forcedTurns(isSlow(this.record) ? this.deps.store.log(this.record.id) : []));
  }

  /** Whether it is put away with a turn that used to be timed. */
  private get waitsForGood(): boolean {
    return this.record.shelvedAt !== null && !isSolo(this.record);
  }

  /** The level that plays the seat in turn; null if a person does. */
  private get computerInTurn(): Level | null {
    const player = at(this.record.seats, this.state.turn);
    if (!isPerson(player)) return player.level;
    return player.presence === 'here' ? null : STAND_IN;
  }

  private playsAfter(pick: string): string[] {
    return this.rules.playsAfterPick?.(this.state, pick) ?? [];
  }

  private clockFor(game: Pick<TableRecord, 'options'>): TurnClock {
    return new (isSlow(game) ? StoredClock : LiveClock)(this, this.timers, this.deps);
  }

  private setPresence(seat: number, presence: 'here' | 'left'): void {
    const endsWait = presence === 'left' && (seat === this.state.turn || peopleHere(this.record).length <= 2);
    const record = endsWait ? { ...this.record, awaitedSince: undefined } : this.record;
    this.commit(this.withPresence({ record }, seat, presence));
    this.turnClock.misses.delete(seat);
    if (seat === this.state.turn) this.turnClock.begin();
  }

  private afterPlay(
    seat: number,
    play: string,
    by: string,
    record = this.record,
  ): Change<Options, State> | Refusal {
    const { clock, random } = this.deps;
    const step = this.rules.apply(record.state ?? this.state, { seat, play, by, at: clock.now() }, random);
    if ('refused' in step) return step.refused;
    const { state, entries } = step;
    const winners = this.rules.winners(state) ?? [];
    return {
      record: { ...record, state, winners, shelvedAt: null, pick: undefined, awaitedSince: undefined },
      entries,
    };
  }

  /** The play that nobody in a slow game is kept waiting for: a person's, if they have no other. */
  private forcedPlay(record: TableRecord<Options, State>): Change<Options, State> | null {
    const { state, seats, winners } = record;
    if (!isSlow(record) || !state || winners.length > 0 || peopleHere(record).length === 0) return null;
    const player = at(seats, state.turn);
    const play = isPerson(player) && this.onlyPlay?.(this.rules.view(state, state.turn));
    if (!play) return null;
    const by = playerId(player.presence === 'here' ? player : { level: STAND_IN });
    const change = this.afterPlay(state.turn, play, by, record);
    if (typeof change === 'string') throw new Error(`The only play was refused: ${change}`);
    const entries = change.entries?.map((it) => (it.type === 'play' ? { ...it, forced: true } : it));
    return { record: change.record, entries };
  }

  /** Forced plays are stored with the play before them, so no restart can find one waiting, or ping for it. */
  private withForcedPlays(change: Change<Options, State>): Change<Options, State> {
    const next = this.forcedPlay(change.record);
    if (!next) return change;
    this.knownForced = undefined;
    const entries = [...(change.entries ?? []), ...(next.entries ?? [])];
    return this.withForcedPlays({ record: next.record, entries });
  }

  private commitPlay(chosen: Change<Options, State>): void {
    const change = this.withForcedPlays(chosen);
    this.madeWay = false;
    const { record } = change;
    if (record.winners.length > 0) return this.commit(this.ended(change, 'played-out'));
    if (peopleHere(record).length === 0) return this.commit(this.ended(change, 'abandoned'));
    this.commit(change, { naturalBreak: record.state !== null && this.isBreakBefore(record.state) });
    this.turnClock.begin();
  }

  /** The turn is on the players' screens. */
  private startTurn(turn: Turn): void {
    const level = this.computerInTurn;
    turn.startedAt = this.deps.clock.now();
    if (level) {
      const pause = COMPUTER_PAUSE[this.isNotable() ? 'afterEvent' : 'usual'];
      this.timers.schedule('turn', pause, () => this.playFor(turn, level));
    } else if (isSolo(this.record)) this.allow('turn', this.spanOf(SHELVE_AFTER), () => this.putAway());
    else this.turnClock.run?.(turn);
  }

  /** Where the bot is absent, a turn is taken only from somebody who could see it, and for somebody who is waiting. */
  private runOut(turn: Turn): void {
    const { record, around } = this;
    const inTurn = personInTurn(record);
    if (inTurn) around.delete(inTurn.userId);
    const isAwaited = peopleHere(record).some(({ userId }) => around.has(userId));
    if (!turn.unseen && (isAwaited || this.hasBot || isSlow(record))) this.playFor(turn, STAND_IN);
    else this.putAway(record.awaitedSince ?? (isAwaited ? this.deps.clock.now() : undefined));
  }

  private playFor(turn: Turn, level: Level): void {
    // A turn that an import brought may have had no choice all along, and is then no miss.
    if (this.forcedPlay(this.record)) return this.commitPlay({ record: this.record });
    const seat = this.state.turn;
    const isStillOn = (): boolean => this.turnClock.turn === turn;
    this.choosePlay(this.rules.view(this.state, seat), level, this.deps.random.int(2 ** 31)).then(
      (play) => isStillOn() && this.timers.attempt('turn', () => this.commitChoice(seat, play, level)),
      (err: unknown) => isStillOn() && this.timers.failed('turn', err, () => this.playFor(turn, level)),
    );
  }

  private commitChoice(seat: number, play: string, level: Level): void {
    const change = this.afterPlay(seat, play, playerId({ level }));
    if (typeof change === 'string') throw new Error(`The computer's play was refused: ${change}`);
    const misses = this.computerInTurn === null ? this.turnClock.missesOf(seat) + 1 : 0;
    const { turnNumber } = this.state;
    this.commitPlay(misses >= MISSES_BEFORE_AWAY ? this.withPresence(change, seat, 'away') : change);
    this.turnClock.misses.set(seat, misses);
    if (isPerson(this.record.seats[seat])) this.knownStandIns?.add(turnNumber);
  }
}
