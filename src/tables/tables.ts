import { isAnonymous } from './anonymous.js';
import { Timers } from './clocks/timers.js';
import { gameOf, type Game } from './game.js';
import { whyKeptOut } from './guests.js';
import type { Seating } from './lobby.js';
import * as lobby from './lobby.js';
import { asShown } from './names.js';
import { PrivateRounds } from './private-rounds.js';
import { overIn } from './reach.js';
import {
  isOpen,
  isPerson,
  isSeated,
  isSolo,
  outsidersOf,
  peopleHere,
  seatOf,
  type LineUp,
  type Person,
  type TableRecord,
} from './record.js';
import type { Refusal } from './refusal.js';
import { Admission, TABLE_LIMITS } from './registry/admission.js';
import { keepsAway, keepsFrom, makesWay } from './registry/clashes.js';
import { Registry } from './registry/registry.js';
import { RestartQueue } from './registry/restart-queue.js';
import { sweep } from './registry/sweep.js';
import { isSlow } from './slow/times.js';
import { Waker } from './slow/waker.js';
import type { ChannelOrClub } from './table-store.js';
import type { Table, TableDeps } from './table.js';
import type { TurnTable } from './turn-table.js';
import { Glances, withCall } from './waiting/calls.js';
import { areSeatsHeld, isQueued, queueWith, queueWithout } from './waiting/queue.js';

const LOST_AT_ONCE = 2;

export interface NewTable extends Pick<
  TableRecord,
  | 'id'
  | 'guildId'
  | 'channelId'
  | 'kind'
  | 'options'
  | 'hostId'
  | 'seats'
  | 'origin'
  | 'opponentId'
  | 'guests'
  | 'queue'
  | 'calls'
  | 'madePrivate'
> {
  /** Skips the lobby. */
  readonly started: boolean;
}

/** Every table of this process: what people do at them, and picking them up after a restart. */
export class Tables {
  readonly admission: Admission;
  readonly rounds: PrivateRounds;
  readonly glances: Glances;
  private readonly registry: Registry;
  private readonly timers: Timers;
  private readonly restarted: RestartQueue;
  private readonly waker: Waker;

  constructor(
    private readonly games: readonly Game[],
    private readonly deps: TableDeps,
    /** Whether all outages that are over have been stored. */
    outagesStored = (): boolean => true,
  ) {
    const show: TableDeps['show'] = (table, request) => {
      this.registry.keep(table);
      this.restarted.shown(table);
      deps.show(table, request);
    };
    const tableDeps = { ...deps, show, begins: (game: TableRecord) => this.makeWayFor(game) };
    this.registry = new Registry(deps.store, (record) =>
      gameOf(games, record).table(asShown(record, deps), tableDeps),
    );
    this.admission = new Admission(this.registry, deps);
    this.rounds = new PrivateRounds(games, deps);
    this.glances = new Glances(deps.clock);
    this.timers = new Timers(deps.clock);
    this.restarted = new RestartQueue(this.timers);
    this.waker = new Waker(this.registry, this.timers, deps, outagesStored);
  }

  get liveCount(): number {
    return this.registry.size;
  }

  /** Any table, open or ended. Use it at once: one that isn't live must not be kept across an await. */
  find(id: string): Table | null {
    return this.registry.find(id);
  }

  /** A channel's open tables: all that are live or this user's, and a few of the others. */
  inChannel(channelId: string, userId: string): Table[] {
    return this.registry.inChannel(channelId, userId);
  }

  /** The tables that a user sits at, anywhere in a club, apart from games that are put away. */
  seatedIn(guildId: string, userId: string): Table[] {
    return this.ownOrLive(guildId, userId).filter(({ record }) => isSeated(record, userId));
  }

