import type { Logger } from 'pino';
import { MINUTE, type Cancel, type Clock } from '../lib/clock.js';
import type { Random } from '../lib/random.js';
import type { Supervisor } from '../lib/supervisor.js';
import { NOBODY } from './anonymous.js';
import { TableTimers } from './clocks/timers.js';
import { isByInvitation } from './guests.js';
import { asShown, nameIn, renamed, withOutsiderNames, type Naming } from './names.js';
import type { Reach, Span } from './reach.js';
import {
  isExpiredLobby,
  isOpen,
  isPerson,
  isSeated,
  isSolo,
  LOBBY_ONLY,
  peopleHere,
  seatOf,
  type EndReason,
  type LineUp,
  type Person,
  type PersonSeat,
  type TableEntry,
  type TableRecord,
} from './record.js';
import type { Refusal } from './refusal.js';
import { hostAfter, seatedAsBefore } from './waiting/rematch.js';
import type { LogEntry, Rules, Step } from './rules.js';
import { ended, settle, type Change, type Settled } from './settling.js';
import type { Showing, ShowRequest } from './showing.js';
import { SaveFailed, type Afterwards, type TableStore } from './table-store.js';
import { unanswered } from './waiting/calls.js';
import { REMATCH_WAIT } from './waiting/queue.js';

const LOBBY_LIFETIME = 10 * MINUTE;
const STRANDED_LIMIT = 10 * MINUTE;

export interface TableDeps extends Reach, Naming {
  /** Runs on Discord's time, as far as it is known, so that it compares with interaction ids. */
  readonly clock: Clock;
  readonly random: Random;
  readonly store: TableStore;
  /** The thread on which computer players think. */
  readonly thinker: Supervisor;
  readonly log: Logger;
  /** Where it is false, nothing can be shown for long after the last press. */
  hasBot(guildId: string): boolean;
  /** A game is about to be dealt, or brought back, so others in its channel may have to make way. */
  begins?(game: TableRecord): void;
  /**
   * Shows the table as it is when the request leaves, retrying through rate limits and outages. The outcome
   * comes later, never during this call, as `table.shown` or `table.stranded`.
   */
  show(table: Table, request: ShowRequest): void;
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
  /** It has just stopped, or been put away, for another game's sake. Its messages say so. */
  madeWay = false;
  protected readonly timers: TableTimers;
  /** Log entries that a restart can do without. They ride along with the next write. */
  protected unsaved: LogEntry[] = [];
  /** Not among the timers, which end with the game. */
  private cancelRematchWait: Cancel | null = null;

  constructor(
    public record: TableRecord<Options, State>,
    protected readonly rules: Rules<Options, State>,
    protected readonly deps: TableDeps,
  ) {
    this.timers = new TableTimers(deps.clock, deps.log, this, () => this.stopBroken());
  }

  /** Takes a person out of the running game, while at least one other person stays in it. */
  protected abstract vacate(seat: number): void;
  /** The running game was just loaded from the store, and has no timers. It is shown right after. */
  protected abstract onWake(): void;
  /** The running game is on the players' screens. Timers start here. */
  protected abstract onShown(showing: Showing): void;
  /** Stops the running game where it is, at no cost to anybody, and stores it with a `shelvedAt`. */
  protected abstract putAway(): void;

  /** The game that this is a rematch of. */
  get gameBefore(): TableRecord | null {
    const { origin } = this.record;
    const before = origin?.type === 'rematch' ? this.deps.store.find(origin.id) : null;
    return before && asShown(before, this.deps);
  }

  /** The table that was opened from this one, or that has taken its place since it expired; null if there is none. */
  get sequel(): TableRecord | null {
    const after = ({ sequelId }: TableRecord): TableRecord | null =>
      sequelId ? this.deps.store.find(sequelId) : null;
    const lastFrom = (record: TableRecord): TableRecord => {
      const next = isExpiredLobby(record) ? after(record) : null;
      return next ? lastFrom(next) : record;
    };
    const first = after(this.record);
    return first && lastFrom(first);
  }

  /** When the lobby closes or the turn runs out; null if nothing is being timed. */
  get deadline(): number | null {
    return this.record.status === 'lobby'
      ? this.deps.fairDeadline(this.record.guildId, this.lobbySpan)
      : null;
  }

  /** Whether it may leave memory once all of it is shown. */
  get maySleep(): boolean {
    return isOpen(this.record) ? this.record.shelvedAt !== null : this.cancelRematchWait === null;
  }

  /** Whether the game is over, and its players have left Rematch to whoever is next. */
  get callsNext(): boolean {
    return this.hasQueueWaiting && this.cancelRematchWait === null;
  }

  /** If not, a game that people have walked away from is put away, since nothing could call them back. */
  get hasBot(): boolean {
    return this.deps.hasBot(this.record.guildId);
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
    this.timeLobby();
  }

