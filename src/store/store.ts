import { mkdtempSync, renameSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import type { Game } from '../tables/game.js';
import { Connection } from './connection.js';
import { Erasures } from './erasures.js';
import { checkPages, createPrivately, explained, lock, openChecked, requireFile } from './file.js';
import { packLog } from './game-rows.js';
import { Games } from './games.js';
import { Members } from './members.js';
import { migrate, SCHEMA_VERSION, versionOf } from './migrations.js';
import { Moderation } from './moderation.js';
import { Placements } from './placements.js';
import { Scorer } from './scorer.js';
import { Seasons } from './seasons.js';
import { connect, type Database } from './sqlite.js';
import { Standings } from './standings.js';
import { StoredSettings } from './stored-settings.js';

/** All that the bot keeps, in one SQLite file. Every write is one transaction, and may throw SaveFailed. */
export interface Store {
  /** The games that it was opened for. */
  readonly kinds: readonly Game[];
  readonly games: Games;
  readonly placements: Placements;
  readonly settings: StoredSettings;
  readonly seasons: Seasons;
  readonly members: Members;
  readonly erasures: Erasures;
  readonly moderation: Moderation;
  readonly standings: Standings;
  /** The tables themselves, for export and import. */
  readonly sql: Connection;
  /** Writes a consistent copy, which appears whole or not at all and replaces any file of that name. */
  backup(file: string): void;
  /** Reads every page, however large the file. Throws HostError if it is corrupt. */
  check(): void;
  close(): void;
}

type Defer = (cleanUp: () => unknown) => void;

/** Opens a database for the one process that may write to it, creating or upgrading it. Throws HostError. */
export function openStore(path: string, kinds: readonly Game[]): Store {
  return assemble(resolve(path), kinds, (file, defer) => {
    createPrivately(file);
    requireFile(file);
    const holder = lock(file);
    defer(() => holder.close());
    openChecked(file).close();
    const sql = openForWriting(file, kinds, defer);
    return { sql, original: sql.db };
  });
}

/** Opens a database that a bot may be running on, and never changes or creates it. Throws HostError. */
export function openStoreForReading(path: string, kinds: readonly Game[]): Store {
  return assemble(resolve(path), kinds, (file, defer) => {
    requireFile(file);
    const original = openChecked(file);
    defer(() => original.close());
    if (versionOf(original) === SCHEMA_VERSION) return { sql: new Connection(original), original };

    // An older file is read through an upgraded copy.
    const folder = mkdtempSync(join(tmpdir(), 'snarkas-'));
    defer(() => rmSync(folder, { recursive: true, force: true }));
    const copy = join(folder, 'upgraded.db');
    copyTo(original, copy);
    const sql = openForWriting(copy, kinds, defer);
    sql.db.pragma('query_only = ON');
    return { sql, original };
  });
}

function assemble(
  file: string,
  kinds: readonly Game[],
  open: (file: string, defer: Defer) => { sql: Connection; original: Database },
): Store {
  const cleanUps: (() => unknown)[] = [];
  const close = (): void => {
    while (cleanUps.length > 0) cleanUps.pop()?.();
  };
  try {
    const { sql, original } = open(file, (cleanUp) => cleanUps.push(cleanUp));
    const settings = new StoredSettings(sql, kinds);
    const scorer = new Scorer(sql, kinds);
    return {
      kinds,
      games: new Games(sql, scorer),
      moderation: new Moderation(sql, scorer),
      placements: new Placements(sql),
      settings,
      seasons: new Seasons(sql),
      members: new Members(sql),
      erasures: new Erasures(sql),
      standings: new Standings(sql, kinds, settings),
      sql,
      backup: (target) => copyTo(original, resolve(target)),
      check() {
        try {
          checkPages(original, file);
        } catch (err) {
          throw explained(err, file);
        }
      },
      close,
    };
  } catch (err) {
    close();
    throw explained(err, file);
  }
}

function openForWriting(file: string, kinds: readonly Game[], defer: Defer): Connection {
  const db = connect(file);
  defer(() => db.close());
  db.pragma('journal_mode = WAL');
  db.pragma('synchronous = NORMAL');
  // Always on: by the time of a /forget-me, earlier versions of a row would already lie in free space.
  db.pragma('secure_delete = ON');
  const sql = new Connection(db);
  if (versionOf(db) < SCHEMA_VERSION) sql.write(() => upgrade(sql, kinds));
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

function copyTo(db: Database, target: string): void {
  const partial = `${target}.${process.pid}.partial`;
  try {
    createPrivately(partial);
    db.prepare('VACUUM INTO ?').run(partial);
    renameSync(partial, target);
  } finally {
    rmSync(partial, { force: true });
  }
}
