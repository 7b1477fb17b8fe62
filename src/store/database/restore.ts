import { existsSync, mkdirSync, renameSync } from 'node:fs';
import { dirname } from 'node:path';
import { HostError } from '../../lib/host-error.js';
import { copyTo, nameBeside } from './copy.js';
import { explained, identityOf, lock, openChecked, realPath, SIDE_FILES, Unusable } from './file.js';
import { versionOf } from './migrations.js';
import type { Database } from './sqlite.js';

/** Puts a copy of a backup in a database's place. Returns where the old one now is, if there was one. Throws HostError. */
export function restore(backup: string, target: string, now: number): string | null {
  if (identityOf(backup) === identityOf(target))
    throw new HostError(`${backup} is the database itself. Name a backup.`);
  const source = openBackup(backup);
  let holder: Database | undefined;
  try {
    mkdirSync(dirname(target), { recursive: true });
    const path = realPath(target);
    holder = lock(path);
    const parts = [...SIDE_FILES, ''].filter((suffix) => existsSync(path + suffix));
    let kept = nameBeside(path, 'replaced', now);
    for (let later = now; existsSync(kept); later += 1000) kept = nameBeside(path, 'replaced', later);
    // It is moved and not copied, so a damaged one is kept too.
    copyTo(source, path, () => parts.forEach((suffix) => renameSync(path + suffix, kept + suffix)));
    return parts.length > 0 ? kept : null;
  } catch (err) {
    throw explained(err, target);
  } finally {
    holder?.close();
    source.close();
  }
}

function openBackup(path: string): Database {
  let db: Database | undefined;
  try {
    db = openChecked(path, Infinity);
    if (versionOf(db) === 0) throw new HostError(`${path} is empty.`);

    return db;
  } catch (err) {
    db?.close();
    const cause = explained(err, path);
    if (!(cause instanceof HostError)) throw cause;
    throw new HostError(`${cause instanceof Unusable ? cause.fault : cause.message} Nothing was changed.`);
  }
}
