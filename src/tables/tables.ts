import { DAY, HOUR, type Cancel } from '../clock.js';
import type { Level } from '../opponents/level.js';
import * as lobby from './lobby.js';
import type { Stage, TableDeps } from './ports.js';
import {
  isOpen,
  isSeated,
  type Person,
  type Seat,
  type SnapRecord,
  type SnarkasRecord,
  type TableRecord,
} from './record.js';
import type { Refusal, Verdict } from './refusal.js';
import { SnapTable } from './snap-table.js';
import { SnarkasTable } from './snarkas-table.js';
import type { Table } from './table.js';

/** Open tables at once, not counting games that are put away. */
export const TABLE_LIMITS = { perPerson: 10, perServer: 250 } as const;
const SHELF_LIFE = 7 * DAY;
/** After a restart tables are shown again one at a time, well under Discord's 50 requests a second. */
const WAKE_SPACING = 50;

export type GameChoice = Pick<SnarkasRecord, 'kind' | 'options'> | Pick<SnapRecord, 'kind' | 'options'>;

export interface NewTable {
  readonly id: string;
  readonly guildId: string;
  readonly channelId: string;
  readonly game: GameChoice;
  readonly host: Person;
  readonly computers: readonly Level[];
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

  constructor(deps: TableDeps) {
    const stage: Stage = {
      show: (table, request) => {
        this.live.set(table.record.id, table);
        deps.stage.show(table, request);
      },
      reachableSince: (table, time) => deps.stage.reachableSince(table, time),
      failedSince: (table, time) => deps.stage.failedSince(table, time),
    };
    this.deps = { ...deps, stage };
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

  /** The table that keeps this person from opening one of that kind here: their own, or the channel's Snap. */
  inTheWay(channelId: string, userId: string, kind: GameChoice['kind']): Table | null {
    const tables = this.inChannel(channelId);
    const own = tables.find((table) => isSeated(table.record, userId));
    return own ?? tables.find((table) => kind === 'snap' && table.record.kind === 'snap') ?? null;
  }

  mayOpen(guildId: string, userId: string): Verdict {
    if (this.sitsAtTooMany(userId)) return 'too-many-for-person';
    const inServer = this.openWhere((record) => record.guildId === guildId);
    return inServer.length >= TABLE_LIMITS.perServer ? 'too-many-for-server' : null;
  }

  /** Check `inTheWay` and `mayOpen` first. */
  open({ id, guildId, channelId, game, host, computers, started }: NewTable): Table {
    const seats: Seat[] = [{ ...host, presence: 'here' }, ...computers.map((level) => ({ level }))];
    const table = this.build({
      id,
      guildId,
      channelId,
      ...game,
      status: 'lobby',
      hostId: host.userId,
      seats,
      state: null,
      winners: [],
      createdAt: this.deps.clock.now(),
      shelvedAt: null,
      ending: null,
    });
    table.open(started);
    return table;
  }

  join(table: Table, person: Person): Verdict {
    return this.changeLobby(
      table,
      (record) => this.maySit(record, person.userId) ?? lobby.join(record, person),
    );
  }

  /** Takes a seat back in a running game of Snarkas. */
  takeSeat(table: SnarkasTable, userId: string): Verdict {
    const { record } = table;
    const hasLeft = record.seats.some(
      (it) => 'userId' in it && it.userId === userId && it.presence === 'left',
    );
    return (hasLeft && isOpen(record) ? this.maySit(record, userId) : null) ?? table.takeSeat(userId);
  }

  leave(table: Table, userId: string): Verdict {
    if (table.record.status === 'playing') return table.leave(userId);
    return this.changeLobby(table, (record) => lobby.leave(record, userId));
  }

  start(table: Table, userId: string): Verdict {
    const refusal = notInLobby(table) ?? lobby.mayStart(table.record, userId, this.deps.clock.now());
    if (!refusal) table.start();
    return refusal;
  }

  changeLobby(table: Table, change: (record: TableRecord) => lobby.Seating | Refusal): Verdict {
    const seating = notInLobby(table) ?? change(table.record);
    if (typeof seating === 'string') return seating;
    table.reseat(seating);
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
    return record.kind === 'snarkas' ? new SnarkasTable(record, this.deps) : new SnapTable(record, this.deps);
  }

  private openWhere(matches: (record: TableRecord) => boolean): Table[] {
    return [...this.live.values()].filter(({ record }) => isOpen(record) && matches(record));
  }

  private shelvedWhere(before: number, matches: (record: TableRecord) => boolean): Table[] {
    const records = this.deps.store.shelvedBefore(Math.min(before, Number.MAX_SAFE_INTEGER));
    return records.filter((it) => !this.live.has(it.id) && matches(it)).map((it) => this.build(it));
  }

  private maySit(record: TableRecord, userId: string): Verdict {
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

function notInLobby({ record }: Table): Verdict {
  if (record.status === 'lobby') return null;
  return record.status === 'playing' ? 'already-started' : 'game-over';
}
