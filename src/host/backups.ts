import { existsSync, readFileSync, realpathSync, rmSync, statfsSync, statSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { beginStep } from '../lib/progress.js';
import { DAY, SECOND } from '../lib/clock.js';
import { HostError } from '../lib/host-error.js';
import { copyTo, namesIn, removePartials, timeInName } from '../store/database/copy.js';
import { createPrivately } from '../store/database/paths.js';
import type { Database } from '../store/database/sqlite.js';

/** How long a copy that no newer one replaces may keep somebody who was erased. The privacy policy says so. */
export const GRACE_DAYS = 7;

const MB = 2 ** 20;
/** A backup leaves at least this free, or the database's size again if that is more. */
const HEADROOM = 100 * MB;
const OWN_NAME = /^(.*)-(\d{4}-\d\d-\d\dT\d\d)(\d\d)(\d\dZ)(?:-before-(?:upgrade|import))?\.db$/;
const SET_ASIDE = /^(.*)\.(?:replaced|rescued)-(\d{4}-\d\d-\d\dT\d\d)(\d\d)(\d\dZ)\.db$/;

type Copy = { path: string; time: number };
type Occasion = '' | '-before-upgrade' | '-before-import';

/** The backups that the bot makes by itself, in `backups/` beside the database. Other files there are left alone. */
export class Backups {
  readonly folder: string;
  private readonly stem: string;
  /** Where the database is, if its path is a link. */
  private readonly real: string;

  constructor(
    private readonly database: string,
    readonly kept: number,
    private readonly freeBytes = freeBytesIn,
  ) {
    this.folder = join(dirname(database), 'backups');
    this.stem = basename(database, '.db');
    this.real = existsSync(database) ? realpathSync(database) : database;
  }

  /** The oldest first. */
  list(): Copy[] {
    return copiesIn(this.folder, this.stem, OWN_NAME);
  }

  /** The databases that a restore replaced, or that were rescued. Newer ones never take their place. */
  setAside(): Copy[] {
    return copiesIn(dirname(this.real), basename(this.real, '.db'), SET_ASIDE);
  }

  /** The paths of both kinds, the newest first. */
  copies(): string[] {
    return [...this.list(), ...this.setAside()].sort((a, b) => b.time - a.time).map(({ path }) => path);
  }

  /** One that is dated in the future, by a clock that was wrong, doesn't put the next off. */
  isDue(now: number): boolean {
    return this.kept > 0 && !this.list().some(({ time }) => Math.abs(now - time) < DAY);
  }

  /** Finds room for a new backup, if need be that of older ones but never of the newest. Returns its path. */
  prepare(now: number, occasion: Occasion = ''): string {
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
    const pathAt = (time: number): string =>
      join(this.folder, `${this.stem}-${timeInName(time)}${occasion}.db`);
    while (existsSync(pathAt(now))) now += SECOND;
    return pathAt(now);
  }

  /** Those to delete, now that there is a new one. */
  outdatedBy(newest: string): string[] {
    const others = this.list().flatMap(({ path }) => (path === newest ? [] : path));
    return others.slice(0, Math.max(0, others.length + 1 - this.kept));
  }

  /**
   * Runs a change after a backup, and returns its path. One that fails or is stopped has changed nothing, so trying
   * again and again adds no backup.
   */
  around(
    change: () => void,
    db: Database,
    now: number,
    occasion: Occasion = '-before-upgrade',
  ): string | null {
    // It names the backup of a try that has not ended. The database may have been played on since.
    const note = `${this.database}.unfinished${occasion.replace('-before', '')}`;
    const forgetTry = (): void => {
      const name = existsSync(note) && readFileSync(note, 'utf8');
      for (const { path } of this.list()) if (basename(path) === name) rmSync(path);
      rmSync(note, { force: true });
    };
    if (this.kept > 0) forgetTry();
    const path = this.kept > 0 ? this.prepare(now, occasion) : null;
    try {
      if (path) {
        beginStep('Making a backup');
        createPrivately(note, this.database);
        writeFileSync(note, basename(path));
        copyTo(db, path);
      }
      db.transaction(() => {
        change();
        beginStep('Saving', true);
      }).immediate();
    } catch (error) {
      if (path) forgetTry();
      throw error;
    }
    rmSync(note, { force: true });
    for (const old of path ? this.outdatedBy(path) : []) rmSync(old);
    return path;
  }

  /** Removes what a copy that was cut short has left. */
  tidy(): void {
    for (const folder of new Set([dirname(this.database), dirname(this.real), this.folder]))
      removePartials(folder);
  }
}

function copiesIn(folder: string, stem: string, form: RegExp): Copy[] {
  return namesIn(folder)
    .sort()
    .flatMap((name) => {
      const [, itsStem, ...time] = form.exec(name) ?? [];
      return itsStem === stem ? { path: join(folder, name), time: Date.parse(time.join(':')) } : [];
    });
}

function sizeOf(path: string): number {
  return statSync(path, { throwIfNoEntry: false })?.size ?? 0;
}

function freeBytesIn(folder: string): number {
  const { bavail, bsize } = statfsSync(folder);
  return bavail * bsize;
}
