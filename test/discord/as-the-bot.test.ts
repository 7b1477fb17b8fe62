import { expect, onTestFinished, test } from 'vitest';
import { SpareTime } from '../../src/discord/display/spare-time.js';
import { DiscordClock } from '../../src/discord/gateway/discord-clock.js';
import { Api } from '../../src/discord/rest/api.js';
import { Channels } from '../../src/discord/rest/channels.js';
import { FollowUps } from '../../src/discord/rest/follow-ups.js';
import { Observations } from '../../src/discord/rest/observations.js';
import { HOUR, SECOND } from '../../src/lib/clock.js';
import { range } from '../../src/lib/lists.js';
import { Work } from '../../src/lib/work.js';
import { textOf } from '../../src/local-discord/message-parts.js';
import { pushTextOf } from '../../src/local-discord/message-rules.js';
import { button, note, ping } from '../../src/views/components.js';
import { SILENT_LOG } from '../support/logs.js';
import { openWorld } from '../support/open-world.js';

async function withChannels() {
  const world = await openWorld();
  const { clock, discord } = world;
  const [log, work] = [SILENT_LOG, new Work()];
  const observations = new Observations(log);
  const spareTime = new SpareTime(work);
  const api = new Api(discord.token, discord.apiUrl, { clock, work, log, observations });
  onTestFinished(() => api.close());
  const followUps = new FollowUps(world.store.followUps, log);
  const channels = new Channels({
    api,
    followUps,
    hasBot: () => true,
    clock: new DiscordClock(clock),
    log,
    observations,
    spareTime,
  });
  return { world, work, channels, place: { guildId: world.guild.id, channelId: world.channel.id } };
}

test('with no table, the bot posts once, pings in plain text, edits, and says when it cannot', async () => {
  const { world, work, channels, place } = await withChannels();
  const [ana] = world.people('Ana');
  world.discord.fault = () => ((world.discord.fault = undefined), { kind: 'reset', when: 'after' });
  const posting = channels.post(place, note('News'), 'news');
  await world.eventually(() => !world.discord.fault && work.inFlight === 0);
  await world.advance(SECOND);
  const messageId = await posting;
  expect(await channels.edit(place, messageId!, note('Later news'))).toBe('edited');
  await channels.post(place, ping([ana.id], `<@${ana.id}> your match`, button('Ready', 'ready')), 'ping');
  expect(world.sees(null).map((it) => [textOf(it), pushTextOf(it), it.pinged])).toEqual([
    ['Later news', null, []],
    [`<@${ana.id}> your match`, `<@${ana.id}> your match`, [ana.id]],
  ]);

  world.discord.deleteMessage(world.sees(null)[0]!);
  expect(await channels.edit(place, messageId!, note('Gone'))).toBe('gone');
  world.channel.botPermissions = 0n;
  expect(await channels.post(place, note('Refused'), 'refused')).toBeNull();
});

test('a route that was full opens again although the host’s clock is set back an hour', async () => {
  const { world, channels, place } = await withChannels();
  for (const number of range(6)) {
    if (number === 5) {
      Date.now = () => world.clock.now() - HOUR;
      world.clock.advance(6 * SECOND);
    }
    expect(await channels.post(place, note('News'), `news ${number}`)).not.toBeNull();
  }
});
