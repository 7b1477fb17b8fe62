import { existsSync, mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import type { Game } from '../tables/game.js';
import { Connection } from './database/connection.js';
import { copyTo } from './database/copy.js';
import { DailyDeals } from './daily-deals.js';
import { Erasures } from './erasures.js';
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
import { packLog } from './games/game-rows.js';
import { Games } from './games/games.js';
import { StoredHonours } from './honours.js';
import { LiveFile } from './database/live-file.js';
import { Locales } from './clubs/locales.js';
import { Members } from './clubs/members.js';
import { migrate, SCHEMA_VERSION, versionOf } from './database/migrations.js';
import { Moderation } from './moderation.js';
import { Placements } from './games/placements.js';
import { Scorer } from './scorer.js';
import { Seasons } from './seasons.js';
import type { Database } from './database/sqlite.js';
import { Standings } from './standings.js';
import { StoredPreferences } from './clubs/stored-preferences.js';
import { StoredSettings } from './clubs/stored-settings.js';
import { StoredTournaments } from './tournaments.js';

/** All that the bot keeps, in one SQLite file. Every write is one transaction, and may throw SaveFailed. */
export interface Store {
  /** The games that it was opened for. */
  readonly kinds: readonly Game[];
  readonly games: Games;
  readonly placements: Placements;
  readonly settings: StoredSettings;
  readonly preferences: StoredPreferences;
  readonly seasons: Seasons;
  readonly locales: Locales;
  readonly members: Members;
  readonly erasures: Erasures;
  readonly moderation: Moderation;
  readonly standings: Standings;
  readonly tournaments: StoredTournaments;
  readonly honours: StoredHonours;
  readonly daily: DailyDeals;
  /** The tables themselves, for export and import. */
  readonly sql: Connection;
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
export function openStore(path: string, kinds: readonly Game[], around?: AroundUpgrade): LiveStore {
  return assemble(resolve(path), kinds, (file, defer) => {
    if (existsSync(file)) requireFile(file);
    mkdirSync(dirname(file), { recursive: true });
    const holder = lock(file);
    defer(() => holder.close());
    if (!existsSync(file)) requireOwnJournal(file);
    createPrivately(file);
    openChecked(file).close();
    const sql = openForWriting(file, kinds, defer, around);
    const live = new LiveFile(realPath(file), sql, holder);
    defer(() => live.close());
    live.watch();
    return { sql, original: () => sql.db, more: { file: live } };
  });
}

/** Opens a database that a bot may be running on, and never changes or creates it. Throws HostError. */
export function openStoreForReading(path: string, kinds: readonly Game[]): Store {
  return assemble(resolve(path), kinds, (file, defer) => {
    requireFile(file);
    const original = openChecked(file);
    defer(() => original.close());
    if (versionOf(original) === SCHEMA_VERSION)
      return { sql: new Connection(original), original: () => original, more: {} };

    // An older file is read through an upgraded copy.
    const folder = mkdtempSync(join(tmpdir(), 'snarkas-'));
    defer(() => rmSync(folder, { recursive: true, force: true }));
    const copy = join(folder, 'upgraded.db');
    copyTo(original, copy);
    const sql = openForWriting(copy, kinds, defer);
    sql.db.pragma('query_only = ON');
    return { sql, original: () => original, more: {} };
  });
}

function assemble<More>(
  file: string,
  kinds: readonly Game[],
  open: (file: string, defer: Defer) => { sql: Connection; original: () => Database; more: More },
): Store & More {
  const cleanUps: (() => unknown)[] = [];
  const close = (): void => {
    while (cleanUps.length > 0) cleanUps.pop()?.();
  };
  try {
    const { sql, original, more } = open(file, (cleanUp) => cleanUps.push(cleanUp));
    const settings = new StoredSettings(sql, kinds);
    const scorer = new Scorer(sql, kinds);
    return {
      kinds,
      games: new Games(sql, scorer),
      moderation: new Moderation(sql, scorer),
      placements: new Placements(sql),
      settings,
      preferences: new StoredPreferences(sql),
      seasons: new Seasons(sql),
      locales: new Locales(sql),
      members: new Members(sql),
      erasures: new Erasures(sql),
      tournaments: new StoredTournaments(sql),
      honours: new StoredHonours(sql),
      standings: new Standings(sql, kinds, settings),
      daily: new DailyDeals(sql),
      sql,
      backup: (target) => copyTo(original(), resolve(target)),
      check() {
        try {
          checkPages(original(), file);
        } catch (err) {
          throw explained(err, file);
        }
      },
      close,
      ...more,
    };
  } catch (err) {
    close();
    throw explained(err, file);
  }
}

function openForWriting(
  file: string,
  kinds: readonly Game[],
  defer: Defer,
  around?: AroundUpgrade,
): Connection {
  const db = connectForWriting(file);
  defer(() => db.close());
  const sql = new Connection(db);
  const run = (): void => sql.write(() => upgrade(sql, kinds));
  if (versionOf(db) === SCHEMA_VERSION) return sql;
  if (around && versionOf(db) > 0) around(run, db);
  else run();
  return sql;
}

function upgrade(sql: Connection, kinds: readonly Game[]): void {
  migrate(sql.db);
  for (const { id } of sql.rows<{ id: string }>('SELECT DISTINCT guild_id AS id FROM games'))
    new Scorer(sql, kinds).rebuild(id);
  const unpacked =
    'SELECT id FROM games WHERE ended_at IS NOT NULL AND id IN (SELECT game_id FROM log WHERE seq = 0)';
  for (const { id } of sql.rows<{ id: string }>(unpacked)) packLog(sql, id);
}
