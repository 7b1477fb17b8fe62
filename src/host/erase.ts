import { createInterface } from 'node:readline/promises';
import { MODULES } from '../features/index.js';
import { HostError } from '../lib/host-error.js';
import { explained, lock, requireFile } from '../store/database/file.js';
import { openStoreForReading, type Store } from '../store/store.js';
import { guildsIn } from '../store/transfer/export.js';
import { GRACE_DAYS } from './backups.js';
import type { Config } from './config/config.js';
import { databaseToRead, openWithBackups, prepareIfDue, requireWritable } from './databases.js';
import type { Onlooker } from './database/long-job.js';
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
  onlooker?: () => Onlooker,
): Promise<string> {
  const path = databaseToRead(config);
  const { isKnown, games } = lookUp(path, guild, user);
  const whose = user ? `user ${user} in server ${guild}` : `server ${guild}`;
  const [what, nothing] = [`${whose} (games: ${games})`, `${path} has nothing of ${whose}.`];
  if (!isKnown && !(user && yes)) return nothing;
  if (!yes && !(await confirm(`This erases the data of ${what} from ${path}, for good.`)))
    throw new HostError('Nothing was erased.');
  if (onlooker) await prepareIfDue(config, path, onlooker());
  const { store, backups } = openWithBackups(config, path);
  try {
    if (!isKnown && user) {
      // An export or a backup may still have them.
      store.erasures.eraseAtOnce(guild, user);
      return nothing;
    }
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

/** It only reads, so that an older bot's database isn't upgraded for nothing. */
function lookUp(path: string, guild: string, user?: string): { isKnown: boolean; games: number } {
  let store: Store | undefined;
  try {
    requireFile(path);
    requireWritable(path);
    lock(path).close();
    store = openStoreForReading(path, MODULES);
    const isKnown = user ? store.erasures.knows(guild, user) : guildsIn(store).includes(guild);
    return { isKnown, games: store.erasures.countGames(guild, user) };
  } catch (error) {
    throw explained(error, path);
  } finally {
    store?.close();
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
