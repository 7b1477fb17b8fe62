import { readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { DAY } from '../../lib/clock.js';
import { createPrivately } from './paths.js';
import { connect, type Database } from './sqlite.js';

/** An unfinished copy, with the journal that SQLite keeps beside it; or a note of the folder that has one. */
const UNFINISHED = /^\..*\.db\.(\d+)\.(partial|partial-journal|elsewhere)$/;

/**
 * Writes a consistent copy, which appears whole or not at all and replaces any file of that name. `makeWay` runs
 * once the copy is whole, just before it takes its name. It belongs to whoever has the `database`.
 */
export function copyTo(
  db: Database,
  target: string,
  makeWay?: (copy: string) => void,
  database = db.name,
): void {
  const partial = unfinishedName(target, 'partial');
  removePartials(dirname(target));
  try {
    createPrivately(partial, database);
    // Else the copy's pages keep stray rows from while they were filled, which no erasure would reach.
    db.pragma('secure_delete = ON');
    db.prepare('VACUUM INTO ?').run(partial);
    makeWay?.(partial);
    renameSync(partial, target);
  } finally {
    for (const suffix of ['', '-journal']) rmSync(partial + suffix, { force: true });
  }
}

/** Like `copyTo`, for any folder. If this process is killed, a note beside the database leads the next command there. */
export function copyAnywhere(db: Database, target: string, makeWay: (copy: string) => void): void {
  const note = unfinishedName(db.name, 'elsewhere');
  quietly(() => writeFileSync(note, dirname(target), { mode: 0o600 }));
  try {
    copyTo(db, target, makeWay);
  } finally {
    quietly(() => rmSync(note));
  }
}

/** Removes the unfinished copies of processes that have ended. What this user may not remove is left. */
export function removePartials(folder: string): void {
  for (const name of namesIn(folder)) {
    const [, pid, kind] = UNFINISHED.exec(name) ?? [];
    const path = join(folder, name);
    quietly(() => {
      // Numbers are used again, in a container at every start.
      if (!pid || (isAnotherProcess(Number(pid)) && Date.now() - statSync(path).mtimeMs < DAY)) return;
      const elsewhere = kind === 'elsewhere' && readFileSync(path, 'utf8');
      rmSync(path);
      if (elsewhere) removePartials(elsewhere);
    });
  }
}

/** A copy in one of SQLite's temporary files, which has no name, and so goes with the process however that ends. */
export function namelessCopy(original: Database): Database {
  const db = connect('');
  try {
    db.prepare('ATTACH ? AS original').run(original.name);
    db.transaction(() => {
      const schema = db.prepare(
        `SELECT type, name, sql FROM original.sqlite_schema WHERE name NOT GLOB 'sqlite_*' ORDER BY type != 'table'`,
      );
      for (const { type, name, sql } of schema.all() as Record<'type' | 'name' | 'sql', string>[]) {
        db.exec(sql);
        if (type === 'table') db.exec(`INSERT INTO main."${name}" SELECT * FROM original."${name}"`);
      }
      db.pragma(`user_version = ${String(db.pragma('original.user_version', { simple: true }))}`);
    })();
    return db.exec('DETACH original');
  } catch (err) {
    db.close();
    throw err;
  }
}

/** A moment as part of a file's name, such as `2026-06-10T120000Z`. These sort by time. */
export function timeInName(time: number): string {
  return new Date(time).toISOString().replace(/:|\.\d+/g, '');
}

/** `snarkas.db` becomes `snarkas.rescued-2026-06-10T120000Z.db`. */
export function nameBeside(path: string, what: string, time: number): string {
  return `${path.replace(/\.db$/, '')}.${what}-${timeInName(time)}.db`;
}

function unfinishedName(path: string, kind: string): string {
  return join(dirname(path), `.${basename(path, '.db')}.db.${process.pid}.${kind}`);
}

function isAnotherProcess(pid: number): boolean {
  try {
    return pid !== process.pid && process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

function quietly<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

/** None if it is missing, or can't be read. */
export function namesIn(folder: string): string[] {
  return quietly(() => readdirSync(folder)) ?? [];
}
