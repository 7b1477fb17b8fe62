import { MINUTE, SECOND, type Cancel } from '../clock.js';
import type { LogEntry } from '../games/game.js';
import { SaveFailed, type Showing, type ShowRequest, type TableDeps } from './ports.js';
import {
  isOpen,
  isPerson,
  isSeated,
  seatOf,
  type Credit,
  type EndReason,
  type PersonSeat,
  type Standing,
  type TableEntry,
  type TableRecord,
} from './record.js';
import type { Verdict } from './refusal.js';

export const LOBBY_LIFETIME = 10 * MINUTE;
const STRANDED_LIMIT = 10 * MINUTE;
const RETRY_AFTER = 2 * SECOND;
const FAULTS_BEFORE_STOP = 3;

/** The next record, with the log entries and gems that are stored in the same transaction. */
export interface Change<R extends TableRecord> {
  readonly record: R;
  readonly entries?: readonly LogEntry[];
  readonly credits?: readonly Credit[];
}

/**
 * One table, from lobby to ending. A subclass deals one game.
 *
 * Every method runs to its end without awaiting, so the event loop is each table's queue: two presses never
 * interleave. A method that throws SaveFailed has changed nothing.
 */
export abstract class Table<R extends TableRecord = TableRecord> {
  /** Rises whenever there is something new to show. */
  revision = 0;
  /** The game whose Rematch button opened this table. */
  rematchOf: string | null = null;
  private readonly timers = new Map<string, Cancel>();
  private faults = 0;
  private closed = false;

  constructor(
    public record: R,
    protected readonly deps: TableDeps,
  ) {}

  /** Shuffles and deals for the seats in the record. */
  protected abstract deal(): { state: NonNullable<R['state']>; entries: readonly LogEntry[] };
  /** Takes a person out of the running game, while at least one other person stays in it. */
  protected abstract vacate(seat: number): void;
  /** How the sides stand in a started game. */
  protected abstract standings(record: R): Standing[];
  /** The gems owed when a started game ends, however it ends. `ending` and `winners` are already set. */
  protected abstract closingCredits(record: R): Credit[];
  /** The running game was just loaded from the store, and has no timers. It is shown right after. */
  protected abstract onWake(): void;
  /** The running game is on the players' screens. Timers start here. */
  protected abstract onShown(showing: Showing): void;

  /** Stores a new table and shows it; with `started`, as a game that is already dealt. */
  open(started: boolean): void {
    if (started) return this.start();
    this.commit({ record: this.record });
    this.expireLobby();
  }

  /** Picks a stored table up again. */
  wake(): void {
    if (this.record.status === 'lobby') this.expireLobby();
    if (this.record.status === 'playing') this.attempt('wake', () => this.onWake());
  }

  /** Applies a change to the lobby's seats or host. */
  reseat(seating: Pick<TableRecord, 'seats' | 'hostId'>): void {
    const record = { ...this.record, ...seating };
    if (seating.seats.some(isPerson)) this.commit({ record });
    else this.stop('abandoned', null);
  }

  start(): void {
    const { state, entries } = this.deal();
    this.commit({ record: { ...this.record, status: 'playing', state }, entries }, { naturalBreak: true });
    this.cancel('lobby');
  }

  /** Leaves a running game. */
  leave(userId: string): Verdict {
    const seat = seatOf(this.record, userId);
    if (seat === null || !isSeated(this.record, userId)) return 'not-seated';
    const change = this.withPresence({ record: this.record }, seat, 'left');
    if (anybodyHere(change.record)) this.vacate(seat);
    else this.commit(this.ended(change, 'abandoned'));
    return null;
  }

  stop(reason: EndReason, bySeat: number | null): void {
    if (isOpen(this.record)) this.commit(this.ended({ record: this.record }, reason, bySeat));
  }

  /** Like `stop`, for causes that no player is waiting on: it is retried until it is stored. */
  stopUnattended(reason: EndReason): void {
    this.attempt('stop', () => this.stop(reason, null));
  }

  /** From the stage: Discord confirmed a revision. */
  shown(showing: Showing): void {
    this.cancel('stranded');
    if (this.record.status === 'playing')
      this.attempt(`shown ${showing.revision}`, () => this.onShown(showing));
  }

  /** From the stage: there is no way to show this table until somebody presses something. */
  stranded(): void {
    if (isOpen(this.record) && !this.timers.has('stranded'))
      this.schedule('stranded', STRANDED_LIMIT, () => this.onLongStranded());
  }

  /** From the stage: building one of this table's messages threw. */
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
    this.deps.stage.show(this, request);
  }

  protected onLongStranded(): void {
    this.stop('lost-channel', null);
  }

  /** Stores a change, and only then shows it. */
  protected commit(change: Change<R>, request?: ShowRequest): void {
    this.save(change);
    this.refresh(request);
  }

  /** Stores a change that alters nothing on the screen. */
  protected save({ record, entries = [], credits = [] }: Change<R>): void {
    this.deps.store.save(record, entries, credits);
    this.record = record;
    if (!isOpen(record)) this.cancelAll();
  }

  /** Extends a change so that it also ends the game. For `played-out`, set `winners` in it first. */
  protected ended(change: Change<R>, reason: EndReason, by: number | null = null): Change<R> {
    const at = this.deps.clock.now();
    const started = change.record.state !== null;
    const record: R = {
      ...change.record,
      status: reason === 'played-out' ? 'finished' : 'stopped',
      shelvedAt: null,
      ending: { reason, by, at, standings: started ? this.standings(change.record) : [] },
    };
    const stop: TableEntry[] = reason === 'played-out' ? [] : [{ type: 'stop', reason, seat: by, at }];
    return {
      record,
      entries: [...(change.entries ?? []), ...stop],
      credits: [...(change.credits ?? []), ...(started ? this.closingCredits(record) : [])],
    };
  }

  /** Extends a change so that a person's presence changes too. The host's role passes on when they go. */
  protected withPresence(change: Change<R>, seat: number, presence: PersonSeat['presence']): Change<R> {
    const seats = change.record.seats.map((old, index) => (index === seat ? { ...old, presence } : old));
    const here = seats.filter(isPerson).filter((person) => person.presence === 'here');
    const host = here.find((person) => person.userId === change.record.hostId) ?? here[0];
    const entry: TableEntry = { type: 'presence', seat, presence, at: this.deps.clock.now() };
    return {
      ...change,
      record: { ...change.record, seats, hostId: host?.userId ?? change.record.hostId },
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

  private failed(step: string, err: unknown, retry: () => void): void {
    this.deps.log.error({ err, table: this.record.id, step }, 'A step of a table failed');
    if (!isOpen(this.record)) return;
    if (!(err instanceof SaveFailed)) this.faults++;
    if (this.faults < FAULTS_BEFORE_STOP) this.schedule(step, RETRY_AFTER, retry);
    else this.schedule('fault', RETRY_AFTER, () => this.stopBroken());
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
    const left = this.record.createdAt + LOBBY_LIFETIME - this.deps.clock.now();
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
