import type { Table } from './table.js';
import type { ChannelOrClub } from './table-store.js';

/** The tables in memory, by id and by place, so that a press never looks through all of them. */
export class LiveTables {
  private readonly byId = new Map<string, Table>();
  /** The ids of the tables in each server and in each channel. */
  private readonly byPlace = new Map<string, Set<string>>();

  get size(): number {
    return this.byId.size;
  }

  has(id: string): boolean {
    return this.byId.has(id);
  }

  get(id: string): Table | undefined {
    return this.byId.get(id);
  }

  all(): Table[] {
    return [...this.byId.values()];
  }

  in(place: ChannelOrClub): Table[] {
    return [...(this.byPlace.get(keyOf(place)) ?? [])].flatMap((id) => this.byId.get(id) ?? []);
  }

  add(table: Table): void {
    const { id } = table.record;
    if (!this.byId.has(id))
      for (const key of keysOf(table))
        this.byPlace.set(key, (this.byPlace.get(key) ?? new Set<string>()).add(id));
    this.byId.set(id, table);
  }

  remove(table: Table): void {
    const { id } = table.record;
    this.byId.delete(id);
    for (const key of keysOf(table)) {
      const ids = this.byPlace.get(key);
      if (ids?.delete(id) && ids.size === 0) this.byPlace.delete(key);
    }
  }
}

/** An old server's first channel has the server's own id. */
function keyOf(place: ChannelOrClub): string {
  return 'channelId' in place ? `#${place.channelId}` : place.guildId;
}

function keysOf({ record: { guildId, channelId } }: Table): string[] {
  return [keyOf({ guildId }), keyOf({ channelId })];
}
