import type { Logger } from 'pino';
import { MINUTE, SECOND, type Cancel, type Clock } from '../lib/clock.js';
import type { Random } from '../lib/random.js';
import type { Supervisor } from '../lib/supervisor.js';
import { isByInvitation } from './guests.js';
import {
  isOpen,
  isPerson,
  isSeated,
  seatOf,
  type EndReason,
  type PersonSeat,
  type TableEntry,
  type TableRecord,
  type Wait,
} from './record.js';
import type { Refusal } from './refusal.js';
import { seatedAsBefore } from './rematch.js';
import type { LogEntry, Rules, Step } from './rules.js';
import { ended, judged, settle, type Change } from './settling.js';
import type { Showing, ShowRequest } from './showing.js';
import { isSlow, newWait, nextAlarm, SLOW_LOBBY_LIFETIME, slowTurnLength, woken } from './slow.js';
import { SaveFailed, type TableStore } from './table-store.js';

export const LOBBY_LIFETIME = 10 * MINUTE;
const STRANDED_LIMIT = 10 * MINUTE;
const RETRY_AFTER = 2 * SECOND;
/** A step that is broken fails again at once. Faults that lie further apart than this are unrelated. */
const FAULT_LIMIT = { count: 3, within: MINUTE };

/** Where tables are shown. */
export interface TableDisplays {
  /**
   * Shows the table as it is when the request leaves, retrying through rate limits and outages. The outcome
   * comes later, never during this call, as `table.shown` or `table.stranded`.
   */
  show(table: Table, request: ShowRequest): void;
  /** Whether the gateway that carries this table's presses has been connected ever since `time`. */
  reachableSince(table: Table, time: number): boolean;
  /** Calls back, perhaps at once, when the presses made up to `until` have provably arrived, or the gateway is down. */
  whenHeard(table: Table, until: number, then: () => void): Cancel;
  /** Whether a request for this table went unanswered, or a press could not be answered, since `time`. */
  failedSince(table: Table, time: number): boolean;
}

export interface TableDeps {
  /** Runs on Discord's time, as far as it is known, so that it compares with interaction ids. */
  readonly clock: Clock;
  readonly random: Random;
  readonly store: TableStore;
  readonly displays: TableDisplays;
  /** The thread on which computer players think. */
  readonly thinker: Supervisor;
  readonly log: Logger;
}

/**
 * One table, from lobby to ending. A subclass deals one game.
 *
 * Every method runs to its end without awaiting, so the event loop is each table's queue: two presses never
 * interleave. A method that throws SaveFailed has changed nothing.
 */
export abstract class Table<Options extends object = object, State extends object = object> {
  /** Rises whenever there is something new to show. */
  revision = 0;
  private readonly timers = new Map<string, Cancel>();
  private faultTimes: readonly number[] = [];
  private closed = false;

  constructor(
    public record: TableRecord<Options, State>,
    protected readonly rules: Rules<Options, State>,
    protected readonly deps: TableDeps,
  ) {}

  /** Takes a person out of the running game, while at least one other person stays in it. */
  protected abstract vacate(seat: number): void;
  /** The running game was just loaded from the store, and has no timers. It is shown right after. */
  protected abstract onWake(): void;
  /** The running game is on the players' screens. Timers start here. */
  protected abstract onShown(showing: Showing): void;

  /** The game that this is a rematch of. */
  get gameBefore(): TableRecord | null {
    const { origin } = this.record;
    return origin?.type === 'rematch' ? this.deps.store.find(origin.id) : null;
  }

  /** When the lobby closes or the turn runs out; null if nothing is being timed. */
  get deadline(): number | null {
    const { wait, status, createdAt } = this.record;
    return wait?.deadline ?? (status === 'lobby' ? createdAt + LOBBY_LIFETIME : null);
  }

  /** Whether it may leave memory once all of it is shown. */
  get maySleep(): boolean {
    const { shelvedAt, wait } = this.record;
    return !isOpen(this.record) || shelvedAt !== null || (wait !== undefined && this.timers.size === 0);
  }

  /** Whether the table can't go on until this user acts. */
  awaits(userId: string): boolean {
    return this.record.status === 'lobby' && this.record.opponentId === userId;
  }

  /** Stores a new table and shows it; with `started`, as a game that is already dealt. */
  open(started: boolean): void {
    this.record = this.withArrivals(this.record, 0);
    if (started) return this.start();
    this.commit({ record: this.record });
    this.expireLobby();
  }

  /** Picks a stored table up again. */
  wake(): void {
    if (this.record.status === 'lobby') this.expireLobby();
    if (this.record.status === 'playing') this.attempt('wake', () => this.onWake());
  }

  /** From the alarm: a slow table is due to be shown, to ping or to run out. */
  ring(): void {
    this.attempt('ring', () => {
      const now = this.deps.clock.now();
      if (!this.record.wait) return;
      const wait = woken(this.record, this.record.wait, now);
      if (now < wait.deadline) this.commit({ record: { ...this.record, wait } });
      else this.onDeadline();
    });
  }

  /** Its stored deadline has moved. */
  postponed(): void {
    this.refresh();
  }

