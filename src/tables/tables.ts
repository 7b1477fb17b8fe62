import { DAY, HOUR, type Cancel } from '../lib/clock.js';
import { Alarm } from './alarm.js';
import { gameOf, type Game, type Seating } from './game.js';
import { CHALLENGE_LIMITS, nextChallengeAt, whyKeptOut } from './guests.js';
import { LiveTables } from './live-tables.js';
import * as lobby from './lobby.js';
import { isDaily, isOpen, isSeated, outsidersOf, type Person, type TableRecord } from './record.js';
import type { Refusal } from './refusal.js';
import type { Table, TableDeps, TableDisplays } from './table.js';
import type { ChannelOrClub } from './table-store.js';
import type { TurnTable } from './turn-table.js';

/** Open tables at once, not counting games that are put away, or a person's slow games in other servers. */
export const TABLE_LIMITS = { perPerson: 10, perServer: 250 } as const;
export const SHELF_LIFE = 7 * DAY;
/** After a restart tables are shown again one at a time, with their hands: some 35 requests a second. */
const WAKE_SPACING = 75;
const SWEEP_SPACING = 50;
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
  | 'seed'
  | 'opponentId'
  | 'guests'
> {
  /** Skips the lobby. */
  readonly started: boolean;
}

/** Every table of this process, and the rules about who may sit where. */
export class Tables {
  /** Tables that have timers or something left to show. Others are loaded when they are asked for. */
  private readonly live = new LiveTables();
  private readonly deps: TableDeps;
  private readonly alarm: Alarm;
  private readonly toShowAgain = new Set<Table>();
  private readonly woken: ((guildId: string) => boolean)[] = [];
  private cancelShowAgain: Cancel | null = null;
  private cancelSweep: Cancel | null = null;
  private closed = false;

  constructor(
    private readonly games: readonly Game[],
    deps: TableDeps,
    connected = (): boolean => false,
  ) {
    const displays: TableDisplays = {
      show: (table, request) => {
        this.live.add(table);
        if (this.toShowAgain.delete(table) && this.cancelShowAgain) this.showNextSoon();
        deps.displays.show(table, request);
      },
      reachableSince: (table, time) => deps.displays.reachableSince(table, time),
      whenHeard: (table, until, then) => deps.displays.whenHeard(table, until, then),
      failedSince: (table, time) => deps.displays.failedSince(table, time),
    };
    this.deps = { ...deps, displays };
    this.alarm = new Alarm(deps, {
      connected,
      mayWake: ({ id, guildId }) => !this.live.has(id) && this.woken.some((owns) => owns(guildId)),
      wake: (id) => this.ring(id),
      reload: (ids) => this.reloadWaits(ids),
    });
  }

  get liveCount(): number {
    return this.live.size;
  }

  /** Any table, open or ended. Use it at once: one that isn't live must not be kept across an await. */
  find(id: string): Table | null {
    const live = this.live.get(id);
    if (live) return live;
    const record = this.deps.store.find(id);
    return record && this.build(record);
  }

  /** A channel's open tables, with the games that this user has put away there, and a few of other people's. */
  inChannel(channelId: string, userId: string): Table[] {
    const shelved = this.buildAll(this.deps.store.shelvedIn(channelId, userId));
    return [...this.openIn({ channelId }), ...shelved];
  }

  seatedAt(channelId: string, userId: string): Table | null {
    return this.inChannel(channelId, userId).find((table) => isSeated(table.record, userId)) ?? null;
  }

  /** The tables that a user sits at, anywhere in a server, apart from games that are put away. */
  seatedIn(guildId: string, userId: string): Table[] {
    return this.openIn({ guildId }).filter(({ record }) => isSeated(record, userId));
  }

  /** The tables in a server that a user sits at or is challenged to, and the lobbies that would take them. */
  concerning(guildId: string, userId: string): { own: Table[]; joinable: Table[] } {
    const shelved = this.buildAll(this.deps.store.shelvedBy(guildId, userId, TABLE_LIMITS.perServer));
    const all = [...this.openIn({ guildId }), ...shelved];
    const taken = new Set(all.flatMap(({ record }) => (isSeated(record, userId) ? record.channelId : [])));
    const mayJoin = !this.deps.store.isBarred(guildId, userId) && !this.sitsAtTooMany(guildId, userId);
    const takesThem = ({ record }: Table): boolean =>
      record.status === 'lobby' &&
      record.seats.length < gameOf(this.games, record).seating.max &&
      !taken.has(record.channelId) &&
      !whyKeptOut(record, userId);
    return {
      own: all.filter((table) => isSeated(table.record, userId) || table.awaits(userId)),
      joinable: mayJoin ? all.filter(takesThem) : [],
    };
  }