  /** The tables in a club that a user sits at or is challenged to, and the lobbies that would take them. */
  concerning(guildId: string, userId: string): { own: Table[]; joinable: Table[] } {
    const shelved = this.deps.store.shelvedBy(guildId, userId, TABLE_LIMITS.perServer);
    const all = this.ownOrLive(guildId, userId, [...shelved, ...this.deps.store.waits.lobbies(guildId)]);
    const seats = all.filter(({ record }) => isSeated(record, userId)).map(({ record }) => record);
    const takesThem = ({ record }: Table): boolean =>
      record.status === 'lobby' &&
      record.seats.length < gameOf(this.games, record).seating.max &&
      !seats.some(
        (own) => own.id === record.id || (own.channelId === record.channelId && keepsFrom(own, record)),
      ) &&
      !whyKeptOut(record, userId);
    return {
      own: all.filter((table) => isSeated(table.record, userId) || table.awaits(userId)),
      joinable: this.admission.mayTakeAPlace(guildId, userId) ? [] : all.filter(takesThem),
    };
  }

  /** Whether a user could join this lobby now. */
  wouldTake(table: Table, userId: string): boolean {
    return !this.whyNoSeat(table, userId);
  }

  /** The caller has checked that its people may sit there. */
  open({ started, ...given }: NewTable): Table {
    const table = this.registry.build({
      ...given,
      status: 'lobby',
      state: null,
      winners: [],
      createdAt: this.deps.clock.now(),
      shelvedAt: null,
      ending: null,
    });
    table.open(started);
    return table;
  }

  join(table: Table, person: Person): Refusal | null {
    return (
      this.whyNoSeat(table, person.userId) ??
      this.changeLobby(table, (record) => ({
        seats: [...record.seats, { ...person, presence: 'here' }],
        calls: this.glances.callsAfterJoin(record),
      }))
    );
  }

  /** Puts a person at the end of a table's queue, or takes them out of it. */
  toggleQueue(table: Table, person: Person): Refusal | null {
    const { record } = table;
    const queue = isQueued(record, person.userId)
      ? queueWithout(record, person.userId)
      : this.deps.store.isBarred(record.guildId, person.userId)
        ? 'barred'
        : queueWith(record, person);
    if (typeof queue === 'string') return queue;
    if (isOpen(record)) table.amend({ queue });
    else table.amendEnded({ queue });
    return null;
  }

  /** Seats a challenge's opponent, and starts the game. */
  accept(table: Table, person: Person): Refusal | null {
    const { record } = table;
    // They have their seat already if the deal could not be stored the first time.
    const seated = isSeated(record, person.userId);
    const refusal =
      whyNotTheirs(table, person.userId) ?? (seated ? null : this.admission.maySit(record, person.userId));
    if (refusal) return refusal;
    if (!seated) table.reseat({ seats: [...record.seats, { ...person, presence: 'here' }] });
    table.start();
    return null;
  }

  decline(table: Table, userId: string): Refusal | null {
    const refusal = whyNotTheirs(table, userId);
    if (!refusal) table.stop('declined', null);
    return refusal;
  }

  /** Takes a seat back in a running game. */
  takeSeat(table: TurnTable, userId: string): Refusal | null {
    const { record } = table;
    const hasLeft = seatOf(record, userId) !== null && !isSeated(record, userId);
    const refusal = hasLeft && isOpen(record) ? this.admission.maySit(record, userId) : null;
    return refusal ?? this.bringBack(table, userId) ?? table.takeSeat(userId);
  }

  /** Takes up a game that was put away, for somebody who has had a seat in it. Any other is left as it is. */
  bringBack(table: Table, userId: string): Refusal | null {
    const { record } = table;
    if (record.shelvedAt === null || seatOf(record, userId) === null) return null;
    const isInTheWay = (other: Table): boolean =>
      isOpen(other.record) && keepsAway(other.record, record, this.games);
    if (this.registry.liveAt({ channelId: record.channelId }).some(isInTheWay)) return 'in-the-way';
    const refusal = this.admission.mayBringBack(table, userId);
    if (refusal) return refusal;
    table.bringBack();
    // The game would wait for ever for somebody who was erased meanwhile.
    for (const it of peopleHere(record)) if (isAnonymous(it.userId)) table.leave(it.userId);
    return null;
  }

  leave(table: Table, userId: string): Refusal | null {
    if (table.record.status === 'playing') return table.leave(userId);
    return this.changeLobby(table, (record) => lobby.leave(record, userId));
  }

