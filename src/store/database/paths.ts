// A database's files as the system sees them: their names, their identity and their owner.
import { closeSync, existsSync, lchownSync, mkdirSync, openSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';

/** What SQLite adds to a database's name for its write-ahead log, that log's index, and a copy's journal. */
export const SIDE_FILES = ['-wal', '-shm', '-journal'];

/** The same for a file under any name, and another for the next file of that name. Null if there is none. */
export function identityOf(path: string): string | null {
  const stats = existsSync(path) && statSync(path, { bigint: true, throwIfNoEntry: false });
  return stats ? `${stats.dev}:${stats.ino}` : null;
}

/** Of a live database, and then of the files that go with it. */
export function identitiesOf(path: string): (string | null)[] {
  return ['', '-wal', '-shm', '.lock'].map((suffix) => identityOf(path + suffix));
}

/** Where the side files go. The folder must exist. */
export function realPath(path: string): string {
  return existsSync(path) ? realpathSync(path) : join(realpathSync(dirname(path)), basename(path));
}

/** The path itself, or else the nearest folder above it that exists. */
export function nearest(path: string): string {
  return existsSync(path) || path === dirname(path) ? path : nearest(dirname(path));
}

/** Creates a file that only its owner can read, and its folder, unless they exist. */
export function createPrivately(path: string, database = path): void {
  if (existsSync(path)) return;
  createFolder(dirname(path), database);
  closeSync(openSync(path, 'a', 0o600));
  handOver(path, database);
}

export function createFolder(path: string, database: string): void {
  if (existsSync(path)) return;
  createFolder(dirname(path), database);
  mkdirSync(path, { recursive: true });
  handOver(path, database);
}

/** What root makes belongs to whoever has the database, or else its folder: the bot may run as them. */
export function handOver(path: string, database: string): void {
  if (process.geteuid?.() !== 0) return;
  const places = [database, dirname(database), dirname(path)].map((it) => statSync(nearest(it)));
  const owner = places.find(({ uid }) => uid !== 0);
  if (owner) lchownSync(path, owner.uid, owner.gid);
}
