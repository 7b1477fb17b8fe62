import { isOpen, isPerson, type TableRecord } from '../record.js';
import type { ChannelOrClub, Sleeper, TableStore } from '../table-store.js';
import type { Table } from '../table.js';

type Key = ChannelOrClub | { readonly userId: string };

/** Finds tables. Those with timers or something left to show are live, in memory; others are loaded when asked for. */
export class Registry {
  /** Each tells the clubs of one shard that this process has picked up. */
  readonly shards: ((guildId: string) => boolean)[] = [];
  private readonly byId = new Map<string, { table: Table; readonly keys: Set<string> }>();
  /** The live tables' ids by club, channel and person, so that a press never looks through all of them. */
  private readonly byKey = new Map<string, Set<string>>();

  constructor(
    private readonly store: TableStore,
    readonly build: (record: TableRecord) => Table,
  ) {}

  get size(): number {
    return this.byId.size;
  }

  live(id: string): Table | undefined {
    return this.byId.get(id)?.table;
  }

  /** For a person, these include the tables that they have left. */
  liveAt(key: Key): Table[] {
    return [...(this.byKey.get(textOf(key)) ?? [])].flatMap((id) => this.live(id) ?? []);
  }

  find(id: string): Table | null {
    const live = this.live(id);
    if (live) return live;
    const record = this.store.find(id);
    return record && !record.private ? this.build(record) : null;
  }

  /** The open tables there that are live, and those of these stored games. */
  openIn(place: ChannelOrClub, stored: readonly TableRecord[]): Table[] {
    const others = new Map(stored.filter(({ id }) => !this.byId.has(id)).map((it) => [it.id, it]));
    return [
      ...this.liveAt(place).filter(({ record }) => isOpen(record)),
      ...[...others.values()].map(this.build),
    ];
  }

  /** A channel's live tables, all of this user's there, and a few of the others. */
  inChannel(channelId: string, userId: string): Table[] {
    const { store } = this;
    return this.openIn({ channelId }, [
      ...store.waits.someIn(channelId, userId),
      ...store.shelvedIn(channelId, userId),
    ]);
  }

  /** False for a table that is live, or another process's. */
  mayWake({ id, guildId }: Sleeper): boolean {
    return !this.byId.has(id) && this.shards.some((owns) => owns(guildId));
  }

  /** Makes a table live, or notes who has sat down at one that is. */
  keep(table: Table): void {
    const { id, guildId, channelId, seats } = table.record;
    const keys = this.byId.get(id)?.keys ?? new Set();
    this.byId.set(id, { table, keys });
    for (const key of [{ guildId }, { channelId }, ...seats.filter(isPerson)].map(textOf)) {
      keys.add(key);
      this.byKey.set(key, (this.byKey.get(key) ?? new Set<string>()).add(id));
    }
  }

  forget(id: string): void {
    for (const key of this.byId.get(id)?.keys ?? []) {
      const ids = this.byKey.get(key);
      if (ids?.delete(id) && ids.size === 0) this.byKey.delete(key);
    }
    this.byId.delete(id);
  }

  close(): void {
    for (const { table } of this.byId.values()) table.close();
  }
}

/** An old server's first channel has the server's own id. */
function textOf(key: Key): string {
  if ('userId' in key) return `@${key.userId}`;
  return 'channelId' in key ? `#${key.channelId}` : key.guildId;
}
