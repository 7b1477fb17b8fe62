import { ANONYMOUS_NAME, anonymousId } from '../../tables/anonymous.js';
import { listsOf } from '../lists/all.js';
import { ANY_CLUB, NO_CLUB } from '../lists/erased.js';
import { settledCopy } from '../store.js';
import type { ListItem, StoreCore, StoredList } from '../stored-feature.js';

export const FORMAT = 1;

/** The clubs that the database knows anything about. */
export function guildsIn({ sql, modules }: StoreCore): string[] {
  const tables = ['locales', ...listsOf(modules).map(({ name }) => name)];
  const query = tables.map((table) => `SELECT DISTINCT guild_id AS id FROM ${table}`).join(' UNION ');
  return sql.column(`${query} ORDER BY id`).filter((id) => id !== NO_CLUB && id !== ANY_CLUB);
}

/** PowerShell's `>` would mangle anything but ASCII. */
function ascii(json: string): string {
  return json.replace(
    /[^ -~]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

/** An item as JSON for one person, in which the others are only numbered. */
function copyForPerson(store: StoreCore, list: StoredList, item: ListItem, userId: string): string {
  const others: unknown[] = [...new Set(list.peopleIn(item))].filter((id) => id !== userId);
  return JSON.stringify(
    list.copyForPerson?.(store, item, userId) ?? item,
    function (this: { userId?: string }, key, value: unknown) {
      if (key === 'name' && others.includes(this.userId)) return ANONYMOUS_NAME;
      return others.includes(value) ? anonymousId(String(others.indexOf(value) + 1)) : value;
    },
  );
}

/** The export's text, an item a line, all from the moment of the first piece even if a bot goes on writing. */
export function* exportText(
  live: StoreCore,
  onlyGuilds?: readonly string[],
  onlyUser?: string,
): Generator<string> {
  let store = live;
  live.sql.db.exec('BEGIN');
  try {
    if (live.sql.row('SELECT 1 FROM erasures')) {
      store = settledCopy(live.sql.db, live.modules);
      live.sql.db.exec('COMMIT');
    }
    const guilds = [...guildsIn(store), ANY_CLUB].filter((id) => onlyGuilds?.includes(id) ?? true);
    yield `{"format":${FORMAT}`;
    if (onlyUser) yield ',"personal":true';
    for (const list of listsOf(store.modules)) {
      yield `,\n"${list.name}":[`;
      let separator = '\n';
      for (const guildId of guilds)
        for (const item of list.items(store, guildId, onlyUser)) {
          if (onlyUser && !list.peopleIn(item).includes(onlyUser)) continue;
          yield (
            separator + ascii(onlyUser ? copyForPerson(store, list, item, onlyUser) : JSON.stringify(item))
          );
          separator = ',\n';
        }
      yield ']';
    }
    yield '}\n';
  } finally {
    if (store !== live) store.sql.db.close();
    else if (live.sql.db.inTransaction) live.sql.db.exec('COMMIT');
  }
}