  /** Picks a stored table up again. */
  wake(): void {
    if (this.record.status === 'lobby') this.timeLobby();
    this.awaitRematch();
    if (this.record.status === 'playing') this.timers.attempt('wake', () => this.onWake());
  }

  /** From its display: all is shown, and it is about to leave memory. Throws SaveFailed. */
  sleep?(): void;

  /** Stores and shows a change in what the table waits for. */
  amend(
    fields: Partial<
      Pick<TableRecord, 'wait' | 'shelvedAt' | 'awaitedSince' | 'queue' | 'calls' | 'madePrivate'>
    >,
  ): void {
    this.commit({ record: { ...this.record, ...fields } });
  }

  /** Takes a game that was put away up again. */
  bringBack(): void {
    this.madeWay = false;
    this.deps.begins?.({ ...this.record, shelvedAt: null });
    this.amend({ shelvedAt: null });
  }

  /** Somebody who has a seat has pressed one of its buttons. */
  attended?(userId: string): void;

  /** Ends a game that was put away, and that nobody has brought back. */
  expire(): void {
    this.timers.attempt('stop', () =>
      this.commit(isSolo(this.record) ? this.ended({ record: this.record }, 'expired') : this.deserted()),
    );
  }

  /** Stores what has come of a table that has ended. */
  amendEnded(fields: Afterwards): void {
    this.deps.store.amendEnded(this.record.id, fields);
    this.record = { ...this.record, ...fields };
    if (this.cancelRematchWait && !this.hasQueueWaiting) this.endRematchWait();
  }

  /** Stores and shows somebody's new name. */
  rename({ userId, name }: Person): void {
    const record = renamed(this.record, (id) => (id === userId ? name : null));
    if (record === this.record) return;
    this.deps.store.save(record, this.unsaved, []);
    this.unsaved = [];
    this.record = record;
    this.refresh();
  }

  /** Applies a change to the lobby's seats, host or guests. */
  reseat(lineUp: LineUp): void {
    const next = this.withArrivals({ ...this.record, ...lineUp }, this.record.seats.length);
    const queue = next.queue?.filter(({ userId }) => !isSeated(next, userId));
    const record = { ...next, queue, calls: unanswered(next) };
    if (record.seats.some(isPerson)) return this.commit({ record });
    // A lobby keeps nothing of those who left it. A withdrawn challenge still counts against its maker.
    const emptied = record.opponentId ? this.record : { ...record, hostId: NOBODY };
    this.commit(this.ended({ record: emptied }, 'abandoned'));
  }

  /** Gives the lobby other options. */
  changeOptions(change: Pick<TableRecord<Options, State>, 'options' | 'changedOptions'>): void {
    this.commit({ record: { ...this.record, ...change } });
  }

  start(): void {
    const { state, entries } = this.deal();
    const record = {
      ...this.record,
      status: 'playing' as const,
      state,
      ...LOBBY_ONLY,
      opponentId: undefined,
      byInvitation: isByInvitation(this.record) || undefined,
    };
    this.deps.begins?.(record);
    this.commit({ record, entries }, { naturalBreak: true });
    this.timers.cancel('lobby');
  }

  /** Leaves a running game. */
  leave(userId: string): Refusal | null {
    const seat = this.playerSeat(userId);
    if (typeof seat === 'string') return seat;
    const change = this.withPresence({ record: this.record }, seat, 'left');
    if (peopleHere(change.record).length > 0 && !this.deps.store.isDecisive(this.record)) this.vacate(seat);
    else this.commit(this.ended(change, 'abandoned'));
    return null;
  }

  /** How the running game would count if a seat left it, or stopped it, now. Nothing changes. */
  foresee(deed: 'leave' | 'stop', seat: number): TableRecord<Options, State> {
    const now = { record: this.record };
    const change = deed === 'leave' ? this.withPresence(now, seat, 'left') : now;
    const playsOn =
      deed === 'leave' && this.outlastsLeaving(change.record) && !this.deps.store.isDecisive(this.record);
    const { seats } = change.record;
    // Those who play on may yet take part, and let the game run its course.
    const tookPart = (log: readonly LogEntry[], it: number): boolean =>
      (playsOn && isPerson(seats[it]) && seats[it].presence !== 'left') || this.rules.tookPart(log, it);
    const reason = playsOn ? 'overtime' : 'abandoned';
    const last = deed === 'leave' ? this.ended(change, reason) : this.ended(change, 'stopped', seat);
    return this.settle(last, { ...this.rules, tookPart }).record;
  }

  stop(reason: EndReason, bySeat: number | null): void {
    if (isOpen(this.record)) this.commit(this.ended({ record: this.record }, reason, bySeat));
  }

  /** Like `stop`, for causes that no player is waiting on: it is retried until it is stored. */
  stopUnattended(reason: EndReason): void {
    this.timers.attempt('stop', () => this.stop(reason, null));
  }

  /** Ends a game against the computer, with no result and no message that would bury the game that begins. */
  makeWay(): void {
    this.madeWay = true;
    this.stopUnattended('expired');
  }

