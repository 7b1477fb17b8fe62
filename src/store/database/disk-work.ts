// The jobs that wait for the disk. Each runs in another process, on a connection of its own. Only the bot's locks
// keep that from deleting the log as it closes, so the bot must never open and close the database as a plain file.
import { copyTo } from './copy.js';
import { identitiesOf } from './paths.js';
import { connect } from './sqlite.js';

export interface DiskWork {
  readonly path: string;
  /** Of the files that the bot has open. Others of those names must never meet them. */
  readonly identities: readonly (string | null)[];
  readonly task: 'checkpoint' | 'vacuum' | { readonly copy: string };
}

/** Tells whether all of it could be done. */
export default function doDiskWork({ path, identities, task }: DiskWork): boolean {
  const db = connect(path, { fileMustExist: true, readonly: typeof task === 'object' });
  try {
    if (identitiesOf(path).join() !== identities.join()) return false;
    db.exec('PRAGMA cache_size = -500; PRAGMA wal_autocheckpoint = 0; PRAGMA secure_delete = ON');
    if (task === 'checkpoint') {
      const [done] = db.pragma('wal_checkpoint(PASSIVE)') as Record<string, number>[];
      return done?.busy === 0 && done.log === done.checkpointed;
    }
    if (task === 'vacuum') db.exec('VACUUM');
    else copyTo(db, task.copy);
    return true;
  } catch (error) {
    // SQLite's own errors lose their message on the way to the bot.
    throw new Error((error as Error).message, { cause: error });
  } finally {
    db.close();
  }
}
