import { createInterface } from 'node:readline/promises';
import { MODULES } from '../features/index.js';
import { clubInWords, clubsMeantBy } from '../lib/club-ids.js';
import { HostError } from '../lib/host-error.js';
import { sum } from '../lib/lists.js';
import { explained, lock, requireFile } from '../store/database/file.js';
import { ANY_CLUB } from '../store/lists/erased.js';
import { openStoreForReading, type Store } from '../store/store.js';
import { guildsIn } from '../store/transfer/export.js';
import { GRACE_DAYS } from './backups.js';
import type { Config } from './config/config.js';
import { databaseToRead, openWithBackups, prepareIfDue, requireWritable } from './databases.js';
import type { Onlooker } from './database/long-job.js';
import { withTables } from './offline-tables.js';

export interface EraseRequest {
  readonly guild?: string;
  readonly user?: string;
  readonly yes?: boolean;
}

/** Erases a club, or one person from it or from all, while the bot is stopped. Returns what to tell the host. */
export async function erase(
  config: Config,
  { guild, user, yes }: EraseRequest,
  confirm = ask,
  onlooker?: () => Onlooker,
): Promise<string> {
  if (!guild && !user)
    throw new HostError(
      'Say what to erase: --guild for a server or conversation, --user for a person, or both.',
    );
  const path = databaseToRead(config);
  const meant = guild ? clubsMeantBy(guild) : undefined;
  const { clubs, games } = lookUp(path, meant, user);
  const whose = (where?: string): string => [user && `user ${user}`, where].filter(Boolean).join(' in ');
  const what = `${whose(clubs.map(clubInWords).join(', '))} (games: ${games})`;
  const nothing = `${path} has nothing of ${whose(guild && `a server or conversation ${guild}`)}.`;
  if (clubs.length === 0 && !(user && yes)) return nothing;
  if (!yes && !(await confirm(`This erases the data of ${what} from ${path}, for good.`)))
    throw new HostError('Nothing was erased.');
  if (onlooker) await prepareIfDue(config, path, onlooker());
  const { store, backups } = openWithBackups(config, path);
  try {
    if (user) leaveTables(store, clubs, user);
    // An export or a backup may still have somebody who is unknown here.
    const scopes = meant ? (clubs.length > 0 ? clubs : meant) : [ANY_CLUB];
    const { erasures } = store;
    const isWiped = scopes
      .map((id) => (user ? erasures.eraseAtOnce(id, user) : erasures.eraseGuild(id)))
      .at(-1);
    if (clubs.length === 0) return nothing;
    return [
      `Erased ${what} from ${path}`,
      ...new Set(clubs.flatMap((id) => store.modules.features.map((it) => it.leftToDo?.(store, id)))),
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
function lookUp(path: string, meant?: readonly string[], user?: string): { clubs: string[]; games: number } {
  let store: Store | undefined;
  try {
    requireFile(path);
    requireWritable(path);
    lock(path).close();
    const { erasures } = (store = openStoreForReading(path, MODULES));
    const clubs = guildsIn(store).filter(
      (id) => (meant?.includes(id) ?? true) && (!user || erasures.knows(id, user)),
    );
    return { clubs, games: sum(clubs.map((id) => erasures.countGames(id, user))) };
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

function leaveTables(store: Store, clubs: readonly string[], user: string): void {
  withTables(store, (tables) => {
    tables.wake((id) => clubs.includes(id));
    for (const id of clubs) tables.withdraw(id, user);
  });
}
