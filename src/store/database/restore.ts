import { existsSync, renameSync } from 'node:fs';
import { dirname } from 'node:path';
import { HostError } from '../../lib/host-error.js';
import { beginStep } from '../../lib/progress.js';
import { copyTo, nameBeside } from './copy.js';
import { explained, lock } from './file.js';
import { createFolder, realPath, SIDE_FILES } from './paths.js';
import { connect, type Database } from './sqlite.js';

/**
 * Puts a copy of a backup in a database's place, once `amend` has worked on it and told whether the database is sound.
 * Returns where the old one now is, if there was one. Throws HostError.
 */
export function putInPlace(
  backup: Database,
  target: string,
  now: number,
  amend: (copy: string) => boolean,
): string | null {
  let holder: Database | undefined;
  let kept: string | null = null;
  try {
    createFolder(dirname(target), target);
    const path = realPath(target);
    holder = lock(path);
    const makeWay = (copy: string): void => {
      const isSound = amend(copy);
      beginStep('Putting it in place', true);
      // SQLite takes its log in and deletes it, unless somebody else has the file open.
      if (isSound) connect(path).exec('PRAGMA user_version').close();
      if (isSound && existsSync(`${path}-wal`))
        throw new HostError(`Another program has ${path} open. Close it and try again. Nothing was changed.`);
      // It is moved and not copied, so a damaged one is kept too.
      for (const suffix of [...SIDE_FILES, ''].filter((it) => existsSync(path + it))) {
        for (let time = now; !kept || existsSync(kept); time += 1000)
          kept = nameBeside(path, 'replaced', time);
        renameSync(path + suffix, kept + suffix);
      }
    };
    beginStep('Copying the backup');
    copyTo(backup, path, makeWay, path);
    return kept;
  } catch (err) {
    throw explained(err, target);
  } finally {
    holder?.close();
  }
}