  /** A player has opened the rules, which cover the table. A game that runs by itself may wait for them. */
  reading?(userId: string, at: number): void;

  /** From its display: Discord confirmed a revision. */
  shown(showing: Showing): void {
    this.timers.cancel('stranded');
    if (this.record.status === 'playing')
      this.timers.attempt(`shown ${showing.revision}`, () => this.onShown(showing));
  }

  /** From its display: there is no way to show this table until somebody presses something. */
  stranded(): void {
    const { record } = this;
    if (!isOpen(record) || record.shelvedAt !== null || this.timers.has('stranded')) return;
    if (this.hasBot) this.allow('stranded', this.spanOf(STRANDED_LIMIT), () => this.onLongStranded());
    // A lobby expires in its own time, and can then be opened again.
    else if (record.status === 'playing') this.timers.attempt('stranded', () => this.putAway());
  }

  /** From its display: building one of this table's messages threw. */
  unshowable(err: unknown): void {
    this.timers.failed('show', err, () => this.refresh());
  }

  /** Stops all timers for good. The stored game is untouched. */
  close(): void {
    this.timers.close();
    this.cancelRematchWait?.();
  }

  /** Asks for the table to be shown as it now is. */
  refresh(request: ShowRequest = {}): void {
    this.revision++;
    this.deps.show(this, request);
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
    return peopleHere(record).length > 0;
  }

  /** The seat of somebody who may act in the running game. */
  protected playerSeat(userId: string): number | Refusal {
    if (this.record.status !== 'playing') return isOpen(this.record) ? 'not-started' : 'game-over';
    const seat = seatOf(this.record, userId);
    return seat !== null && isSeated(this.record, userId) ? seat : 'not-seated';
  }

  protected timeLobby(): void {
    this.allow(
      'lobby',
      this.lobbySpan,
      () => this.stop('expired', null),
      () => this.refresh(),
    );
  }

  /** Sets a timer for time that people are given: it stands still while they can't reach the bot. */
  protected allow(timer: string, span: Span, run: () => void, moved?: () => void): void {
    this.timers.waitFor(timer, (call) => this.deps.whenDue(this.record.guildId, span, call, moved), run);
  }

  /** So long from now. */
  protected spanOf(length: number): Span {
    const since = this.deps.clock.now();
    return { since, deadline: since + length };
  }

  protected onLongStranded(): void {
    this.stop('lost-channel', null);
  }

  /** How a game among several people ends when its time on the shelf is over. */
  protected deserted(): Change<Options, State> {
    return this.ended({ record: this.record }, 'abandoned');
  }

  /** Stores a change, and only then shows it. */
  protected commit(change: Change<Options, State>, request?: ShowRequest): void {
    this.save(change);
    this.refresh(request);
  }

  /** Stores a change, and shows nothing. One that `isFleeting` may be shown before it has reached the disk. */
  protected save(change: Change<Options, State>, isFleeting = false): void {
    const { record, entries, credits } = this.settle(change, this.rules);
    this.deps.store.save(record, entries, credits, isFleeting);
    this.unsaved = [];
    this.record = record;
    if (!isOpen(record)) this.close();
    this.awaitRematch();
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
    const here = peopleHere({ seats });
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

  private get lobbySpan(): Span {
    const since = this.record.liveSince ?? this.record.createdAt;
    return { since, deadline: since + LOBBY_LIFETIME };
  }

  private get hasQueueWaiting(): boolean {
    const { ending, state, queue, sequelId } = this.record;
    return ending !== null && ending.reason !== 'expired' && state !== null && !!queue?.length && !sequelId;
  }

  private awaitRematch(): void {
    const { clock } = this.deps;
    const { ending } = this.record;
    if (!ending || !this.hasQueueWaiting) return;
    const left = Math.max(0, ending.at + REMATCH_WAIT - clock.now());
    this.cancelRematchWait = clock.after(left, () => this.endRematchWait());
  }

  private endRematchWait(): void {
    this.cancelRematchWait?.();
    this.cancelRematchWait = null;
    this.refresh();
  }

  private settle(change: Change<Options, State>, rules: Rules<Options, State>): Settled<Options, State> {
    const entries = [...this.unsaved, ...(change.entries ?? [])];
    const record = withOutsiderNames(change.record, (userId) => this.nameOf(userId));
    return settle(this.record, { record, entries }, rules, this.deps.store, this.deps.clock.now());
  }

  private nameOf(userId: string): string | null {
    const { record, deps } = this;
    const before = (): string | null => this.gameBefore && nameIn(this.gameBefore, userId);
    return nameIn(record, userId) ?? deps.nameOf?.(record.guildId, userId) ?? before();
  }

  private withArrivals(record: TableRecord<Options, State>, seated: number): TableRecord<Options, State> {
    const before = record.seats.length > seated && this.gameBefore;
    if (!before) return record;
    const hostId = hostAfter(record, seated, before);
    return { ...record, hostId, seats: seatedAsBefore(record.seats, seated, before) };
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
}