  start(table: Table, userId: string): Refusal | null {
    const { seating } = gameOf(this.games, table.record);
    const refusal =
      notInLobby(table) ??
      lobby.mayStart(table.record, seating, userId, overIn(table.record.guildId, this.deps)) ??
      this.whyNotAlone(table.record, userId);
    if (!refusal) table.start();
    return refusal;
  }

  changeLobby(
    table: Table,
    change: (record: TableRecord, seating: Seating) => LineUp | Refusal,
  ): Refusal | null {
    const lineUp = notInLobby(table) ?? change(table.record, gameOf(this.games, table.record).seating);
    if (typeof lineUp === 'string') return lineUp;
    table.reseat(this.withNextSeated(table, lineUp));
    this.startIfDue(table);
    return null;
  }

  /** A slow lobby turns live only if that keeps nobody from another table of theirs. */
  changeOptions(table: Table, change: Parameters<Table['changeOptions']>[0]): Refusal | null {
    const changed = { ...table.record, ...change };
    if (peopleHere(changed).some(({ userId }) => this.admission.isKeptFrom(changed, userId)))
      return 'busy-for-live';
    table.changeOptions(change);
    this.startIfDue(table);
    return null;
  }

  /** Takes a user from every table in a club, declines their challenges, and ends as many of their put-away games as can be shown at once. */
  withdraw(guildId: string, userId: string): void {
    const shelved = this.deps.store.shelvedBy(guildId, userId, TABLE_LIMITS.perPerson);
    for (const table of this.ownOrLive(guildId, userId, shelved))
      if (isSeated(table.record, userId)) this.leave(table, userId);
    for (const table of this.ownOrLive(guildId, userId, this.deps.store.waits.rematchesOf(guildId, userId)))
      if (table.record.opponentId === userId) this.decline(table, userId);
      // This keeps a slow table in memory for `reloadSeats`.
      else if (mayName(table, userId)) table.refresh();
  }

  /** Shows a member's new name at the tables that are in play. Any other gets it when it is loaded. */
  rename(guildId: string, person: Person): void {
    for (const id of this.deps.store.misnaming(guildId, person)) this.find(id)?.rename(person);
  }

  /** Shows a club's live tables again. */
  refreshLive(guildId: string): void {
    for (const table of this.registry.liveAt({ guildId })) table.refresh();
  }

  /** Reads the names of a club's live tables again, after the store changed them. */
  reloadSeats(guildId: string): void {
    for (const table of this.registry.liveAt({ guildId })) {
      const found = this.deps.store.find(table.record.id);
      const stored = found && asShown(found, this.deps);
      if (!stored || lineUpOf(stored) === lineUpOf(table.record)) continue;
      const { seats, hostId, guests, opponentId, outsiderNames, queue, calls } = stored;
      table.record = { ...table.record, seats, hostId, guests, opponentId, outsiderNames, queue, calls };
      table.refresh();
    }
  }

  /** Ends the games of a channel or club that is gone, a few at each turn of the event loop, and tells of each. */
  loseAll(place: ChannelOrClub, lost: (table: Table) => void, shelvedIds: readonly string[] = []): void {
    // In the order that ratings follow, or each ending would have the others rated again.
    const ids = this.registry
      .openIn(place, this.deps.store.waits.in(place))
      .map(({ record }) => record.id)
      .concat(shelvedIds)
      .sort();
    const loseSome = (): void => {
      if (this.timers.closed) return;
      for (const table of ids.splice(0, LOST_AT_ONCE).map((id) => this.find(id))) {
        if (!table || !isOpen(table.record)) continue;
        table.stopUnattended('lost-channel');
        lost(table);
      }
      if (ids.length > 0) this.deps.clock.after(0, loseSome);
    };
    loseSome();
  }

  /** Picks up the stored games of these clubs. They answer presses at once, before `showAgain`. */
  wake(ownsGuild: (guildId: string) => boolean): void {
    this.registry.shards.push(ownsGuild);

    for (const record of this.deps.store.awake(ownsGuild)) {
      if (this.registry.live(record.id)) continue;
      const table = this.registry.build(record);
      this.registry.keep(table);
      table.wake();
      this.restarted.tables.add(table);
    }
    sweep(this.registry, this.rounds, this.timers, this.deps);
  }

