// `pm2 --watch` would restart the bot at each write to its database, until Discord resets the token.
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import type { Logger } from 'pino';
import { DAY, SECOND, systemClock } from '../lib/clock.js';
import { requireWritable } from './databases.js';

const TIME_TO_NOTICE = 3 * SECOND;
const WATCHED =
  'Not started: pm2 --watch would restart the bot at every play. Remove it with pm2 delete, and start it without --watch.';

/**
 * pm2 doesn't say which files it ignores, so this writes one beside the database and sees what happens. The start
 * that follows finds the file. Returns whether the bot may go on.
 */
export async function escapesPm2Watch(
  database: string,
  stop: Promise<unknown>,
  log: Logger,
): Promise<boolean> {
  const { pm_id: id, watch, watch_delay: delay = 0, restart_time: restarts = '0' } = process.env;
  const bait = `${database}.watched`;
  if (id === undefined || watch === 'false') return true;
  const lasts = (ms: number): Promise<boolean> =>
    new Promise((resolve) => {
      systemClock.after(ms, () => resolve(true));
      void stop.then(() => resolve(false));
    });

  // Only the very next start can have been caused by the file.
  if (existsSync(bait) && readFileSync(bait, 'utf8') === String(Number(restarts) - 1)) {
    // pm2 would answer an exit with another start.
    do log.error(WATCHED);
    while (await lasts(DAY));
    return false;
  }
  requireWritable(database);
  mkdirSync(dirname(bait), { recursive: true });
  writeFileSync(bait, restarts);
  if (!(await lasts(TIME_TO_NOTICE + Number(delay)))) return false;
  rmSync(bait, { force: true });
  return true;
}
