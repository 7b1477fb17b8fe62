import { existsSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { beginStep, counted } from '../lib/progress.js';
import { SaveFailed } from '../tables/table-store.js';
import { Locales } from './clubs/locales.js';
import { Members } from './clubs/members.js';
import { StoredPreferences } from './clubs/preferences.js';
import { StoredSettings } from './clubs/settings.js';
import { Threads } from './clubs/threads.js';
import { Connection } from './database/connection.js';
import { copyAnywhere, namelessCopy } from './database/copy.js';
import {
  connectForWriting,
  explained,
  lock,
  openChecked,
  requireFile,
  requireOwnJournal,
} from './database/file.js';
import { LiveFile } from './database/live-file.js';
import { migrate, SCHEMA_VERSION, versionOf } from './database/migrations.js';
import { createFolder, createPrivately, realPath } from './database/paths.js';
import { connect, type Database } from './database/sqlite.js';
import { StoredDeferrals } from './deferrals.js';
import { Erasures } from './erasures.js';
import { StoredFollowUps } from './follow-ups.js';
import { packLog } from './games/game-rows.js';
import { Games } from './games/games.js';
import { Placements } from './games/placements.js';
import { listsOf } from './lists/all.js';
import { noteErased } from './lists/erased.js';
import { StoredLogins } from './logins.js';
import { StoredOutages } from './outages.js';
import type { StoreCore, StoredModules } from './stored-feature.js';

/** All that the bot keeps, in one SQLite file. Every write is one transaction, and may throw SaveFailed. */
export class Store implements StoreCore {
  readonly games: Games;
  readonly placements: Placements;
  readonly locales: Locales;
  readonly threads: Threads;
  readonly outages: StoredOutages;
  readonly logins: StoredLogins;
  readonly deferrals: StoredDeferrals;
  readonly followUps: StoredFollowUps;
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
    this.outages = new StoredOutages(sql);
    this.logins = new StoredLogins(sql);
    this.deferrals = new StoredDeferrals(sql);
    this.followUps = new StoredFollowUps(sql);
    this.erasures = new Erasures(this);
  }

  /** Works out again all that is derived from a club's games and lists. */
  rebuild(guildId: string): void {
    this.sql.write(() => this.games.rebuild(guildId));
  }

  /** Writes a consistent copy, which appears whole or not at all and replaces any file of that name. */
  backup(file: string): void {
    backUpTo(this.sql.db, file, this.modules);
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
  around?: (upgrade: () => void, store: Store) => void,
): LiveStore {
  const file = resolve(path);
  let holder: Database | undefined, db: Database | undefined;
  try {
    if (existsSync(file)) requireFile(file);
    createFolder(dirname(file), file);
    holder = lock(file);
    if (!existsSync(file)) requireOwnJournal(file);
    createPrivately(file);
    // A stop while the file was being turned to WAL mode leaves a journal, which only a writer can take back.
    if (existsSync(`${realPath(file)}-journal`)) connect(file).exec('PRAGMA user_version').close();
    openChecked(file).close();
    db = connectForWriting(file);
    const store = new Store(new Connection(db), modules);
    if (around && versionOf(db) > 0 && !isCurrent(db, modules)) around(() => upgrade(store), store);
    else upgrade(store);
    const live = new LiveFile(realPath(file), store.sql, holder);
    return Object.assign(store, { file: live, close: live.close.bind(live) });
  } catch (err) {
    for (const opened of [db, holder]) opened?.close();
    throw explained(err, file);
  }
}

/** Opens a database that a bot may be running on, and never changes or creates it. Throws HostError. */
export function openStoreForReading(path: string, modules: StoredModules): Store {
  const file = resolve(path);
  let db: Database | undefined;
  try {
    db = openChecked(file);
    if (isCurrent(db, modules)) return new Store(new Connection(db), modules);
    const copy = settledCopy(db, modules);
    db.close();
    return copy;
  } catch (err) {
    db?.close();
    throw explained(err, file);
  }
}

/** A temporary copy to read, which is upgraded, and in which no erasure is under way. */
export function settledCopy(db: Database, modules: StoredModules): Store {
  beginStep('Copying the database');
  const store = new Store(new Connection(namelessCopy(db)), modules);
  try {
    upgrade(store);
    store.erasures.finishAtOnce();
    store.sql.db.pragma('query_only = ON');
    return store;
  } catch (err) {
    store.close();
    throw err;
  }
}

/** Writes a copy, in which no erasure is under way unless the database is of an older version. */
export function backUpTo(db: Database, file: string, modules: StoredModules): void {
  copyAnywhere(db, resolve(file), (copy) =>
    amendCopy(copy, modules, (store) => isCurrent(store.sql.db, modules) && store.erasures.finishAtOnce()),
  );
}

/** Works on a copy that is nobody's database yet, and leaves it without side files. */
export function amendCopy(path: string, modules: StoredModules, amend: (store: Store) => unknown): void {
  const db = connect(path);
  try {
    db.pragma('secure_delete = ON');
    const store = new Store(new Connection(db), modules);
    amend(store);
    if (isCurrent(db, modules) && !store.erasures.wipeAtOnce())
      throw new SaveFailed(`Could not write to ${path}`);
  } finally {
    db.close();
  }
}

export function isCurrent(db: Database, modules: StoredModules): boolean {
  const table = db.prepare('SELECT 1 FROM sqlite_schema WHERE name = ?');
  return versionOf(db) === SCHEMA_VERSION && listsOf(modules).every(({ name }) => table.get(name));
}

export function upgrade(store: Store): void {
  const { sql, modules, games, erasures } = store;
  if (isCurrent(sql.db, modules)) return;
  sql.write(() => {
    beginStep('Upgrading the tables');
    migrate(sql.db);
    for (const { createTable } of listsOf(modules)) if (createTable) sql.db.exec(createTable);
    for (const { guildId, userId } of erasures.unfinished()) noteErased(store, guildId, userId, Date.now());
    beginStep('Working out the figures');
    for (const id of counted('server', sql.column('SELECT DISTINCT guild_id FROM games'))) games.rebuild(id);
    beginStep('Packing the finished games');
    const unpacked =
      'SELECT id FROM games WHERE ended_at IS NOT NULL AND id IN (SELECT game_id FROM log WHERE seq = 0)';
    for (const id of counted('game', sql.column(unpacked))) packLog(sql, id);
  });
}
