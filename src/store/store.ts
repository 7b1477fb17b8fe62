import { existsSync, mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { Locales } from './clubs/locales.js';
import { Members } from './clubs/members.js';
import { StoredPreferences } from './clubs/preferences.js';
import { StoredSettings } from './clubs/settings.js';
import { Connection } from './database/connection.js';
import { copyTo } from './database/copy.js';
import {
  checkPages,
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
import { versionOf } from './database/migrations.js';
import type { Database } from './database/sqlite.js';
import { Erasures } from './erasures.js';
import { Games } from './games/games.js';
import { Placements } from './games/placements.js';
import type { StoreCore, StoredModules } from './stored-feature.js';
import { isCurrent, upgrade } from './upgrade.js';

/** All that the bot keeps, in one SQLite file. Every write is one transaction, and may throw SaveFailed. */
export interface Store extends StoreCore {
  readonly games: Games;
  readonly placements: Placements;
  readonly settings: StoredSettings;
  readonly preferences: StoredPreferences;
  readonly locales: Locales;
  readonly members: Members;
  readonly erasures: Erasures;
  /** Hears what `changed` is told. */
  onChanged: (guildId: string) => void;
  /** Works out again all that is derived from a club's games and lists. */
  rebuild(guildId: string): void;
  /** Writes a consistent copy, which appears whole or not at all and replaces any file of that name. */
  backup(file: string): void;
  /** Reads every page, however large the file. Throws HostError if it is corrupt. */
  check(): void;
  close(): void;
}

/** The store of the one process that may write. */
export interface LiveStore extends Store {
  readonly file: LiveFile;
}

/** Runs the upgrade of an older database, with whatever should come before and after. */
export type AroundUpgrade = (upgrade: () => void, db: Database) => void;

type Defer = (cleanUp: () => unknown) => void;

/** Opens a database for the one process that may write to it, creating or upgrading it. Throws HostError. */
export function openStore(path: string, modules: StoredModules, around?: AroundUpgrade): LiveStore {
  return assemble(resolve(path), modules, (file, defer) => {
    if (existsSync(file)) requireFile(file);
    mkdirSync(dirname(file), { recursive: true });
    const holder = lock(file);
    defer(() => holder.close());
    if (!existsSync(file)) requireOwnJournal(file);
    createPrivately(file);
    openChecked(file).close();
    const sql = openForWriting(file, modules, defer, around);
    const live = new LiveFile(realPath(file), sql, holder);
    defer(() => live.close());
    live.watch();
    return { sql, original: () => sql.db, more: { file: live } };
  });
}

/** Opens a database that a bot may be running on, and never changes or creates it. Throws HostError. */
export function openStoreForReading(path: string, modules: StoredModules): Store {
  return assemble(resolve(path), modules, (file, defer) => {
    requireFile(file);
    const original = openChecked(file);
    defer(() => original.close());
    if (isCurrent(original, modules))
      return { sql: new Connection(original), original: () => original, more: {} };

    // An older file is read through an upgraded copy.
    const folder = mkdtempSync(join(tmpdir(), 'snarkas-'));
    defer(() => rmSync(folder, { recursive: true, force: true }));
    const copy = join(folder, 'upgraded.db');
    copyTo(original, copy);
    const sql = openForWriting(copy, modules, defer);
    sql.db.pragma('query_only = ON');
    return { sql, original: () => original, more: {} };
  });
}

function assemble<More extends object>(
  file: string,
  modules: StoredModules,
  open: (file: string, defer: Defer) => { sql: Connection; original: () => Database; more: More },
): Store & More {
  const cleanUps: (() => unknown)[] = [];
  const close = (): void => {
    while (cleanUps.length > 0) cleanUps.pop()?.();
  };
  try {
    const { sql, original, more } = open(file, (cleanUp) => cleanUps.push(cleanUp));
    const core: StoreCore = { sql, modules, changed: (guildId) => store.onChanged(guildId) };
    const store: Store = {
      ...core,
      games: new Games(core),
      placements: new Placements(sql),
      settings: new StoredSettings(core),
      preferences: new StoredPreferences(core),
      locales: new Locales(sql),
      members: new Members(core),
      erasures: new Erasures(core),
      onChanged: () => undefined,
      rebuild: (guildId) => sql.write(() => store.games.rebuild(guildId)),
      backup: (target) => copyTo(original(), resolve(target)),
      check() {
        try {
          checkPages(original(), file);
        } catch (err) {
          throw explained(err, file);
        }
      },
      close,
    };
    return Object.assign(store, more);
  } catch (err) {
    close();
    throw explained(err, file);
  }
}

function openForWriting(
  file: string,
  modules: StoredModules,
  defer: Defer,
  around?: AroundUpgrade,
): Connection {
  const db = connectForWriting(file);
  defer(() => db.close());
  const sql = new Connection(db);
  const run = (): void => sql.write(() => upgrade(sql, modules));
  if (isCurrent(db, modules)) return sql;
  if (around && versionOf(db) > 0) around(run, db);
  else run();
  return sql;
}
