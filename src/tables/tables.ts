import { DAY, HOUR, type Cancel } from '../lib/clock.js';
import { gameOf, type Game, type Seating } from './game.js';
import * as lobby from './lobby.js';
import { isOpen, isSeated, type Person, type TableRecord } from './record.js';
import type { Refusal } from './refusal.js';
import type { Table, TableDeps, TableDisplays } from './table.js';
import type { TurnTable } from './turn-table.js';

/** Open tables at once, not counting games that are put away. */
export const TABLE_LIMITS = { perPerson: 10, perServer: 250 } as const;
const SHELF_LIFE = 7 * DAY;
/** After a restart tables are shown again one at a time, well under Discord's 50 requests a second. */
const WAKE_SPACING = 50;

export interface NewTable extends Pick<
  TableRecord,
  'id' | 'guildId' | 'channelId' | 'kind' | 'options' | 'hostId' | 'seats' | 'origin'
> {
  /** Skips the lobby. */
  readonly started: boolean;
}

/** Every table of this process, and the rules about who may sit where. */
export class Tables {
  /** Tables that have timers or something left to show. Others are loaded when they are asked for. */
  private readonly live = new Map<string, Table>();
  private readonly deps: TableDeps;
  private readonly toShowAgain: Table[] = [];
  private readonly woken: ((guildId: string) => boolean)[] = [];
  private cancelShowAgain: Cancel | null = null;
  private cancelSweep: Cancel | null = null;

  constructor(
    private readonly games: readonly Game[],
    deps: TableDeps,
  ) {
    const displays: TableDisplays = {
      show: (table, request) => {
        this.live.set(table.record.id, table);
        deps.displays.show(table, request);
      },
      reachableSince: (table, time) => deps.displays.reachableSince(table, time),
      failedSince: (table, time) => deps.displays.failedSince(table, time),
    };
    this.deps = { ...deps, displays };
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

  /** A channel's open tables, those put away included. */
  inChannel(channelId: string): Table[] {
    const shelved = this.deps.store.shelvedIn(channelId).filter(({ id }) => !this.live.has(id));
    return [...this.openWhere((it) => it.channelId === channelId), ...shelved.map((it) => this.build(it))];
  }

  seatedAt(channelId: string, userId: string): Table | null {
    return this.inChannel(channelId).find((table) => isSeated(table.record, userId)) ?? null;
  }

  /** The live tables that a user sits at, anywhere in a server. */
  seatedIn(guildId: string, userId: string): Table[] {
    return this.openWhere((record) => record.guildId === guildId && isSeated(record, userId));
  }

  mayOpen(guildId: string, userId: string): Refusal | null {
    if (this.sitsAtTooMany(userId)) return 'too-many-for-person';
    const inServer = this.openWhere((record) => record.guildId === guildId);
    return inServer.length >= TABLE_LIMITS.perServer ? 'too-many-for-server' : null;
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

  /** Takes a seat back in a running game. */
  takeSeat(table: TurnTable, userId: string): Refusal | null {
    const { record } = table;
    const hasLeft = record.seats.some(
      (it) => 'userId' in it && it.userId === userId && it.presence === 'left',
    );
    return (hasLeft && isOpen(record) ? this.maySit(record, userId) : null) ?? table.takeSeat(userId);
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

  /** Takes a user from every open table in a server. */
  withdraw(guildId: string, userId: string): void {
    const shelved = this.shelvedWhere(Infinity, (it) => it.guildId === guildId && isSeated(it, userId));
    for (const table of [...this.seatedIn(guildId, userId), ...shelved]) this.leave(table, userId);
  }

  /** Reads the names of a server's live tables again, after the store changed them. */
  reloadSeats(guildId: string): void {
    for (const table of this.live.values()) {
      const stored = table.record.guildId === guildId && this.deps.store.find(table.record.id);
      if (!stored) continue;
      table.record = { ...table.record, seats: stored.seats, hostId: stored.hostId };
      table.refresh();
    }
  }

  /** Ends the games of a channel or server that is gone. Returns those that were live. */
  loseAll(isLost: (record: TableRecord) => boolean): Table[] {
    const tables = this.openWhere(isLost);
    for (const table of tables) table.stopUnattended('lost-channel');
    return tables;
  }

  /** Picks up the stored games of these servers. They answer presses at once, before `showAgain`. */
  wake(ownsGuild: (guildId: string) => boolean): void {
    this.woken.push(ownsGuild);
    for (const record of this.deps.store.awake()) {
      if (!ownsGuild(record.guildId) || this.live.has(record.id)) continue;
      const table = this.build(record);
      this.live.set(record.id, table);
      table.wake();
      this.toShowAgain.push(table);
    }
    this.sweepShelf();
  }

  /** Shows the tables that were picked up, one after another. */
  showAgain(): void {
    if (!this.cancelShowAgain) this.showNextAgain();
  }

  /** Forgets a table that has ended or was put away, once it has nothing left to show. */
  release(id: string): void {
    this.live.get(id)?.close();
    this.live.delete(id);
  }

  close(): void {
    this.toShowAgain.length = 0;
    this.cancelShowAgain?.();
    this.cancelSweep?.();
    for (const table of this.live.values()) table.close();
  }

  private build(record: TableRecord): Table {
    return gameOf(this.games, record).table(record, this.deps);
  }

  private openWhere(matches: (record: TableRecord) => boolean): Table[] {
    return [...this.live.values()].filter(({ record }) => isOpen(record) && matches(record));
  }

  private shelvedWhere(before: number, matches: (record: TableRecord) => boolean): Table[] {
    const records = this.deps.store.shelvedBefore(Math.min(before, Number.MAX_SAFE_INTEGER));
    return records.filter((it) => !this.live.has(it.id) && matches(it)).map((it) => this.build(it));
  }

  private maySit(record: TableRecord, userId: string): Refusal | null {
    const current = this.seatedAt(record.channelId, userId);
    if (current) return current.record.id === record.id ? 'already-seated' : 'seated-elsewhere';
    return this.sitsAtTooMany(userId) ? 'too-many-for-person' : null;
  }

  private sitsAtTooMany(userId: string): boolean {
    return this.openWhere((record) => isSeated(record, userId)).length >= TABLE_LIMITS.perPerson;
  }

  private showNextAgain(): void {
    const table = this.toShowAgain.shift();
    this.cancelShowAgain = table ? this.deps.clock.after(WAKE_SPACING, () => this.showNextAgain()) : null;
    if (table && table.revision === 0 && this.live.get(table.record.id) === table) table.refresh();
  }

  private sweepShelf(): void {
    this.cancelSweep?.();
    this.cancelSweep = this.deps.clock.after(HOUR, () => this.sweepShelf());
    const owned = (record: TableRecord): boolean => this.woken.some((owns) => owns(record.guildId));
    for (const table of this.shelvedWhere(this.deps.clock.now() - SHELF_LIFE, owned)) {
      this.live.set(table.record.id, table);
      table.stopUnattended('expired');
    }
  }
}

function notInLobby({ record }: Table): Refusal | null {
  if (record.status === 'lobby') return null;
  return record.status === 'playing' ? 'already-started' : 'game-over';
}
