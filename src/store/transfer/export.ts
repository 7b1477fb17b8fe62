import type { TableRecord } from '../../tables/record.js';
import { ACT_COLUMNS } from '../moderation.js';
import type { Store } from '../store.js';
import { FORMAT, gameToItem, type Item, type ListName } from './format.js';

/** The servers that the database knows anything about. */
export function guildsIn({ sql }: Store): string[] {
  const query = [
    'games',
    'members',
    'settings',
    'preferences',
    'moderation',
    'seasons',
    'tournaments',
    'locales',
  ]
    .map((table) => `SELECT guild_id AS id FROM ${table}`)
    .join(' UNION ');
  return sql.rows<{ id: string }>(`${query} ORDER BY id`).map(({ id }) => id);
}

type Readers = { [Name in ListName]: (store: Store, guildId: string) => Iterable<Item<Name>> };

const READERS: Readers = {
  *games(store, guildId) {
    const query = 'SELECT id FROM games WHERE guild_id = ? ORDER BY created_at, id';
    for (const { id } of stream<{ id: string }>(store, query, guildId))
      yield gameToItem({
        record: store.games.find(id) as TableRecord,
        log: store.games.log(id),
        placement: store.placements.load(id)?.where ?? null,
      });
  },
  *gems(store, guildId) {
    const query = `SELECT game_id AS gameId, guild_id AS guildId, user_id AS userId, gems, reason, practice, at
      FROM gems WHERE guild_id = ? ORDER BY at, game_id, user_id, reason`;
    for (const row of stream<Item<'gems'>>(store, query, guildId))
      yield { ...row, practice: Boolean(row.practice) };
  },
  members(store, guildId) {
    const query = 'SELECT guild_id AS guildId, user_id AS userId, name FROM members WHERE guild_id = ?';
    return stream(store, `${query} ORDER BY user_id`, guildId);
  },
  *settings(store, guildId) {
    if (!store.sql.row('SELECT 1 FROM settings WHERE guild_id = ?', guildId)) return;
    const settings = store.settings.get(guildId);
    yield { guildId, ...settings } as Item<'settings'>;
  },
  *preferences(store, guildId) {
    const query = 'SELECT user_id AS userId FROM preferences WHERE guild_id = ? ORDER BY user_id';
    for (const { userId } of stream<{ userId: string }>(store, query, guildId))
      yield { guildId, userId, ...store.preferences.chosen(guildId, userId) };
  },
  *moderation(store, guildId) {
    const query = `SELECT ${ACT_COLUMNS} FROM moderation WHERE guild_id = ? ORDER BY CAST(id AS INTEGER)`;
    for (const row of stream<Item<'moderation'>>(store, query, guildId))
      yield { ...row, undone: Boolean(row.undone) };
  },
  seasons(store, guildId) {
    const query =
      'SELECT guild_id AS guildId, number, started_at AS startedAt FROM seasons WHERE guild_id = ?';
    return stream(store, `${query} ORDER BY number`, guildId);
  },
  *tournaments(store, guildId) {
    const query = 'SELECT state FROM tournaments WHERE guild_id = ? ORDER BY CAST(id AS INTEGER)';
    for (const { state } of stream<{ state: string }>(store, query, guildId))
      yield JSON.parse(state) as Item<'tournaments'>;
  },
  announcements(store, guildId) {
    const query = 'SELECT guild_id AS guildId, topic, edition FROM announcements WHERE guild_id = ?';
    return stream(store, `${query} ORDER BY topic`, guildId);
  },
  holdings: (store, guildId) => store.honours.holdings(guildId).map((it) => ({ guildId, ...it })),
};

function stream<Row>({ sql }: Store, query: string, guildId: string): Iterable<Row> {
  return sql.db.prepare(query).iterate(guildId) as Iterable<Row>;
}

/** The items that name a person. Those go to them, so a game in progress comes without its cards. */
function* theirs(items: Iterable<object>, userId: string): Generator<object> {
  // A tournament lists its entrants as objects.
  const isThem = (value: { userId?: string } | string | null): boolean =>
    (typeof value === 'object' ? value?.userId : value) === userId;
  for (const item of items)
    if ([item, ('guests' in item && item.guests) || {}].flatMap(Object.values).flat().some(isThem))
      yield 'log' in item && 'ending' in item && !item.ending ? { ...item, state: null, log: [] } : item;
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
  store: Store,
  onlyGuilds?: readonly string[],
  onlyUser?: string,
): Generator<string> {
  store.sql.db.exec('BEGIN');
  try {
    const guilds = guildsIn(store).filter((id) => onlyGuilds?.includes(id) ?? true);
    yield `{"format":${FORMAT}`;
    for (const [name, read] of Object.entries(READERS)) {
      yield `,\n"${name}":[`;
      let separator = '\n';
      for (const guildId of guilds)
        for (const item of onlyUser ? theirs(read(store, guildId), onlyUser) : read(store, guildId)) {
          yield separator + asciiJson(item);
          separator = ',\n';
        }
      yield ']';
    }
    yield '}\n';
  } finally {
    if (store.sql.db.inTransaction) store.sql.db.exec('COMMIT');
  }
}
