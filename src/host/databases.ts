import { accessSync, constants, existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { MODULES } from '../features/index.js';
import { HostError } from '../lib/host-error.js';
import { SIDE_FILES } from '../store/database/file.js';
import { openStore, openStoreForReading, type LiveStore } from '../store/store.js';
import { guildsIn } from '../store/transfer/export.js';
import { Backups } from './backups.js';
import { botDatabase, type Config } from './config/config.js';

const PLAYGROUND_FILE = 'playground.db';

/** Whether the host has set a token, even one that is wrong. */
export function meansRealBot({ token, problems }: Config): boolean {
  return token !== undefined || problems.some(({ setting }) => setting === 'DISCORD_TOKEN');
}

/** DATABASE_PATH, unless that is a real bot's: there is a token, or the file holds other servers than these. */
export function playgroundDatabase(config: Config, playgroundGuilds: readonly string[]): string {
  const path = botDatabase(config);
  const beside = join(dirname(path), PLAYGROUND_FILE);
  if (config.databasePath === undefined || meansRealBot(config)) return beside;
  if (!existsSync(path)) return path;
  const store = openStoreForReading(path, MODULES);
  try {
    return guildsIn(store).every((id) => playgroundGuilds.includes(id)) ? path : beside;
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

export function requireWritable(path: string): void {
  let folder = dirname(path);
  while (!existsSync(folder) && folder !== dirname(folder)) folder = dirname(folder);
  const files = ['', ...SIDE_FILES].map((suffix) => path + suffix).filter(existsSync);
  // The trailing dot fails if the "folder" is a file.
  for (const target of [...files, `${folder}/.`])
    try {
      accessSync(target, constants.W_OK);
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      const what = files.includes(target) ? target : `the folder of ${path}`;
      throw new HostError(
        `Can't write to ${what} (${code}). Let this user write there, or set DATABASE_PATH.`,
      );
    }
}

/** Opens a database for writing, and backs it up first if it needs an upgrade. Throws HostError. */
export function openWithBackups(config: Config, path: string): { store: LiveStore; backups: Backups } {
  requireWritable(path);
  const backups = new Backups(path, config.backupsKept);
  return {
    store: openStore(path, MODULES, (upgrade, db) => backups.around(upgrade, db, Date.now())),
    backups,
  };
}
