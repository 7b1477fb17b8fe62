import { expect, test } from 'vitest';
import { range } from '../../src/lib/lists.js';
import { buttonsOf } from '../../src/local-discord/message-parts.js';
import { openWorld } from '../support/open-world.js';
import { dangles } from './dangles.js';

test('when many tables move at once, tokens take the overflow and nothing waits', async () => {
  const world = await openWorld();
  const { discord } = world;
  const [ana] = world.people('Ana');
  const lobbies = [];
  for (const host of world.people(...range(80).map((number) => `Host ${number}`))) {
    const channel = discord.addChannel(world.guild);
    const { message } = await world.run(host, '/snap start', channel);
    await world.press(host, 'Add computer', message);
    discord.chat(ana, channel, 'hello');
    lobbies.push({ host, channel, message });
  }
  for (const { host, message } of lobbies) discord.press(host, message, 'Start');
  await world.settle();
  const tables = lobbies.map(({ channel }) => world.sees(null, channel).at(-1)!);
  expect(tables.filter((it) => !buttonsOf(it).some(({ label }) => label === 'SNAP!'))).toEqual([]);
  expect(tables.filter(dangles)).toEqual([]);
  expect(tables.filter((it) => !it.repliesTo).length).toBeLessThanOrEqual(25);
  expect(tables.filter((it) => !it.repliesTo).length).toBeGreaterThan(10);
  expect(discord.traffic.byStatus[429]).toBeUndefined();
});
