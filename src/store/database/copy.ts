import { mkdirSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { createPrivately } from './file.js';
import type { Database } from './sqlite.js';

/** SQLite keeps a journal beside the file while it writes. */
const PARTIAL = /\.db\.(\d+)\.partial(-journal)?$/;

/**
 * Writes a consistent copy, which appears whole or not at all and replaces any file of that name. `makeWay` runs
 * once the copy is whole, just before it takes its name.
 */
export function copyTo(db: Database, target: string, makeWay?: () => void): void {
  const partial = join(dirname(target), `.${basename(target, '.db')}.db.${process.pid}.partial`);
  mkdirSync(dirname(target), { recursive: true });
  removePartials(dirname(target));
  try {
    rmSync(partial, { force: true });
    createPrivately(partial);
    db.prepare('VACUUM INTO ?').run(partial);
    makeWay?.();
    renameSync(partial, target);
  } finally {
    for (const suffix of ['', '-journal']) rmSync(partial + suffix, { force: true });
  }
}

/** Removes the unfinished copies of processes that have ended. */
export function removePartials(folder: string): void {
  for (const name of readdirSync(folder)) {
    const pid = PARTIAL.exec(name)?.[1];
    if (pid && !isRunning(Number(pid))) rmSync(join(folder, name), { force: true });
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

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}
