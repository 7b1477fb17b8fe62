import { pino } from 'pino';
import { onTestFinished } from 'vitest';
import { startBot } from '../../src/bot.js';
import type { BotOptions } from '../../src/discord/setup/bot-options.js';
import { MODULES } from '../../src/features/index.js';
import { LocalDiscord } from '../../src/local-discord/local-discord.js';
import { openStore } from '../../src/store/store.js';
import { scratch } from '../support/scratch.js';
import type { LogLine } from '../support/world.js';

/** Starts a bot of its own on that Discord, without waiting for it. */
export function anotherBot(discord: LocalDiscord, options: Partial<BotOptions> = { clock: discord.clock }) {
  const warnings: string[] = [];
  const write = (line: string) => void warnings.push((JSON.parse(line) as LogLine).msg);
  const store = openStore(`${scratch()}/other.db`, MODULES);
  const log = pino({ level: 'warn' }, { write });
  const starting = startBot({ token: discord.token, apiUrl: discord.apiUrl, store, log, ...options });
  onTestFinished(async () => {
    await (await starting).stop();
    store.close();
  });
  return { starting, store, warnings };
}

export const noFaces = ({ route }: { route: string }) =>
  route.endsWith('/emojis') ? ({ kind: 'error', status: 404 } as const) : undefined;
