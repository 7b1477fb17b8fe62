import { expect, onTestFinished, test } from 'vitest';
import type { SnapState } from '../../src/games/snap/rules/types.js';
import { HOUR, steadyClock } from '../../src/lib/clock.js';
import { LocalDiscord } from '../../src/local-discord/local-discord.js';
import { textOf } from '../../src/local-discord/message-parts.js';
import { until } from '../host/real-time.js';
import { anotherBot, noFaces } from './another-bot.js';

test('Snap goes on when the host’s clock is set back an hour', async () => {
  const realNow = Date.now;
  const discord = await LocalDiscord.start({ clock: steadyClock, rateLimits: true });
  onTestFinished(() => ((Date.now = realNow), discord.close()));
  discord.fault = noFaces;
  const guild = discord.addGuild();
  const [channel, ana] = [discord.addChannel(guild), discord.addMember(guild, 'Ana')];
  const { starting, store } = anotherBot(discord, {});
  await starting;
  Date.now = () => realNow() - HOUR;
  const opened = discord.run(ana, channel, '/snap start computer:easy');
  await opened.done;
  // This cuts the first game's lesson short, which would pass in real time.
  await discord.press(ana, opened.message, 'SNAP!').done;
  const flips = () => (store.games.find(opened.id)?.state as SnapState).flips;
  await until(discord, () => flips() > 0 || textOf(opened.message).includes('Waiting'));
  expect(flips()).toBe(1);
});