  /** From its display: all is shown, so a slow table can sleep until its next alarm. Throws SaveFailed. */
  sleep(): void {
    const { record } = this;
    if (record.wait && this.revision > 0)
      this.deps.store.save(
        { ...record, wait: { ...record.wait, wakeAt: nextAlarm(record, record.wait) } },
        [],
        [],
      );
  }

  /** Applies a change to the lobby's seats, host or guests. */
  reseat(lineUp: Pick<TableRecord, 'seats' | 'hostId' | 'guests'>): void {
    const record = this.withArrivals({ ...this.record, ...lineUp }, this.record.seats.length);
    if (lineUp.seats.some(isPerson)) this.commit({ record });
    else this.stop('abandoned', null);
  }

  start(): void {
    const { state, entries } = this.deal();
    const record = {
      ...this.record,
      status: 'playing' as const,
      state,
      guests: undefined,
      opponentId: undefined,
      byInvitation: isByInvitation(this.record) || undefined,
    };
    this.commit({ record, entries }, { naturalBreak: true });
    this.cancel('lobby');
  }

  /** Leaves a running game. */
  leave(userId: string): Refusal | null {
    const seat = seatOf(this.record, userId);
    if (seat === null || !isSeated(this.record, userId)) return 'not-seated';
    const change = this.withPresence({ record: this.record }, seat, 'left');
    if (anybodyHere(change.record)) this.vacate(seat);
    else this.commit(this.ended(change, 'abandoned'));
    return null;
  }

  /** How the running game would count if a seat left it, or stopped it, now. Nothing changes. */
  foresee(deed: 'leave' | 'stop', seat: number): TableRecord<Options, State> {
    const now = { record: this.record };
    const change = deed === 'leave' ? this.withPresence(now, seat, 'left') : now;
    const playsOn = deed === 'leave' && this.outlastsLeaving(change.record);
    const { record, entries = [] } = this.ended(
      change,
      deed === 'leave' ? 'abandoned' : 'stopped',
      deed === 'stop' ? seat : null,
    );
    const log = this.logWith(entries);
    // Those who play on may yet take part.
    const mayYet = (it: number): boolean =>
      playsOn && isPerson(record.seats[it]) && record.seats[it].presence !== 'left';
    const tookPart = (it: number): boolean => mayYet(it) || this.rules.tookPart(log, it);
    return judged(record, { log, tookPart, credits: [] }, this.deps.store);
  }

  stop(reason: EndReason, bySeat: number | null): void {
    if (isOpen(this.record)) this.commit(this.ended({ record: this.record }, reason, bySeat));
  }

  /** Like `stop`, for causes that no player is waiting on: it is retried until it is stored. */
  stopUnattended(reason: EndReason): void {
    this.attempt('stop', () => this.stop(reason, null));
  }

  /** A player has opened the rules, which cover the table. A game that runs by itself may wait for them. */
  reading?(userId: string): void;

  /** From its display: Discord confirmed a revision. */
  shown(showing: Showing): void {
    this.cancel('stranded');
    if (this.record.status === 'playing')
      this.attempt(`shown ${showing.revision}`, () => this.onShown(showing));
  }

  /** From its display: there is no way to show this table until somebody presses something. */
  stranded(): void {
    if (isOpen(this.record) && !this.record.wait && !this.timers.has('stranded'))
      this.schedule('stranded', STRANDED_LIMIT, () => this.onLongStranded());
  }

  /** From its display: building one of this table's messages threw. */
  unshowable(err: unknown): void {
    this.failed('show', err, () => this.refresh());
  }

  /** Stops all timers for good. The stored game is untouched. */
  close(): void {
    this.closed = true;
    this.cancelAll();
  }

  /** Asks for the table to be shown as it now is. */
  refresh(request: ShowRequest = {}): void {
    this.revision++;
    this.deps.displays.show(this, request);
  }

  protected get state(): State {
    if (!this.record.state) throw new Error('The game has not started');
    return this.record.state;
  }

  protected deal(): Step<State, LogEntry> {
    return this.rules.start(this.record.options, this.record.seats.length, this.deps.random);
  }

  /** Whether the game goes on with these seats, one of which has just been left. */
  protected outlastsLeaving(record: TableRecord): boolean {
    return anybodyHere(record);
  }

  /** The stored log, and what is about to be added to it. */
  protected logWith(entries: readonly LogEntry[]): LogEntry[] {
    return [...this.deps.store.log(this.record.id), ...entries];
  }

  /** In a slow game, the number of the turn that a person is being timed for, if one is. */
  protected slowTurnOf?(record: TableRecord<Options, State>): number | null;

  /** A slow table's time is up. */
  protected onDeadline(): void {
    this.stop('expired', null);
  }

  protected onLongStranded(): void {
    this.stop('lost-channel', null);
  }

  /** Stores a change, and only then shows it. */
  protected commit(change: Change<Options, State>, request?: ShowRequest): void {
    this.save(change);
    this.refresh(request);
  }

