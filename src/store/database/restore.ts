import { existsSync, mkdirSync, renameSync, rmSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { HostError } from '../../lib/host-error.js';
import { copyTo, nameBeside } from './copy.js';
import { explained, identityOf, lock, openChecked, realPath, SIDE_FILES, Unusable } from './file.js';
import { versionOf } from './migrations.js';
import type { Database } from './sqlite.js';

/**
 * Puts a copy of a backup in a database's place, once `amend` has worked on it. Returns where the old one now is, if
 * there was one. Throws HostError.
 */
export function putInPlace(
  backup: string,
  target: string,
  now: number,
  amend: (copy: string) => void,
): string | null {
  if (identityOf(backup) === identityOf(target))
    throw new HostError(`${backup} is the database itself. Name a backup.`);
  const source = openBackup(backup);
  let holder: Database | undefined;
  try {
    mkdirSync(dirname(target), { recursive: true });
    const path = realPath(target);
    holder = lock(path);

    let kept = nameBeside(path, 'replaced', now);
    for (let later = now; existsSync(kept); later += 1000) kept = nameBeside(path, 'replaced', later);
    const parts = (): string[] => [...SIDE_FILES, ''].filter((suffix) => existsSync(path + suffix));
    const isKept = parts().length > 0;
    copyTo(source, path, (copy) => {
      amend(copy);
      // Reading it has left empty side files.
      if (statSync(`${path}-wal`, { throwIfNoEntry: false })?.size === 0)
        for (const suffix of SIDE_FILES) rmSync(path + suffix, { force: true });
      // It is moved and not copied, so a damaged one is kept too.
      for (const suffix of parts()) renameSync(path + suffix, kept + suffix);
    });
    return isKept ? kept : null;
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
