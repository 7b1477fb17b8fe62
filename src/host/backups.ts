import { existsSync, readdirSync, rmSync, statfsSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { DAY } from '../lib/clock.js';
import { HostError } from '../lib/host-error.js';
import { copyTo, removePartials, timeInName } from '../store/database/copy.js';
import type { Database } from '../store/database/sqlite.js';

const MB = 2 ** 20;
/** A backup leaves at least this free, or the database's size again if that is more. */
const HEADROOM = 100 * MB;
const OWN_NAME = /^(.*)-(\d{4}-\d\d-\d\dT\d\d)(\d\d)(\d\dZ)(?:-before-upgrade)?\.db$/;

/** The backups that the bot makes by itself, in `backups/` beside the database. Other files there are left alone. */
export class Backups {
  readonly folder: string;
  private readonly stem: string;

  constructor(
    private readonly database: string,
    readonly kept: number,
    private readonly freeBytes = freeBytesIn,
  ) {
    this.folder = join(dirname(database), 'backups');
    this.stem = basename(database, '.db');
  }

  /** The oldest first. */
  list(): { path: string; time: number }[] {
    return (existsSync(this.folder) ? readdirSync(this.folder) : []).sort().flatMap((name) => {
      const [, stem, ...time] = OWN_NAME.exec(name) ?? [];
      return stem === this.stem ? { path: join(this.folder, name), time: Date.parse(time.join(':')) } : [];
    });
  }

  /** One that is dated in the future, by a clock that was wrong, doesn't put the next off. */
  isDue(now: number): boolean {
    return this.kept > 0 && !this.list().some(({ time }) => Math.abs(now - time) < DAY);
  }

  /** Finds room for a new backup, if need be that of older ones but never of the newest. Returns its path. */
  prepare(now: number, suffix: '' | '-before-upgrade' = ''): string {
    const size = sizeOf(this.database) + sizeOf(`${this.database}-wal`);
    const free = this.freeBytes(existsSync(this.folder) ? this.folder : dirname(this.database));
    let lacking = size + Math.max(size, HEADROOM) - free;
    const doomed = [];
    for (const { path } of this.list().slice(0, -1)) {
      if (lacking <= 0) break;
      lacking -= sizeOf(path);
      doomed.push(path);
    }
    if (lacking > 0)
      throw new HostError(
        `The disk has no room for a backup of ${this.database}. Free ${Math.ceil(lacking / MB)} MB, or set BACKUPS_KEPT=0 to do without.`,
      );
    for (const path of doomed) rmSync(path);
    return join(this.folder, `${this.stem}-${timeInName(now)}${suffix}.db`);
  }

  /** Those to delete, now that there is a new one. */
  outdatedBy(newest: string): string[] {
    const others = this.list().flatMap(({ path }) => (path === newest ? [] : path));
    return others.slice(0, Math.max(0, others.length + 1 - this.kept));
  }

  /** Runs an upgrade after a backup. One that fails has changed nothing, so trying again and again costs no backup. */
  around(upgrade: () => void, db: Database, now: number): void {
    if (this.kept === 0) return upgrade();
    const path = this.prepare(now, '-before-upgrade');
    copyTo(db, path);
    try {
      upgrade();
    } catch (error) {
      rmSync(path);
      throw error;
    }
    for (const old of this.outdatedBy(path)) rmSync(old);
  }

  /** Removes what a backup that was cut short has left. */
  tidy(): void {
    if (existsSync(this.folder)) removePartials(this.folder);
  }
}

function sizeOf(path: string): number {
  return statSync(path, { throwIfNoEntry: false })?.size ?? 0;
}

function freeBytesIn(folder: string): number {
  const { bavail, bsize } = statfsSync(folder);
  return bavail * bsize;
}