  /** Stores a change that alters nothing on the screen. */
  protected save({ record: next, entries = [] }: Change<Options, State>): void {
    const record = isSlow(next) ? { ...next, wait: this.waitOf(next) } : next;
    const { store, clock } = this.deps;
    const settled = settle(this.record, { record, entries }, this.rules, store, clock.now());
    store.save(settled.record, settled.entries, settled.credits);
    this.record = settled.record;
    if (record.wait) this.cancel('stranded');
    if (!isOpen(record)) this.cancelAll();
  }

  /** Extends a change so that it also ends the game. For `played-out`, set `winners` in it first. */
  protected ended(
    change: Change<Options, State>,
    reason: EndReason,
    by: number | null = null,
  ): Change<Options, State> {
    return ended(change, this.rules, reason, by, this.deps.clock.now());
  }

  /** Extends a change so that a person's presence changes too. The host's role passes on until they are back. */
  protected withPresence(
    change: Change<Options, State>,
    seat: number,
    presence: PersonSeat['presence'],
  ): Change<Options, State> {
    const seats = change.record.seats.map((old, index) => (index === seat ? { ...old, presence } : old));
    const here = seats.filter(isPerson).filter((person) => person.presence === 'here');
    const { hostId, hostSeat = seatOf(change.record, hostId) ?? undefined } = change.record;
    const host =
      here.find((person) => person === seats[hostSeat ?? -1]) ??
      here.find(({ userId }) => userId === hostId) ??
      here[0];
    const entry: TableEntry = { type: 'presence', seat, presence, at: this.deps.clock.now() };
    return {
      ...change,
      record: { ...change.record, seats, hostSeat, hostId: host?.userId ?? hostId },
      entries: [...(change.entries ?? []), entry],
    };
  }

  /** Sets the timer of that name, replacing any earlier one. `run` must be safe to repeat if it throws. */
  protected schedule(name: string, ms: number, run: () => void): void {
    this.cancel(name);
    if (this.closed) return;
    const cancel = this.deps.clock.after(ms, () => {
      this.timers.delete(name);
      this.attempt(name, run);
    });
    this.timers.set(name, cancel);
  }

  /** Like `schedule`, for a step that costs somebody their silence up to `until`. `run` must ask `reachableSince`. */
  protected afterHearing(name: string, until: number, run: () => void): void {
    this.cancel(name);
    let waiting = true;
    const cancel = this.deps.displays.whenHeard(this, until, () => {
      waiting = false;
      this.timers.delete(name);
      this.attempt(name, run);
    });
    if (waiting) this.timers.set(name, cancel);
  }

  protected cancel(name: string): void {
    this.timers.get(name)?.();
    this.timers.delete(name);
  }

  /** Runs a step that no player is waiting on. If it throws, it is tried again, and other tables never notice. */
  protected attempt(name: string, run: () => void): void {
    if (this.closed || !isOpen(this.record)) return;
    try {
      run();
    } catch (err) {
      this.failed(name, err, run);
    }
  }

  protected failed(step: string, err: unknown, retry: () => void): void {
    this.deps.log.error({ err, table: this.record.id, step }, 'A step of a table failed');
    if (!isOpen(this.record)) return;
    const now = this.deps.clock.now();
    if (!(err instanceof SaveFailed))
      this.faultTimes = [...this.faultTimes.filter((time) => now - time < FAULT_LIMIT.within), now];
    if (this.faultTimes.length < FAULT_LIMIT.count) this.schedule(step, RETRY_AFTER, retry);
    else this.schedule('fault', RETRY_AFTER, () => this.stopBroken());
  }

  private withArrivals(record: TableRecord<Options, State>, seated: number): TableRecord<Options, State> {
    const before = record.seats.length > seated && this.gameBefore;
    return before ? { ...record, seats: seatedAsBefore(record.seats, seated, before) } : record;
  }

  /** A wait keeps its deadline for as long as it is for the same thing. */
  private waitOf(next: TableRecord<Options, State>): Wait | undefined {
    const now = this.deps.clock.now();
    const turnOf = (record: TableRecord<Options, State>): number | null => this.slowTurnOf?.(record) ?? null;
    const turnLength = turnOf(next) === null ? null : slowTurnLength(next.options);
    const length = next.status === 'lobby' ? SLOW_LOBBY_LIFETIME : turnLength;
    if (length === null) return undefined;
    return next.wait && turnOf(next) === turnOf(this.record)
      ? { ...next.wait, wakeAt: now }
      : newWait(now, length);
  }

  /** The state may be what is broken, so this ending doesn't depend on reading it. */
  private stopBroken(): void {
    try {
      this.stop('fault', null);
    } catch (err) {
      if (err instanceof SaveFailed) throw err;
      this.commit(this.ended({ record: { ...this.record, state: null } }, 'fault'));
    }
  }

  private expireLobby(): void {
    if (this.record.wait) return;
    const left = (this.deadline ?? 0) - this.deps.clock.now();
    this.schedule('lobby', left, () => this.stop('expired', null));
  }

  private cancelAll(): void {
    for (const cancel of this.timers.values()) cancel();
    this.timers.clear();
  }
}

export function anybodyHere(record: Pick<TableRecord, 'seats'>): boolean {
  return record.seats.some((seat) => isPerson(seat) && seat.presence === 'here');
}
