import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { MODULES } from '../../src/features/index.js';
import { readConfig } from '../../src/host/config/config.js';
import { importFile } from '../../src/host/transfer.js';
import { range } from '../../src/lib/lists.js';
import { menusOf, optionsOf } from '../../src/local-discord/message-parts.js';
import { openStoreForReading } from '../../src/store/store.js';
import { ChildBot } from '../support/child-bot.js';
import { scratch } from '../support/scratch.js';
import { pastThinking } from '../support/thinking.js';
import { startChild, startDiscord, until } from './real-time.js';

test.skipIf(process.platform === 'win32')('two shards become three, and every game plays on', async () => {
  const { discord, env } = await startDiscord(2);
  const cwd = scratch();
  const shard = (id: number, total: number) => ({
    cwd,
    env: {
      ...env,
      DISCORD_SHARD_IDS: `${id}`,
      DISCORD_SHARD_TOTAL: `${total}`,
      DATABASE_PATH: `${id}-of-${total}.db`,
      METRICS_PORT: '0',
    },
  });
  const liveTables = async (bot: ChildBot) =>
    Number(/^snarkas_live_tables (\d+)/m.exec(await (await fetch(`${bot.metricsUrl}/metrics`)).text())![1]);
  const exportOf = async (id: number, total: number) =>
    (await ChildBot.run({ ...shard(id, total), args: ['export'] })).stdout;
  const applicationWrites = () =>
    Object.keys(discord.traffic.byRoute).filter((it) => /^(PUT|POST) \/app/.test(it));

  // Of two shards these are on 0, 1, 0, 1; of three, on 0, 1, 2, 0.
  const servers = range(4).map(() => {
    const guild = discord.addGuild();
    const people = ['Ana', 'Ben'].map((name) => discord.addMember(guild, name));
    return { guild, channel: discord.addChannel(guild), people };
  });

  /** Whoever is in turn asks for their hand, and plays a card from it. */
  async function playOnce({ channel, people }: (typeof servers)[number]) {
    for (const person of people) {
      const asked = discord.run(person, channel, '/snarkas hand');
      await pastThinking(asked);
      if (menusOf(asked.message)[0]!.disabled) continue;
      return void (await discord.choose(person, asked.message, optionsOf(asked.message)[0]!.value).done);
    }
  }

  const follower = await startChild(shard(1, 2));
  await until(discord, () => discord.traffic.byRoute['GET /applications/{application_id}/emojis']);
  expect(applicationWrites()).toEqual([]);
  const leader = await startChild(shard(0, 2));
  await until(discord, () => applicationWrites().length === 2);

  for (const server of servers) {
    const [ana, ben] = server.people;
    const lobby = discord.run(ana!, server.channel, '/snarkas start');
    await pastThinking(lobby);
    await discord.press(ben!, lobby.message, 'Join').done;
    await discord.press(ana!, lobby.message, 'Start').done;
    await playOnce(server);
  }
  expect(await Promise.all([leader, follower].map(liveTables))).toEqual([2, 2]);
  await Promise.all([leader.stop(), follower.stop()]);

  // The new shard 2 is given everything, to show that it leaves other shards' games alone.
  for (const [old, text] of (await Promise.all([exportOf(0, 2), exportOf(1, 2)])).entries()) {
    writeFileSync(join(cwd, `${old}.json`), text);
    for (const id of range(3)) importFile(readConfig(shard(id, 3).env, cwd), `${old}.json`, id !== 2);
  }
  discord.shards = 3;
  const three = await Promise.all(range(3).map((id) => startChild(shard(id, 3))));
  expect(await Promise.all(three.map(liveTables))).toEqual([2, 1, 1]);
  for (const server of servers) await playOnce(server);
  await Promise.all(three.map((bot) => bot.stop()));

  const playsPerServer = range(3).map((id) => {
    const store = openStoreForReading(join(cwd, `${id}-of-3.db`), MODULES);
    const games = store.games.awake().filter((game) => game.kind === 'snarkas');
    store.close();
    return servers.map(
      ({ guild }) => games.find((game) => game.guildId === guild.id)?.state?.turnNumber ?? null,
    );
  });
  expect(playsPerServer).toEqual([
    [2, null, null, 2],
    [null, 2, null, null],
    [1, 1, 2, 1],
  ]);
  expect(discord.traffic.byRoute['PUT /applications/{application_id}/commands']).toBe(1);
  expect([discord.traffic.malformed, discord.traffic.unanswered]).toEqual([[], []]);
});
