import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { GAMES } from '../games/index.js';
import { openStoreForReading } from '../store/store.js';
import { guildsIn } from '../store/transfer/export.js';
import type { Config } from './config/config.js';

const PLAYGROUND_FILE = 'playground.db';

export function botDatabase({ databasePath, directory }: Config): string {
  return databasePath ?? join(directory, 'data', 'snarkas.db');
}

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
  const store = openStoreForReading(path, GAMES);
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
