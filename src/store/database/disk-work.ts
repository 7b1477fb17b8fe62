// The jobs that wait for the disk. Each runs in another process, on a connection of its own. Only the bot's locks
// keep that from deleting the log as it closes, so the bot must never open and close the database as a plain file.
import { copyTo } from './copy.js';
import { identityOf } from './file.js';
import { connect } from './sqlite.js';

export interface DiskWork {
  readonly path: string;
  /** Of the file that the bot has open. Another file of that name must never meet the bot's log. */
  readonly identity: string;
  /** Where to write a backup. Unset, the work is a checkpoint. */
  readonly copy?: string;
}

/** Each round copies what was written during the one before, so that little is left for the bot. */
const ROUNDS = 3;

export default function doDiskWork({ path, identity, copy }: DiskWork): boolean {
  const db = connect(path, { fileMustExist: true, readonly: copy !== undefined });
  try {
    if (identityOf(path) !== identity) return false;
    db.pragma('cache_size = -500');
    if (copy) copyTo(db, copy);
    else for (let round = 0; round < ROUNDS; round++) db.pragma('wal_checkpoint(PASSIVE)');
    return true;
  } catch (error) {
    // SQLite's own errors lose their message on the way to the bot.
    throw new Error((error as Error).message, { cause: error });
  } finally {
    db.close();
  }
}
