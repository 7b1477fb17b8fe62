import { createInterface } from 'node:readline/promises';
import { HostError } from '../lib/host-error.js';
import { explained, requireFile } from '../store/database/file.js';

import type { Store } from '../store/store.js';
import { guildsIn } from '../store/transfer/export.js';
import { GRACE_DAYS } from './backups.js';
import type { Config } from './config/config.js';
import { databaseToRead, openWithBackups } from './databases.js';
import { withTables } from './offline-tables.js';

export interface EraseRequest {
  readonly guild: string;
  readonly user?: string;
  readonly yes?: boolean;
}

/** Erases a server, or one person from it, while the bot is stopped. Returns what to tell the host. */
export async function erase(
  config: Config,
  { guild, user, yes }: EraseRequest,
  confirm = ask,
): Promise<string> {
  const path = databaseToRead(config);
  requireFile(path);
  const { store, backups } = openWithBackups(config, path);
  try {
    const whose = user ? `user ${user} in server ${guild}` : `server ${guild}`;
    const isKnown = user ? store.erasures.knows(guild, user) : guildsIn(store).includes(guild);
    // An export or a backup may still have them.
    if (!isKnown && user && yes) store.erasures.eraseAtOnce(guild, user);
    if (!isKnown) return `${path} has nothing of ${whose}.`;
    const what = `${whose} (games: ${store.erasures.countGames(guild, user)})`;
    if (!yes && !(await confirm(`This erases the data of ${what} from ${path}, for good.`)))
      throw new HostError('Nothing was erased.');
    const isWiped = user ? await erasePerson(store, guild, user) : store.erasures.eraseGuild(guild);
    return [
      `Erased ${what} from ${path}`,
      ...store.modules.features.map((it) => it.leftToDo?.(store, guild)),
      !isWiped &&
        'Another program is reading the database, so old copies of the rows stay in its files until the next start.',
      backups.list().length > 0 &&
        `The backups in ${backups.folder} still have the data, until newer ones replace them. A restore won't bring it back.`,
      ...backups
        .setAside()
        .map(
          (it) => `${it.path} may have it too. Delete that, or the running bot does in ${GRACE_DAYS} days.`,
        ),
    ]
      .filter(Boolean)
      .join('\n');
  } catch (error) {
    throw explained(error, path);
  } finally {
    store.close();
  }
}

async function ask(warning: string): Promise<boolean> {
  if (!process.stdin.isTTY) throw new HostError(`${warning} To go ahead, add --yes. Nothing was erased.`);
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  const answer = await terminal.question(`${warning}\nType yes to go ahead: `).catch(() => '');
  terminal.close();
  return answer.trim().toLowerCase() === 'yes';
}

function erasePerson(store: Store, guild: string, user: string): Promise<boolean> {
  return withTables(store, (tables) => {
    tables.wake((id) => id === guild);
    return store.erasures.erasePerson(guild, user, tables);
  });
}