  /** When a user who has made too many challenges may make this one; null if now. */
  nextChallengeAt(guildId: string, userId: string, opponentId: string): number | null {
    const since = this.deps.clock.now() - CHALLENGE_LIMITS.span;
    return nextChallengeAt(this.deps.store.challengesBy(guildId, userId, since), opponentId);
  }

  mayOpen(guildId: string, userId: string): Refusal | null {
    if (this.deps.store.isBarred(guildId, userId)) return 'barred';
    if (this.sitsAtTooMany(guildId, userId)) return 'too-many-for-person';
    const inServer =
      this.live.in({ guildId }).filter(takesAPlace).length + this.deps.store.waits.count(guildId);
    return inServer >= TABLE_LIMITS.perServer ? 'too-many-for-server' : null;
  }

  /** A game that was put away takes a place again, as a new one would. */
  mayBringBack({ record }: Table, userId: string): Refusal | null {
    return record.shelvedAt !== null && isSeated(record, userId)
      ? this.mayOpen(record.guildId, userId)
      : null;
  }

  /** The caller has checked that its people may sit there. */
  open({ started, ...given }: NewTable): Table {
    const table = this.build({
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
    return this.changeLobby(
      table,
      (record, seating) => this.maySit(record, person.userId) ?? lobby.join(record, seating, person),
    );
  }

  /** Seats a challenge's opponent, and starts the game. */
  accept(table: Table, person: Person): Refusal | null {
    const { record } = table;
    // They have their seat already if the deal could not be stored the first time.
    const seated = isSeated(record, person.userId);
    const refusal =
      whyNotTheirs(table, person.userId) ?? (seated ? null : this.maySit(record, person.userId));
    if (refusal) return refusal;
    if (!seated)
      table.reseat({ hostId: record.hostId, seats: [...record.seats, { ...person, presence: 'here' }] });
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
    const hasLeft = record.seats.some(
      (it) => 'userId' in it && it.userId === userId && it.presence === 'left',
    );
    const refusal =
      hasLeft && isOpen(record) ? this.maySit(record, userId) : this.mayBringBack(table, userId);
    return refusal ?? table.takeSeat(userId);
  }

  leave(table: Table, userId: string): Refusal | null {
    if (table.record.status === 'playing') return table.leave(userId);
    return this.changeLobby(table, (record) => lobby.leave(record, userId));
  }

  start(table: Table, userId: string): Refusal | null {
    const { seating } = gameOf(this.games, table.record);
    const refusal = notInLobby(table) ?? lobby.mayStart(table.record, seating, userId, this.deps.clock.now());
    if (!refusal) table.start();
    return refusal;
  }

  changeLobby(
    table: Table,
    change: (record: TableRecord, seating: Seating) => lobby.LineUp | Refusal,
  ): Refusal | null {
    const lineUp = notInLobby(table) ?? change(table.record, gameOf(this.games, table.record).seating);
    if (typeof lineUp === 'string') return lineUp;
    table.reseat(lineUp);
    return null;
  }

  /** Takes a user from every table in a server, declines their challenges, and ends as many of their put-away games as can be shown at once. */
  withdraw(guildId: string, userId: string): void {
    const shelved = this.buildAll(this.deps.store.shelvedBy(guildId, userId, TABLE_LIMITS.perPerson));
    for (const table of [...this.seatedIn(guildId, userId), ...shelved]) this.leave(table, userId);
    for (const table of this.openIn({ guildId }))
      if (table.record.opponentId === userId) this.decline(table, userId);
      // This keeps a slow lobby in memory for `reloadSeats`.
      else if (outsidersOf(table.record).includes(userId)) table.refresh();
  }

  /** Reads the names of a server's live tables again, after the store changed them. */
  reloadSeats(guildId: string): void {
    for (const table of this.live.in({ guildId })) {
      const stored = this.deps.store.find(table.record.id);
      if (!stored || lineUpOf(stored) === lineUpOf(table.record)) continue;
      const { seats, hostId, guests, opponentId } = stored;
      table.record = { ...table.record, seats, hostId, guests, opponentId };
      table.refresh();
    }
  }

  /** Ends the games of a channel or server that is gone, a few at each turn of the event loop, and tells of each. */
  loseAll(place: ChannelOrClub, lost: (table: Table) => void): void {
    // In the order that ratings follow, or each ending would have the others rated again.
    const ids = this.openIn(place)
      .map(({ record }) => record.id)
      .sort();
    const loseSome = (): void => {
      if (this.closed) return;
      for (const table of ids.splice(0, LOST_AT_ONCE).map((id) => this.find(id))) {
        if (!table || !isOpen(table.record)) continue;
        table.stopUnattended('lost-channel');
        lost(table);
      }
      if (ids.length > 0) this.deps.clock.after(0, loseSome);
    };
    loseSome();
  }

  /** Picks up the stored games of these servers. They answer presses at once, before `showAgain`. */
  wake(ownsGuild: (guildId: string) => boolean): void {
    this.woken.push(ownsGuild);
    this.alarm.pulse();
    for (const record of this.deps.store.awake(ownsGuild)) {
      if (this.live.has(record.id)) continue;
      const table = this.build(record);
      this.live.add(table);
      table.wake();
      this.toShowAgain.add(table);
    }
    this.sweepShelf();
  }

  /** Shows the tables that were picked up, one after another. */
  showAgain(): void {
    if (!this.cancelShowAgain) this.showNextAgain();
    if (this.deps.store.waits.any) this.alarm.set();
  }

  /** Forgets a table that has ended, was put away or is waiting, once it has nothing left to show. */
  release(id: string): void {
    const table = this.live.get(id);
    if (!table) return;
    if (table.record.wait) this.alarm.set();
    table.close();
    this.live.remove(table);
    this.toShowAgain.delete(table);
  }

  close(): void {
    this.closed = true;
    this.alarm.close();
    this.toShowAgain.clear();
    this.cancelShowAgain?.();
    this.cancelSweep?.();
    for (const table of this.live.all()) table.close();
  }

  private build(record: TableRecord): Table {
    return gameOf(this.games, record).table(record, this.deps);
  }

  /** Those that aren't live already. */
  private buildAll(records: readonly TableRecord[]): Table[] {
    return records.filter(({ id }) => !this.live.has(id)).map((it) => this.build(it));
  }

  /** The live ones, and the slow ones that are waiting. */
  private openIn(place: ChannelOrClub): Table[] {
    const live = this.live.in(place).filter(({ record }) => isOpen(record));
    return [...live, ...this.buildAll(this.deps.store.waits.in(place))];
  }

  private maySit(record: TableRecord, userId: string): Refusal | null {
    if (this.deps.store.isBarred(record.guildId, userId)) return 'barred';
    const current = this.seatedAt(record.channelId, userId);
    if (current) return current.record.id === record.id ? 'already-seated' : 'seated-elsewhere';
    return this.sitsAtTooMany(record.guildId, userId) ? 'too-many-for-person' : null;
  }

  private sitsAtTooMany(guildId: string, userId: string): boolean {
    const waiting = this.deps.store.waits.count(guildId, userId);
    const live = this.live.all().filter((table) => isSeated(table.record, userId) && takesAPlace(table));
    return waiting + live.length >= TABLE_LIMITS.perPerson;
  }

  private ring(id: string): void {
    const table = this.find(id);
    if (!table?.record.wait || table.record.wait.wakeAt > this.deps.clock.now()) return;
    this.live.add(table);
    table.ring();
  }

  private reloadWaits(ids: readonly string[]): void {
    for (const table of ids.map((id) => this.live.get(id))) {
      if (!table?.record.wait) continue;
      table.record = { ...table.record, wait: this.deps.store.find(table.record.id)?.wait };
      table.postponed();
    }
  }

  private showNextAgain(): void {
    const [table] = this.toShowAgain;
    this.cancelShowAgain = null;
    if (!table) return;
    this.toShowAgain.delete(table);
    this.showNextSoon();
    table.refresh();
  }

  /** A table that is shown out of turn, because somebody uses it, holds the next one back too. */
  private showNextSoon(): void {
    this.cancelShowAgain?.();
    this.cancelShowAgain = this.deps.clock.after(WAKE_SPACING, () => this.showNextAgain());
  }

  /** Ends the overdue games one at a time, since each has a message to change. */
  private sweepShelf(overdue = this.deps.store.shelvedBefore(this.deps.clock.now() - SHELF_LIFE)): void {
    const { clock } = this.deps;
    this.cancelSweep?.();
    this.cancelSweep = clock.after(HOUR, () => this.sweepShelf());
    const { done, value: record } = overdue.next();
    if (done) return;
    this.cancelSweep();
    this.cancelSweep = clock.after(SWEEP_SPACING, () => this.sweepShelf(overdue));
    if (this.live.has(record.id) || !this.woken.some((owns) => owns(record.guildId))) return;
    const table = this.build(record);
    // Only a display lets go of a live table, and a daily deal has none.
    if (!isDaily(record)) this.live.add(table);
    table.stopUnattended('expired');
  }
}

/** A game that is put away, or waiting, is live while it is being shown, and isn't counted even then. */
function takesAPlace({ record }: Table): boolean {
  return isOpen(record) && record.shelvedAt === null && !record.wait;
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