  /** Shows the tables that were picked up, one after another. */
  showAgain(): void {
    this.restarted.start();
    if (this.deps.store.waits.any) this.waker.lookSoon();
  }

  /** Some clubs can reach the bot again. */
  outageOver(): void {
    this.waker.lookAgain();
  }

  /** Forgets a table that has ended, was put away or is waiting, once it has nothing left to show. */
  release(id: string): void {
    const table = this.registry.live(id);
    if (!table) return;
    if (table.record.wait) this.waker.lookSoon();
    table.close();
    this.registry.forget(id);
    this.restarted.tables.delete(table);
  }

  close(): void {
    this.timers.close();
    this.restarted.tables.clear();
    this.registry.close();
  }

  /** A club's live tables, the waiting ones that name this user, and these. */
  private ownOrLive(guildId: string, userId: string, more: readonly TableRecord[] = []): Table[] {
    return this.registry.openIn({ guildId }, [...this.deps.store.waits.naming(guildId, userId), ...more]);
  }

  private whyNoSeat(table: Table, userId: string): Refusal | null {
    const { record } = table;
    const { seating } = gameOf(this.games, record);
    const refusal = notInLobby(table) ?? this.admission.maySit(record, userId) ?? whyKeptOut(record, userId);
    if (refusal) return refusal;
    if (record.seats.length >= seating.max) return 'table-full';
    const isOver = overIn(record.guildId, this.deps);
    return areSeatsHeld(record, table.gameBefore, seating, userId, isOver) ? 'seats-held' : null;
  }

  /** A slow lobby doesn't wait for its host once it is full. */
  private startIfDue(table: Table): void {
    const { record } = table;
    const isFull = record.seats.length === gameOf(this.games, record).seating.max;
    if (isFull && isSlow(record) && record.status === 'lobby') table.start();
  }

  private whyNotAlone(record: TableRecord, userId: string): Refusal | null {
    const isKept = isSolo(record) && this.admission.isKeptFrom({ ...record, status: 'playing' }, userId);
    return isKept ? 'has-solo-game' : null;
  }

  private makeWayFor(game: TableRecord): void {
    for (const other of this.registry.liveAt({ channelId: game.channelId }))
      if (
        other.record.id !== game.id &&
        other.record.shelvedAt === null &&
        makesWay(other.record, game, this.games)
      )
        other.makeWay();
  }

  /** A seat that comes free in a lobby goes to the first in its queue who can take it. */
  private withNextSeated(table: Table, lineUp: LineUp): LineUp {
    const record = { ...table.record, ...lineUp };
    if (
      !record.queue?.length ||
      record.seats.length >= table.record.seats.length ||
      !record.seats.some(isPerson)
    )
      return lineUp;
    const { seating } = gameOf(this.games, record);
    const now = this.deps.clock.now();
    const next = record.queue.find(
      ({ userId }) =>
        !this.admission.maySit(record, userId) &&
        !whyKeptOut(record, userId) &&
        !areSeatsHeld(record, table.gameBefore, seating, userId, overIn(record.guildId, this.deps)),
    );
    if (!next) return lineUp;
    const seats = [...record.seats, { ...next, presence: 'here' as const }];
    return { ...lineUp, seats, calls: withCall(record.calls, 'seated', [next], now) };
  }
}

function mayName({ record, gameBefore }: Table, userId: string): boolean {
  const games = record.status === 'lobby' && gameBefore ? [record, gameBefore] : [record];
  return games.some((it) => seatOf(it, userId) !== null || outsidersOf(it).includes(userId));
}

function lineUpOf(record: TableRecord): string {
  return JSON.stringify([record.seats, record.hostId, outsidersOf(record)]);
}

function whyNotTheirs(table: Table, userId: string): Refusal | null {
  return notInLobby(table) ?? (table.awaits(userId) ? null : 'not-challenged');
}

function notInLobby({ record }: Table): Refusal | null {
  if (record.status === 'lobby') return null;
  return record.status === 'playing' ? 'already-started' : 'game-over';
}
