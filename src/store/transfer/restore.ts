// A backup is older than some erasures. They are repeated in it before it takes the database's place.
import { existsSync } from 'node:fs';
import { beginStep, counted } from '../../lib/progress.js';
import { HostError } from '../../lib/host-error.js';
import { anonymousId } from '../../tables/anonymous.js';
import { forgetIfDeserted } from '../clubs/deserted.js';
import { Connection } from '../database/connection.js';
import { openChecked, requireOwnJournal } from '../database/file.js';
import { putInPlace } from '../database/restore.js';
import { connect, type Database } from '../database/sqlite.js';
import { latestGameTime } from '../games/game-rows.js';
import { listsOf } from '../lists/all.js';
import {
  ERASED,
  erasedAt,
  fingerprintOf,
  isServerBack,
  NO_CLUB,
  noteServerBack,
  type Erased,
} from '../lists/erased.js';
import { amendCopy, isCurrent, openStoreForReading, upgrade, type Store } from '../store.js';
import type { StoreCore, StoredModules } from '../stored-feature.js';
import { guildsIn } from './export.js';
import { OtherErasures, type ErasedPerson } from './other-erasures.js';

export interface RestoreRequest {
  readonly backup: Database;
  readonly database: string;
  /** Other copies of the database, the newest first. They know of erasures even if it is lost. */
  readonly copies: readonly string[];
  readonly withErasedServers: boolean;
  readonly now: number;
}

export interface RestoreReport {
  /** Where the replaced database now is, if there was one. */
  kept: string | null;
  /** Whether it could be read. */
  wasRead: boolean;
  /** Whether the backup is of an older version, and had to be upgraded for an erasure. */
  wasUpgraded: boolean;
  erased: ErasedPerson[];
  erasedClubs: string[];
}

/** Throws HostError. */
export function restore(request: RestoreRequest, modules: StoredModules): RestoreReport {
  const report: RestoreReport = {
    kept: null,
    wasRead: false,
    wasUpgraded: false,
    erased: [],
    erasedClubs: [],
  };
  report.kept = putInPlace(request.backup, request.database, request.now, (copy) => {
    beginStep('Looking for erasures since');
    const replaced = openIfSound(request.database, modules);
    report.wasRead = replaced !== null;
    try {
      amendCopy(copy, modules, (store) => repeatErasures(store, replaced, request, report));
    } finally {
      replaced?.close();
    }
    return report.wasRead;
  });
  return report;
}

/** Whether a copy of the database is from before an erasure that was made by that time. */
export function predatesErasure(store: StoreCore, copy: string, time: number): boolean {
  const known = latestOf(erasuresIn(copy, store.modules));
  return ERASED.where(store, 'at <= ?', time).some(
    (it) => !isServerBack(it) && it.at > (known.get(it.fingerprint)?.at ?? 0),
  );
}

function repeatErasures(
  store: Store,
  replaced: Store | null,
  request: RestoreRequest,
  report: RestoreReport,
): void {
  const { sql, modules } = store;
  const record = latestOf([
    ...(replaced ? ERASED.where(replaced, 'true') : []),
    ...[request.database, ...request.copies].flatMap((path) => erasuresIn(path, modules, true)),
  ]);
  const wasCurrent = isCurrent(sql.db, modules);
  sql.db.exec('BEGIN');
  upgrade(store);
  store.erasures.finishAtOnce();
  beginStep('Repeating erasures');
  const news = [...record.values()].filter(({ fingerprint, at }) => at > erasedAt(store, fingerprint));
  const recorded = new Map(news.map(({ fingerprint, at }) => [fingerprint, at]));
  const wanted = [];
  for (const guildId of counted('server or conversation', guildsIn(store))) {
    const own = record.get(fingerprintOf(guildId));
    if (own?.guildId === NO_CLUB && recorded.has(own.fingerprint) && own.at >= latestGameTime(sql, guildId)) {
      if (request.withErasedServers) wanted.push(guildId);
      else {
        store.erasures.eraseGuild(guildId, own.at);
        report.erasedClubs.push(guildId);
        continue;
      }
    }
    const others = new OtherErasures(store, guildId, recorded, (list) =>
      replaced ? list.items(replaced, guildId, anonymousId('')) : [],
    );
    report.erased.push(...others.repeatHere());
  }
  for (const guildId of new Set(report.erased.map((it) => it.guildId)))
    Array.from(forgetIfDeserted(store, guildId));
  // An older backup stays as it is if it can, because restoring it is the way back to its version.
  report.wasUpgraded = !wasCurrent && report.erased.length + report.erasedClubs.length > 0;
  sql.db.exec(wasCurrent || report.wasUpgraded ? 'COMMIT' : 'ROLLBACK');

  sql.write(() => {
    sql.db.exec(ERASED.createTable ?? '');
    for (const item of news) if (item.at > erasedAt(store, item.fingerprint)) ERASED.put(store, item);
    store.placements.dropRationedTokens();
    for (const list of listsOf(modules)) if (replaced) list.afterRestore?.(store, replaced);
  });
  for (const guildId of wanted) noteServerBack(store, guildId);
}

/** Of two items with one fingerprint the later, or else the first. */
function latestOf(items: readonly Erased[]): Map<string, Erased> {
  const latest = new Map<string, Erased>();
  for (const item of items)
    if (item.at > (latest.get(item.fingerprint)?.at ?? 0)) latest.set(item.fingerprint, item);
  return latest;
}

function openIfSound(path: string, modules: StoredModules): Store | null {
  try {
    openChecked(path, Infinity).close();
    return openStoreForReading(path, modules);
  } catch (error) {
    if (error instanceof HostError) return null;
    throw error;
  }
}

/** A file's record of erasures, if that much of it can be read. Unless `unfinished`, only those that it has finished. */
function erasuresIn(path: string, modules: StoredModules, unfinished = false): Erased[] {
  let db: Database | undefined;
  try {
    if (!existsSync(path)) return [];
    requireOwnJournal(path);
    db = connect(path, { readonly: true });
    const copy = { sql: new Connection(db), modules, changed: () => undefined };
    return ERASED.where(copy, unfinished ? 'true' : 'guild_id NOT IN (SELECT guild_id FROM erasures)');
  } catch {
    return [];
  } finally {
    db?.close();
  }
}
