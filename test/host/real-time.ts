import { once } from 'node:events';
import { onTestFinished } from 'vitest';
import { systemClock } from '../../src/lib/clock.js';
import { LocalDiscord } from '../../src/local-discord/local-discord.js';
import { ChildBot, type ChildOptions } from '../support/child-bot.js';

/** A local Discord on the real clock, which is the one that a child process has. */
export async function startDiscord(shards = 1) {
  const discord = await LocalDiscord.start({ clock: systemClock, shards });
  onTestFinished(() => discord.close());
  return { discord, env: { DISCORD_TOKEN: discord.token, DISCORD_API_URL: discord.apiUrl } };
}

export async function startChild(options: ChildOptions) {
  const child = await ChildBot.start(options);
  onTestFinished(async () => void (await child.stop('SIGKILL')));
  return child;
}

/** Waits, request by request, until the bot has brought something about. */
export async function until<T>(discord: LocalDiscord, look: () => T): Promise<NonNullable<T>> {
  const signal = AbortSignal.timeout(45_000);
  for (;;) {
    const found = look();
    if (found) return found;
    await once(discord, 'request', { signal });
  }
}
