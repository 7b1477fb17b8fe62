import { expect, onTestFinished } from 'vitest';
import { openWorld } from '../support/open-world.js';
import type { WorldOptions } from '../support/world.js';

/** A world whose test fails on a refused request, a sixth follow-up, or a request to a channel as the bot. */
export async function openWorldOnTokens(options: WorldOptions = {}) {
  const world = await openWorld(options);
  const asTheBot: string[] = [];
  const followUps = new Map<string, number>();
  const mostFollowUps = (): number => Math.max(0, ...followUps.values());
  world.discord.on('request', ({ method, path, status }) => {
    if (path.startsWith('/channels')) asTheBot.push(`${method} ${path}`);
    if (method === 'POST' && path.startsWith('/webhooks') && status !== 429)
      followUps.set(path, (followUps.get(path) ?? 0) + 1);
  });
  onTestFinished(() => {
    expect(world.discord.traffic.refused).toEqual([]);
    expect(asTheBot).toEqual([]);
    expect(mostFollowUps()).toBeLessThanOrEqual(5);
  });
  return { world, asTheBot, mostFollowUps };
}
