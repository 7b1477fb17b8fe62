// The names in a record, which follow those that its people have on Discord.
import { isPerson, listedIn, type Person, type PublicRecord, type TableRecord, type Seat } from './record.js';
import type { TableStore } from './table-store.js';

/** Null for somebody whose name isn't known. */
type NameOf = (userId: string) => string | null;

export function nameIn(record: PublicRecord, userId: string): string | null {
  const seat = record.seats.filter(isPerson).find((it) => it.userId === userId);
  return seat?.name ?? record.outsiderNames?.[listedIn(record).indexOf(userId)] ?? null;
}

export interface Naming {
  readonly store: Pick<TableStore, 'withoutErased'>;
  /** What a member is called now, if that is known. Only a running bot has it. */
  nameOf?(guildId: string, userId: string): string | null;
}

/** A stored record with the names that its people have now, and without anybody who is being erased. */
export function asShown(record: TableRecord, { store, nameOf }: Naming): TableRecord {
  return renamed(store.withoutErased(record), (userId) => nameOf?.(record.guildId, userId) ?? null);
}

/** The same record, if no name changes. */
export function renamed<Named extends PublicRecord>(record: Named, nameOf: NameOf): Named {
  const newName = (userId: string): string | null => nameOf(userId) ?? nameIn(record, userId);
  const follow = <Each extends Seat | Person>(each: Each): Each => {
    const name = 'userId' in each && nameOf(each.userId);
    return name && 'name' in each && name !== each.name ? { ...each, name } : each;
  };
  const seats = record.seats.map(follow);
  const queue = record.queue?.map(follow);
  const isSame =
    seats.every((seat, index) => seat === record.seats[index]) &&
    (queue ?? []).every((person, index) => person === record.queue?.[index]);
  return withOutsiderNames(isSame ? record : { ...record, seats, ...(queue && { queue }) }, newName);
}

/** Keeps the name of somebody without a seat for as long as the record has their id, and no longer. */
export function withOutsiderNames<Named extends PublicRecord>(record: Named, nameOf: NameOf): Named {
  const names = listedIn(record).map(nameOf);
  const outsiderNames = names.some((name) => name !== null) ? names : undefined;
  return JSON.stringify(outsiderNames) === JSON.stringify(record.outsiderNames)
    ? record
    : { ...record, outsiderNames };
}
