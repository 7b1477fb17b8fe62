import { existsSync, mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { Locales } from './clubs/locales.js';
import { Members } from './clubs/members.js';
import { StoredPreferences } from './clubs/preferences.js';
import { StoredSettings } from './clubs/settings.js';
import { Threads } from './clubs/threads.js';
import { Connection } from './database/connection.js';
import { copyTo } from './database/copy.js';
import {
  connectForWriting,
  createPrivately,
  explained,
  lock,
  openChecked,
  realPath,
  requireFile,
  requireOwnJournal,
} from './database/file.js';
import { LiveFile } from './database/live-file.js';
import { migrate, SCHEMA_VERSION, versionOf } from './database/migrations.js';
import type { Database } from './database/sqlite.js';
import { Erasures } from './erasures.js';
import { packLog } from './games/game-rows.js';
import { Games } from './games/games.js';
import { Placements } from './games/placements.js';
import { listsOf } from './lists/all.js';
import type { StoreCore, StoredModules } from './stored-feature.js';

/** All that the bot keeps, in one SQLite file. Every write is one transaction, and may throw SaveFailed. */
export class Store implements StoreCore {
  readonly games: Games;
  readonly placements: Placements;
  readonly locales: Locales;
  readonly threads: Threads;
  readonly settings = new StoredSettings(this);
  readonly preferences = new StoredPreferences(this);
  readonly members = new Members(this);
  readonly erasures: Erasures;
  /** A running bot replaces it. */
  changed: StoreCore['changed'] = () => undefined;
  close = (): void => void this.sql.db.close();

  constructor(
    readonly sql: Connection,
    readonly modules: StoredModules,
  ) {
    this.games = new Games(this);
    this.placements = new Placements(sql);
    this.locales = new Locales(this);
    this.threads = new Threads(sql);
    this.erasures = new Erasures(this);
  }

  /** Works out again all that is derived from a club's games and lists. */
  rebuild(guildId: string): void {
    this.sql.write(() => this.games.rebuild(guildId));
  }

  /** Writes a consistent copy, which appears whole or not at all and replaces any file of that name. */
  backup(file: string): void {
    copyTo(this.sql.db, resolve(file));
  }
}

/** The store of the one process that may write. */
export type LiveStore = Store & { readonly file: LiveFile };

/**
 * Opens a database for the one process that may write to it, creating or upgrading it. `around` runs the upgrade of
 * an older one, with whatever should come before and after. Throws HostError.
 */
export function openStore(
  path: string,
  modules: StoredModules,
  around?: (upgrade: () => void, db: Database) => void,
): LiveStore {
  const file = resolve(path);
  let holder: Database | undefined, db: Database | undefined, live: LiveFile | undefined;
  try {
    if (existsSync(file)) requireFile(file);
    mkdirSync(dirname(file), { recursive: true });
    holder = lock(file);
    if (!existsSync(file)) requireOwnJournal(file);
    createPrivately(file);
    openChecked(file).close();
    db = connectForWriting(file);
    const store = new Store(new Connection(db), modules);
    if (around && versionOf(db) > 0 && !isCurrent(db, modules)) around(() => upgrade(store), db);
    else upgrade(store);
    live = new LiveFile(realPath(file), store.sql, holder);
    live.watch();
    return Object.assign(store, { file: live, close: live.close.bind(live) });
  } catch (err) {
    for (const opened of [live, db, holder]) opened?.close();
    throw explained(err, file);
  }
}

/** Opens a database that a bot may be running on, and never changes or creates it. Throws HostError. */
export function openStoreForReading(path: string, modules: StoredModules): Store {
  const file = resolve(path);
  let db: Database | undefined, folder: string | undefined;
  const close = (): void => {
    db?.close();
    if (folder) rmSync(folder, { recursive: true, force: true });
  };
  try {
    db = openChecked(file);
    if (isCurrent(db, modules)) return new Store(new Connection(db), modules);
    // An older file is read through an upgraded copy.
    folder = mkdtempSync(join(tmpdir(), 'snarkas-'));
    copyTo(db, join(folder, 'upgraded.db'));
    db.close();
    db = connectForWriting(join(folder, 'upgraded.db'));
    const store = new Store(new Connection(db), modules);
    upgrade(store);
    db.pragma('query_only = ON');
    return Object.assign(store, { close });
  } catch (err) {
    close();
    throw explained(err, file);
  }
}

function isCurrent(db: Database, modules: StoredModules): boolean {
  const table = db.prepare('SELECT 1 FROM sqlite_schema WHERE name = ?');
  return versionOf(db) === SCHEMA_VERSION && listsOf(modules).every(({ name }) => table.get(name));
}

function upgrade({ sql, modules, games }: Store): void {
  if (isCurrent(sql.db, modules)) return;
  sql.write(() => {
    migrate(sql.db);
    for (const { createTable } of listsOf(modules)) if (createTable) sql.db.exec(createTable);
    for (const id of sql.column('SELECT DISTINCT guild_id FROM games')) games.rebuild(id);
    const unpacked =
      'SELECT id FROM games WHERE ended_at IS NOT NULL AND id IN (SELECT game_id FROM log WHERE seq = 0)';
    for (const id of sql.column(unpacked)) packLog(sql, id);
  });
}
