// What a running bot does when somebody deletes or replaces its database: it saves what it has open, and stops.
import { existsSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { HostError } from '../../lib/host-error.js';
import { copyTo, nameBeside } from '../../store/database/copy.js';
import { CACHE_BYTES } from '../../store/database/file.js';
import type { Fate } from '../../store/database/live-file.js';
import { identityOf } from '../../store/database/paths.js';
import type { LiveStore } from '../../store/store.js';

/** Returns what to tell the host. From then on nothing more is stored. Throws HostError if nothing could be saved. */
export function rescue(store: LiveStore, fate: Fate, now: number): string {
  const { sql, file } = store;
  const { path } = file;
  const what =
    fate === 'lost'
      ? `The database ${path}, or a file that goes with it, was deleted or moved while the bot was running`
      : `The database ${path} was replaced while the bot was running`;
  const beside = nameBeside(path, 'rescued', now);
  let cause = '';
  for (const target of [...(fate === 'lost' ? [path] : []), beside, join(tmpdir(), basename(beside))]) {
    try {
      save(store, fate, target);
    } catch (error) {
      cause = (error as Error).message;
      continue;
    }
    sql.db.pragma('query_only = ON');
    if (target === path)
      return `${what}. The bot has saved all that it had there again, and has stopped. Start it again, and next time stop it before you move its files.`;
    const isWhole = fate !== 'overwritten' || sizeOf(store) <= CACHE_BYTES;
    return `${what}, so the bot has stopped. ${isWhole ? 'All that it had' : 'The part that it had in memory'} is saved in ${target}. To go on with that, or with any other copy, use snarkas-bot restore.`;
  }
  throw new HostError(`${what}, and what the bot has open can't be saved (${cause}).`);
}

/** A copy over the file destroys its pages, but not those in SQLite's cache. So a small database is kept there whole. */
export function* readIntoCache(store: LiveStore): Generator<void> {
  const { sql } = store;
  if (sizeOf(store) > CACHE_BYTES) return;
  for (const table of ['sqlite_schema', ...sql.column("SELECT name FROM sqlite_schema WHERE type = 'table'")])
    if (sql.db.open) yield void sql.column('SELECT * FROM pragma_quick_check(?)', table);
}

function save({ sql, file }: LiveStore, fate: Fate, target: string): void {
  // The log goes into the file that the bot has open, wherever that is now, and so can't meet another.
  const isEmptied = fate !== 'overwritten' && sql.checkpoint();
  if (isEmptied && identityOf(target) === file.identities[0]) return;
  copyTo(sql.db, target, () => {
    if (existsSync(target) || (!isEmptied && identityOf(`${target}-wal`) === file.identities[1]))
      throw new Error(`${target} is in use`);
  });
}

function sizeOf({ sql }: LiveStore): number {
  return sql.column<number>('SELECT page_count * page_size FROM pragma_page_count, pragma_page_size')[0] ?? 0;
}
