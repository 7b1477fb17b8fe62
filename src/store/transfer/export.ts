import { listsOf } from '../lists/all.js';
import type { StoreCore } from '../stored-feature.js';

export const FORMAT = 1;

/** The clubs that the database knows anything about. */
export function guildsIn({ sql, modules }: StoreCore): string[] {
  const tables = ['locales', ...listsOf(modules).map(({ name }) => name)];
  const query = tables.map((table) => `SELECT DISTINCT guild_id AS id FROM ${table}`).join(' UNION ');
  return sql.column(`${query} ORDER BY id`);
}

/** PowerShell's `>` would mangle anything but ASCII. */
function asciiJson(value: unknown): string {
  return JSON.stringify(value).replace(
    /[^ -~]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

/** The export's text, an item a line, all from the moment of the first piece even if a bot goes on writing. */
export function* exportText(
  store: StoreCore,
  onlyGuilds?: readonly string[],
  onlyUser?: string,
): Generator<string> {
  store.sql.db.exec('BEGIN');
  try {
    const guilds = guildsIn(store).filter((id) => onlyGuilds?.includes(id) ?? true);
    yield `{"format":${FORMAT}`;
    for (const list of listsOf(store.modules)) {
      yield `,\n"${list.name}":[`;
      let separator = '\n';
      for (const guildId of guilds)
        for (const item of list.items(store, guildId)) {
          if (onlyUser && !list.peopleIn(item).includes(onlyUser)) continue;
          yield separator + asciiJson((onlyUser && list.copyForPerson?.(item)) || item);
          separator = ',\n';
        }
      yield ']';
    }
    yield '}\n';
  } finally {
    if (store.sql.db.inTransaction) store.sql.db.exec('COMMIT');
  }
}
