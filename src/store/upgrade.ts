import type { Connection } from './database/connection.js';
import { migrate, SCHEMA_VERSION, versionOf } from './database/migrations.js';
import type { Database } from './database/sqlite.js';
import { packLog } from './games/game-rows.js';
import { Games } from './games/games.js';
import { listsOf } from './lists/all.js';
import type { StoredModules } from './stored-feature.js';

export function isCurrent(db: Database, modules: StoredModules): boolean {
  const table = db.prepare('SELECT 1 FROM sqlite_schema WHERE name = ?');
  return versionOf(db) === SCHEMA_VERSION && listsOf(modules).every(({ name }) => table.get(name));
}

/** The caller holds a transaction. */
export function upgrade(sql: Connection, modules: StoredModules): void {
  migrate(sql.db);
  for (const { createTable } of listsOf(modules)) if (createTable) sql.db.exec(createTable);
  const games = new Games({ sql, modules, changed: () => undefined });
  for (const { id } of sql.rows<{ id: string }>('SELECT DISTINCT guild_id AS id FROM games'))
    games.rebuild(id);
  const unpacked =
    'SELECT id FROM games WHERE ended_at IS NOT NULL AND id IN (SELECT game_id FROM log WHERE seq = 0)';
  for (const { id } of sql.rows<{ id: string }>(unpacked)) packLog(sql, id);
}
