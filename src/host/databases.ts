import { accessSync, constants, existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { MODULES } from '../features/index.js';
import { HostError } from '../lib/host-error.js';
import { packageFile } from '../lib/package-files.js';
import { beginStep } from '../lib/progress.js';
import { isPlaygroundClub } from '../playground/ids.js';
import { namesIn } from '../store/database/copy.js';
import { explained, openChecked } from '../store/database/file.js';
import { versionOf } from '../store/database/migrations.js';
import { nearest, SIDE_FILES } from '../store/database/paths.js';
import type { Database } from '../store/database/sqlite.js';
import { isCurrent, openStore, openStoreForReading, type LiveStore } from '../store/store.js';
import { guildsIn } from '../store/transfer/export.js';
import { Backups } from './backups.js';
import { botDatabase, type Config } from './config/config.js';
import { runLongJob, type Onlooker } from './database/long-job.js';

const PLAYGROUND_FILE = 'playground.db';
/** The working directory in deploy/snarkas-bot.service. */
const SERVICE_FOLDER = '/var/lib/snarkas-bot';

/** Whether the host has set a token, even one that is wrong. */
export function meansRealBot({ token, problems }: Config): boolean {
  return token !== undefined || problems.some(({ setting }) => setting === 'DISCORD_TOKEN');
}

/** DATABASE_PATH, unless that is a real bot's: there is a token, or the file holds another club. */
export function playgroundDatabase(config: Config): string {
  const path = botDatabase(config);
  const beside = join(dirname(path), PLAYGROUND_FILE);
  if (config.databasePath === undefined || meansRealBot(config)) return beside;
  if (!existsSync(path)) return path;
  const store = openStoreForReading(path, MODULES);
  try {
    return guildsIn(store).every(isPlaygroundClub) ? path : beside;
  } finally {
    store.close();
  }
}

/** The bot's database; or the playground's, for a host who has so far only played there. */
export function databaseToRead(config: Config): string {
  const path = botDatabase(config);
  const playground = join(dirname(path), PLAYGROUND_FILE);
  const onlyPlayed = config.databasePath === undefined && !meansRealBot(config) && !existsSync(path);
  return onlyPlayed && existsSync(playground) ? playground : path;
}

/** The clubs that have games in a database of any version. */
export function clubsWithGames(db: Database): string[] {
  return db.prepare('SELECT DISTINCT guild_id FROM games').pluck().all() as string[];
}

/** Refuses to begin a database where there is no sign of a bot, while there is one elsewhere. Throws HostError. */
export function requireBotsPlace(config: Config): void {
  const path = botDatabase(config);
  if (config.databasePath !== undefined || existsSync(path)) return;
  const others = namesIn(dirname(path)).filter(
    (name) => name !== PLAYGROUND_FILE && existsSync(join(dirname(path), `${name}.lock`)),
  );
  if (others.length > 0 && !existsSync(`${path}.lock`))
    throw new HostError(
      `${dirname(path)} has ${others.join(' and ')}, so set DATABASE_PATH to the database that you mean. Nothing was changed.`,
    );
  const hasBot = (folder: string): boolean => existsSync(join(folder, 'data', 'snarkas.db'));
  const isSetUp = (folder: string): boolean => hasBot(folder) || existsSync(join(folder, '.env'));
  if (meansRealBot(config) || isSetUp(config.directory) || existsSync(dirname(path))) return;
  const home =
    foldersAbove(config.directory).find(hasBot) ?? [SERVICE_FOLDER, packageFile('.')].find(isSetUp);
  if (home)
    throw new HostError(
      `The bot seems to run in ${home}, and would never look in ${config.directory}. Run this there, or set DATABASE_PATH. Nothing was changed.`,
    );
}

function foldersAbove(path: string): string[] {
  return path === dirname(path) ? [] : [dirname(path), ...foldersAbove(dirname(path))];
}

export function requireWritable(path: string): void {
  const folder = nearest(dirname(path));
  const files = ['', '.lock', ...SIDE_FILES].map((suffix) => path + suffix).filter(existsSync);
  // The trailing dot fails if the "folder" is a file.
  for (const target of [...files, `${folder}/.`])
    try {
      accessSync(target, constants.W_OK);
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      const what = files.includes(target) ? target : `the folder of ${path}`;
      throw new HostError(
        `Can't write to ${what} (${code}). Run this as the user who owns it, let this user write there, or set DATABASE_PATH.`,
      );
    }
}

/** Opens a database for writing, and backs it up first if it needs an upgrade. Throws HostError. */
export function openWithBackups(config: Config, path: string): { store: LiveStore; backups: Backups } {
  requireWritable(path);
  const backups = new Backups(path, config.backupsKept);
  return {
    store: openStore(path, MODULES, (upgrade, { sql }) => backups.around(upgrade, sql.db, Date.now())),
    backups,
  };
}

/** Does what could hold up a start for minutes, in a way that can be watched and stopped. Throws HostError. */
export async function prepareIfDue(config: Config, database: string, onlooker: Onlooker): Promise<void> {
  requireWritable(database);
  if (!existsSync(database)) return tellOfOtherCopies(config, database, onlooker);
  const isDue = peek(database, (db) =>
    isCurrent(db, MODULES) ? db.prepare('SELECT 1 FROM unwiped').get() : versionOf(db) > 0,
  );
  if (isDue) onlooker.say(await runLongJob(config, { name: 'prepare', database }, onlooker));
}

/** Upgrades a database, and finishes the wipe after an erasure. Returns what to tell the host. */
export function prepare(config: Config, path: string): string {
  beginStep(`Checking ${path}`);
  let outcome = `${path} is ready.`;
  const store = openStore(path, MODULES, (upgrade, { sql }) => {
    outcome = upgradedLine(path, new Backups(path, config.backupsKept).around(upgrade, sql.db, Date.now()));
  });
  try {
    if (store.erasures.isWipeDue) beginStep('Clearing the file of erased data');
    store.erasures.wipeAtOnce();
    return outcome;
  } catch (error) {
    throw explained(error, path);
  } finally {
    store.close();
  }
}

export function upgradedLine(path: string, backup: string | null): string {
  return `Upgraded ${path}, which older versions can't open now.${backup ? ` To go back, restore ${backup}` : ''}`;
}

/** A bot that begins with nothing may have lost its file. Earlier releases restored into the playground's. */
function tellOfOtherCopies(config: Config, database: string, { say }: Onlooker): void {
  const backups = new Backups(database, config.backupsKept);
  const playground = join(dirname(database), PLAYGROUND_FILE);
  const isMisplaced = peek(playground, clubsWithGames)?.some((id) => !isPlaygroundClub(id));
  const copy = backups.copies()[0] ?? (isMisplaced && playground);
  if (copy)
    say(
      `${database} is missing, so the bot starts empty. To bring its games back, stop it and run: snarkas-bot restore ${copy}`,
    );
}

/** Undefined for a file that is missing, blank or faulty. Whoever opens it in earnest says what is wrong. */
function peek<T>(path: string, look: (db: Database) => T): T | undefined {
  let db: Database | undefined;
  try {
    return look((db = openChecked(path, 0)));
  } catch (error) {
    if (explained(error, path) instanceof HostError) return undefined;
    throw error;
  } finally {
    db?.close();
  }
}
