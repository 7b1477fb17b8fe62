// SQLite applies any write-ahead log that it finds beside a database, whatever file it was written for, and a file that
// is copied over keeps its inode. So a database has a random stamp, which is renewed in each log and names the one before.
// Stamps are looked for in the bytes, because SQLite shows the two files only as one.
import { randomBytes } from 'node:crypto';
import { closeSync, existsSync, openSync, readSync } from 'node:fs';
import type { Database } from './sqlite.js';

/** Longer than a player's name can be. */
const MARK = /snarkas-stamp:(\w{16}):(\w{16})/g;
const UNSTAMPED = '0'.repeat(16);
/** A whole number of pages, whatever their size. */
const CHUNK = 2 ** 16;

/** Returns the stamp before and the new one. */
export function restamp(db: Database): string[] {
  const before = stampsIn(String(db.prepare('SELECT mark FROM stamp').pluck().get()))[0]?.[1] ?? UNSTAMPED;
  const stamps = [before, randomBytes(8).toString('hex')];
  db.prepare('REPLACE INTO stamp VALUES (1, ?)').run(`snarkas-stamp:${stamps.join(':')}`);
  return stamps;
}

/** Where a file has one of these stamps, looking first where it was last. Null if nowhere. */
export function findStamp(file: number, stamps: readonly string[], last = 0): number | null {
  if (!takesLog(file)) return null;
  const isIn = (text: string): boolean => stampsIn(text).some(([, own]) => stamps.includes(own));
  if (isIn(read(file, last, CHUNK))) return last;
  let isUnstamped = true;
  for (let at = 0, text; (text = read(file, at, CHUNK)); at += CHUNK) {
    if (isIn(text)) return at;
    isUnstamped &&= stampsIn(text).length === 0;
  }
  return isUnstamped && stamps.includes(UNSTAMPED) ? 0 : null;
}

/**
 * `unknown` for a log without a stamp, such as release 1.0.0 leaves. Call it before this process opens the
 * database, because closing any handle of a file releases the process's locks on it.
 */
export function journalBeside(path: string): 'none' | 'own' | 'foreign' | 'unknown' {
  const stamps = withFile(`${path}-wal`, stampsInLog);
  if (!stamps) return 'none';
  if (stamps.length === 0) return withFile(path, takesLog) ? 'unknown' : 'foreign';
  return withFile(path, (file) => findStamp(file, stamps)) === null ? 'foreign' : 'own';
}

/** Null if it is empty. The layout is that of https://sqlite.org/fileformat.html#the_write_ahead_log. */
export function stampsInLog(log: number): string[] | null {
  const header = read(log, 0, 33);
  if (header.length < 33) return null;
  const length = 24 + Math.min(Buffer.from(header, 'latin1').readUInt32BE(8), CHUNK);
  const stamps = [];
  // Frames with another salt are left over from before the log was started again.
  for (let at = 32, frame; (frame = read(log, at, length)).startsWith(header.slice(16, 24), 8); at += length)
    stamps.push(...stampsIn(frame).flat());
  return stamps;
}

function stampsIn(text: string): [before: string, own: string][] {
  return [...text.matchAll(MARK)].map(([, before = '', own = '']) => [before, own]);
}

/** Whether its header says WAL mode, which an empty file's or a backup's doesn't. */
function takesLog(file: number): boolean {
  return read(file, 18, 1) === '\x02';
}

function read(file: number, position: number, length: number): string {
  const bytes = Buffer.allocUnsafe(length);
  return bytes.toString('latin1', 0, readSync(file, bytes, 0, length, position));
}

function withFile<T>(path: string, use: (file: number) => T): T | null {
  if (!existsSync(path)) return null;
  const file = openSync(path, 'r');
  try {
    return use(file);
  } finally {
    closeSync(file);
  }
}
