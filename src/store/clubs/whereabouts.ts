// Which clubs know a person. No index spans the clubs, so these are long jobs that only read.
import { listsOf } from '../lists/all.js';
import type { Search, StoreCore } from '../stored-feature.js';

/** Whether any list has something of a club, the incidental ones aside. */
export function hasItems(store: StoreCore, guildId: string): boolean {
  return firstClubFrom(store, guildId, []) === guildId;
}

/** The first club from this id on that has items, or rows in the other tables. */
function firstClubFrom({ sql, modules }: StoreCore, id: string, others = ['locales']): string | null {
  const tables = [...others, ...listsOf(modules).flatMap((it) => (it.incidental ? [] : it.name))];
  const firsts = tables.map((table) => `SELECT min(guild_id) AS id FROM ${table} WHERE guild_id >= @id`);
  return sql.column<string | null>(`SELECT min(id) FROM (${firsts.join(' UNION ALL ')})`, { id })[0] ?? null;
}

/** The tables that say whose each row is. */
export function personalTables({ sql }: StoreCore): string[] {
  return sql.tablesWith('guild_id', 'user_id').filter((it) => it !== 'erasures');
}

/** Whether a club has anything of a person to erase. */
export function* knows(
  store: StoreCore,
  guildId: string,
  userId: string,
  tables = personalTables(store),
): Search {
  for (const table of tables)
    if (store.sql.row(`SELECT 1 FROM ${table} WHERE guild_id = ? AND user_id = ?`, guildId, userId))
      return true;
  for (const list of listsOf(store.modules)) if (yield* list.names(store, guildId, userId)) return true;
  return false;
}

/** Yields each club that knows them, and nothing wherever it may be paused. */
export function* clubsKnowing(store: StoreCore, userId: string): Generator<string | undefined> {
  const tables = personalTables(store);
  // A space comes before every character of an id.
  for (let id = firstClubFrom(store, ''); id !== null; id = firstClubFrom(store, `${id} `))
    yield (yield* knows(store, id, userId, tables)) ? id : undefined;
}
