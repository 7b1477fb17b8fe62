import { rm } from 'node:fs/promises';
import type { Logger } from 'pino';
import { DAY, HOUR, MINUTE } from '../../lib/clock.js';
import { HostError } from '../../lib/host-error.js';
import { Supervisor } from '../../lib/supervisor.js';
import { Work } from '../../lib/work.js';
import { diskWork } from '../../store/database/checkpoints.js';
import { SIDE_FILES } from '../../store/database/paths.js';
import type { LiveStore } from '../../store/store.js';
import { predatesErasure } from '../../store/transfer/restore.js';
import { GRACE_DAYS, type Backups } from '../backups.js';

/** What a running bot does about copies of its data: it finishes erasures, deletes old copies and makes backups. */
export class Chores {
  private readonly copies: Supervisor;

  constructor(
    private readonly store: LiveStore,
    private readonly backups: Backups,
    private readonly log: Logger,
  ) {
    const complaint = 'No backup was made';
    this.copies = new Supervisor({ patience: HOUR, log, work: new Work(), idleLife: 0, complaint });
  }

  /** Resolves to how long the next round can wait. */
  async run(now: number): Promise<number> {
    try {
      await this.store.erasures.resume();
      await this.deleteOldCopies(now - GRACE_DAYS * DAY);
      return (await this.backUpIfDue(now)) ? MINUTE : HOUR;
    } catch (err) {
      if (err instanceof HostError) this.log.warn(err.message);
      else this.log.warn({ err }, 'No backup was made');
      return HOUR;
    }
  }

  async close(): Promise<void> {
    await this.copies.close();
    this.backups.tidy();
  }

  /** Copies that no newer one replaces would otherwise keep erased people for ever. */
  private async deleteOldCopies(due: number): Promise<void> {
    const { store, backups, log } = this;
    for (const { path, time } of [...backups.setAside(), ...(backups.kept === 0 ? backups.list() : [])]) {
      if (time > due || !store.sql.db.open || !predatesErasure(store, path, due)) continue;
      for (const suffix of [...SIDE_FILES, '.lock', '']) await rm(path + suffix, { force: true });
      log.info(`Deleted ${path}, because data has been erased that it may hold`);
    }
  }

  /** False if it failed. A database that was never used gets none, so that it can't push out those of a lost one. */
  private async backUpIfDue(now: number): Promise<boolean> {
    const { store, backups, log } = this;
    if (!store.sql.db.open || !backups.isDue(now)) return true;
    const isUsed = store.sql.row('SELECT 1 FROM games UNION ALL SELECT 1 FROM erased');
    if (!isUsed || store.erasures.unfinished().length > 0) return true;
    const copy = backups.prepare(now);
    const { path, identities } = store.file;
    if (!(await this.copies.run(diskWork({ path, identities, task: { copy } })))) return false;
    for (const old of backups.outdatedBy(copy)) await rm(old);
    log.info(`Made a backup, ${copy}`);
    return true;
  }
}
