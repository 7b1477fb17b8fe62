// SQLite applies any write-ahead log that it finds beside a database, whatever file it was written for. So the first
// write after each checkpoint changes a random stamp, and names the stamp before. A log belongs to a file that has
// one of the stamps in it. They are read from the bytes, because SQLite shows the two files only as one.
import { randomBytes } from 'node:crypto';
import { closeSync, openSync, readSync, statSync } from 'node:fs';
import type { Connection } from './connection.js';

/** Longer than a player's name can be. */
const MARK = /snarkas-stamp:(\w{16}):(\w{16})/;
const UNSTAMPED = '0'.repeat(16);

/** From https://sqlite.org/fileformat.html, in bytes. */
const FILE = { header: 100, pageSize: 16, writeVersion: 18 };
const LOG = { header: 32, pageSize: 8, salt: 16 };
const FRAME = { header: 24, page: 0, salt: 8 };
const WAL_MODE = 2;

export function currentStamp(sql: Connection): string {
  return MARK.exec(sql.row<{ mark: string }>('SELECT mark FROM stamp')?.mark ?? '')?.[2] ?? UNSTAMPED;
}

/** The caller holds a transaction. Returns the new stamp. */
export function restamp(sql: Connection): string {
  const stamp = randomBytes(8).toString('hex');
  sql.run('INSERT OR REPLACE INTO stamp VALUES (1, ?)', `snarkas-stamp:${currentStamp(sql)}:${stamp}`);
  return stamp;
}

export function stampPage(sql: Connection): number {
  return (
    sql.row<{ page: number }>("SELECT rootpage AS page FROM sqlite_schema WHERE name = 'stamp'")?.page ?? 1
  );
}

/** The stamp of a database file by itself; null if it can have no log, as an empty file or a backup can't. */
export function stampOfFile(file: number, page: number): string | null {
  const header = read(file, 0, FILE.header);
  if (header[FILE.writeVersion] !== WAL_MODE) return null;
  const pageSize = header.readUInt16BE(FILE.pageSize);
  return MARK.exec(read(file, (page - 1) * pageSize, pageSize).toString('latin1'))?.[2] ?? UNSTAMPED;
}

/**
 * `unknown` for a log without a stamp, such as release 1.0.0 leaves. Call it before this process opens the
 * database, because closing any handle of a file releases the process's locks on it.
 */
export function journalBeside(path: string): 'none' | 'own' | 'foreign' | 'unknown' {
  if ((statSync(`${path}-wal`, { throwIfNoEntry: false })?.size ?? 0) <= LOG.header) return 'none';
  const { stamps, page } = withFile(`${path}-wal`, stampsInLog);
  const stamp = statSync(path, { throwIfNoEntry: false })
    ? withFile(path, (it) => stampOfFile(it, page))
    : null;
  if (stamp === null) return 'foreign';
  if (stamps.length === 0) return 'unknown';
  return stamps.includes(stamp) ? 'own' : 'foreign';
}

function stampsInLog(log: number): { stamps: string[]; page: number } {
  const found = { stamps: [] as string[], page: 1 };
  const header = read(log, 0, LOG.header);
  if (header.length < LOG.header) return found;
  const length = FRAME.header + Math.min(header.readUInt32BE(LOG.pageSize), 2 ** 16);
  for (let at = LOG.header; ; at += length) {
    const frame = read(log, at, length);
    // Frames with another salt are left over from before the log was started again.
    if (frame.length < length || frame.readBigInt64BE(FRAME.salt) !== header.readBigInt64BE(LOG.salt))
      return found;
    const mark = MARK.exec(frame.toString('latin1'));
    if (!mark) continue;
    found.stamps.push(...mark.slice(1));
    found.page = frame.readUInt32BE(FRAME.page);
  }
}

function read(file: number, position: number, length: number): Buffer {
  const bytes = Buffer.allocUnsafe(length);
  return bytes.subarray(0, readSync(file, bytes, 0, length, position));
}

function withFile<T>(path: string, use: (file: number) => T): T {
  const file = openSync(path, 'r');
  try {
    return use(file);
  } finally {
    closeSync(file);
  }
}
