import { existsSync, statSync } from 'node:fs';
import { HostError } from '../../lib/host-error.js';
import { APPLICATION_ID, SCHEMA_VERSION, versionOf } from './migrations.js';
import { createPrivately, realPath } from './paths.js';
import { connect, sqliteCode, type Database } from './sqlite.js';
import { journalBeside } from './stamp.js';

/** Reading every page of a larger file would hold up a restart. */
const CHECKED_WHOLE_UP_TO = 256 * 2 ** 20;

/** A database up to this size fits in SQLite's cache, with room to spare. */
export const CACHE_BYTES = 16 * 2 ** 20;
const CACHE_KB = 18_000;

/** A file that can't be used. The advice is for the bot's own database, and wouldn't suit a backup. */
export class Unusable extends HostError {
  constructor(
    readonly fault: string,
    advice: string,
  ) {
    super(`${fault} ${advice}`);
  }
}

class Corrupt extends Unusable {
  constructor(fault: string) {
    super(
      fault,
      'It was left untouched. Restore a backup with snarkas-bot restore, or set DATABASE_PATH to another file.',
    );
  }
}

/**
 * Keeps other bot processes off a database until the result is closed. It is an exclusive SQLite lock on an
 * empty file beside the database, so the operating system releases it however this process ends.
 */
export function lock(path: string): Database {
  const lockPath = `${realPath(path)}.lock`;
  createPrivately(lockPath, path);
  const holder = connect(lockPath, { timeout: 0 });
  try {
    holder.exec('PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE');
    return holder;
  } catch (err) {
    holder.close();
    throw new HostError(
      sqliteCode(err) === 'SQLITE_BUSY'
        ? `The database ${path} is already in use by another snarkas-bot process. Stop that one first, or give this one its own DATABASE_PATH.`
        : `The lock file ${lockPath} can't be used (${(err as Error).message}). Delete it while no bot is running.`,
    );
  }
}

export function requireFile(path: string): void {
  if (!existsSync(path))
    throw new HostError(`There is no database at ${path}. Check DATABASE_PATH and the working directory.`);
  if (!statSync(path).isFile())
    throw new HostError(`${path} is not a file. Set DATABASE_PATH to a file, such as data/snarkas.db.`);
}

/** Opens a file read-only, so that one that is refused stays exactly as it was. Up to that size, it reads every page. */
export function openChecked(path: string, checkedWholeUpTo = CHECKED_WHOLE_UP_TO): Database {
  requireFile(path);
  const journal = requireOwnJournal(path);
  const db = connect(path, { readonly: true, fileMustExist: true });
  try {
    const version = versionOf(db);
    const isBlank = version === 0 && !db.prepare('SELECT 1 FROM sqlite_schema').get();
    if (!isBlank && db.pragma('application_id', { simple: true }) !== APPLICATION_ID)
      throw new Unusable(
        `${path} is another program's SQLite database.`,
        'It was left untouched. Set DATABASE_PATH to another file.',
      );
    if (version > SCHEMA_VERSION)
      throw new Unusable(
        `The database ${path} is from a newer version of snarkas-bot (schema ${version}; this version reads up to ${SCHEMA_VERSION}).`,
        'It was left untouched. Update the bot.',
      );
    if (statSync(path).size <= checkedWholeUpTo && db.pragma('quick_check(1)', { simple: true }) !== 'ok')
      throw new Corrupt(`The database ${path} is corrupt.`);
    if (!isBlank) checkOpenGames(db, path);
    return db;
  } catch (err) {
    db.close();
    const cause = explained(err, path);
    throw journal === 'unknown' && cause instanceof Corrupt ? notItsOwn(path, "doesn't seem to") : cause;
  }
}

export function requireOwnJournal(path: string): 'none' | 'own' | 'unknown' {
  // Twice, because a running bot may have moved on between the reading of one file and of the other.
  for (let look = 0; look < 2; look++) {
    const journal = journalBeside(realPath(path));
    if (journal !== 'foreign') return journal;
  }
  throw notItsOwn(path, "doesn't");
}

function notItsOwn(path: string, doesNot: string): HostError {
  return new Unusable(
    `The side file ${realPath(path)}-wal ${doesNot} belong to ${path}: it is left over from another database, or from another copy of this one.`,
    'It was left untouched, and so was the database. Put the file that it belongs to back; or, to do without the plays in it, move the -wal and -shm files away.',
  );
}

export function connectForWriting(path: string): Database {
  const db = connect(path);
  try {
    // `secure_delete` is always on: by the time of a /forget-me, earlier versions of a row would already lie in free space.
    return db.exec(`PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA secure_delete = ON;
      PRAGMA cache_size = -${CACHE_KB}`);
  } catch (err) {
    db.close();
    throw err;
  }
}

/** SQLite's own check doesn't look inside a value, and a start reads all of these at once. */
function checkOpenGames(db: Database, path: string): void {
  const query = `SELECT id FROM games
    WHERE ended_at IS NULL AND NOT (json_valid(options) AND json_valid(seats) AND json_valid(winners))`;
  const id = db.prepare(query).pluck().get() as string | undefined;
  if (id !== undefined) throw new Corrupt(`The database ${path} is corrupt (game ${id} can't be read).`);
}

/** Turns what the disk or SQLite says about a file into a line for the host. */
export function explained(err: unknown, path: string): unknown {
  if (!(err instanceof Error) || err instanceof HostError) return err;
  const code = sqliteCode(err) ?? sqliteCode(err.cause);
  const isBadJson = err instanceof SyntaxError;
  if (code === null && !isBadJson && !('syscall' in err)) return err;
  const reason = (err.cause instanceof Error ? err.cause : err).message;
  if (code === 'SQLITE_NOTADB') return new Corrupt(`${path} is corrupt, or is not a database.`);
  if (isBadJson || code === 'SQLITE_CORRUPT' || code === 'SQLITE_ERROR')
    return new Corrupt(`The database ${path} is corrupt (${reason}).`);
  if (code === 'SQLITE_BUSY')
    return new HostError(
      `The database ${path} is locked by another program. Close that program and try again.`,
    );
  return new Unusable(
    `The database ${path} can't be used (${reason}).`,
    'Check that the disk has room and that this user may write to the file and its folder, or set DATABASE_PATH.',
  );
}
