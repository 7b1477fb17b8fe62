import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { MODULES } from '../../src/features/index.js';
import { readConfig } from '../../src/host/config/config.js';
import { erase } from '../../src/host/erase.js';
import { importFile } from '../../src/host/transfer.js';
import { HOUR, MINUTE } from '../../src/lib/clock.js';
import { shardOf } from '../../src/lib/club-ids.js';
import { range } from '../../src/lib/lists.js';
import { openStoreForReading } from '../../src/store/store.js';
import { guildsIn } from '../../src/store/transfer/export.js';
import { ChildBot } from '../support/child-bot.js';
import { Host } from '../support/host.js';
import { openWorld } from '../support/open-world.js';
import { gather } from '../support/places.js';
import { scratch } from '../support/scratch.js';
import { SnarkasGame } from '../support/snarkas.js';

/** Ana has a game in progress in a group chat, after one that ended, and another in a server. */
async function played() {
  const world = await openWorld();
  const { discord } = world;
  const { channel, clubId, people } = gather(discord, 'group', 'Ana', 'Ben');
  await (await SnarkasGame.start(world, people, '', channel)).skip();
  const game = await SnarkasGame.start(world, people, '', channel);
  await game.playUntil(() => game.plays.length === 3);
  const [ana] = people;
  const [cy] = world.people('Cy');
  await SnarkasGame.start(world, [discord.addMember(world.guild, 'Ana', { id: ana.id }), cy]);

  const cli = (...args: string[]) =>
    ChildBot.run({ cwd: scratch(), env: { DATABASE_PATH: world.databasePath }, args });
  const loseDatabase = () =>
    ['', '-wal', '-shm'].forEach((it) => rmSync(world.databasePath + it, { force: true }));
  async function playOn(): Promise<void> {
    const table = world.table(channel);
    for (const member of people)
      await world.press(member, 'My hand', world.withButton(null, 'My hand', channel) ?? table);
    await game.playUntil();
    expect([game.record.status, discord.traffic.refused]).toEqual(['finished', []]);
  }
  return { world, host: new Host(world), channel, clubId, ana, game, cli, loseDatabase, playOn };
}

const clubsOf = (text: string) => [
  ...new Set(JSON.parse(text).games.map((it: { guildId: string }) => it.guildId)),
];

test('export takes a conversation by either id, and a person’s copy has theirs', async () => {
  const { world, channel, clubId, ana, cli } = await played();
  const [marked, bare] = [await cli('export', '--guild', clubId), await cli('export', '--guild', channel.id)];
  expect([clubsOf(marked.stdout), marked.stderr]).toEqual([[clubId], '']);
  expect([bare.stdout, bare.stderr]).toEqual([marked.stdout, '']);
  expect(clubsOf((await cli('export', '--user', ana.id)).stdout)).toEqual([world.guild.id, clubId]);
  expect((await cli('export', '--guild', '7')).stderr).toContain('nothing of a server or conversation 7');
  expect(await cli('export', '--guild', 'Friends')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('Copy Channel ID'),
  });
});

test.each([0, 2 * HOUR])('a conversation’s game plays on after an import, %i ms later', async (wait) => {
  const { world, host, game, loseDatabase, playOn } = await played();
  const text = host.export();
  await world.stopBot();
  loseDatabase();
  world.clock.advance(wait);
  expect(await host.import(text)).toContain('Servers: 1\n  Conversations: 1\n  Games: 3 added');
  expect(JSON.parse(host.export()).gems).toEqual(JSON.parse(text).gems);
  await world.advance(5 * MINUTE);
  expect(game.plays).toHaveLength(3);
  await playOn();
});

test('and after a restore', async () => {
  const { world, host, game, loseDatabase, playOn } = await played();
  const backup = host.backup();
  await world.stopBot();
  loseDatabase();
  world.clock.advance(2 * HOUR);
  await host.restore(backup);
  expect(game.plays).toHaveLength(3);
  await playOn();
});

test('resharding deals conversations to shard 0 alone', async () => {
  const { world, host, clubId } = await played();
  const cwd = scratch();
  writeFileSync(join(cwd, 'all.json'), host.export());
  for (const id of range(3)) {
    const env = { DISCORD_SHARD_TOTAL: '3', DISCORD_SHARD_IDS: `${id}`, DATABASE_PATH: `${id}.db` };
    expect(importFile(readConfig(env, cwd), 'all.json', true)).toContain(
      id === 0 ? 'Conversations: 1\n' : 'Conversations: 0, and 1 of other shards left out',
    );
    const store = openStoreForReading(join(cwd, `${id}.db`), MODULES);
    expect(guildsIn(store)).toEqual([
      ...(shardOf(world.guild.id, 3) === id ? [world.guild.id] : []),
      ...(id === 0 ? [clubId] : []),
    ]);
    store.close();
  }
});

test('an erased conversation stays out of a restore, and an import says that it is back', async () => {
  const { world, host, channel, clubId } = await played();
  const [backup, text] = [host.backup(), host.export()];
  expect(await host.whileStopped((config) => erase(config, { guild: channel.id, yes: true }))).toContain(
    `Erased conversation ${clubId} (games: 2)`,
  );
  expect(host.export()).not.toContain(channel.id);
  expect(await host.restore(backup)).toContain(`Left out conversation ${clubId}`);
  expect(clubsOf(host.export())).toEqual([world.guild.id]);
  expect(await host.import(text)).toContain(`now back: conversation ${clubId}`);
  await expect(host.import(text.replaceAll(clubId, `group-${channel.id}`))).rejects.toThrow(
    "expected a server's id, or dm- and a conversation's",
  );
});

test('erase takes a person from one conversation, or from everywhere, and a restore repeats that', async () => {
  const { world, host, channel, clubId, ana, cli } = await played();
  const backup = host.backup();
  const whereIsAna = () => guildsIn(world.store).filter((id) => world.store.erasures.knows(id, ana.id));
  expect(
    await host.whileStopped((config) => erase(config, { guild: channel.id, user: ana.id, yes: true })),
  ).toContain(`user ${ana.id} in conversation ${clubId} (games: 2)`);
  expect(whereIsAna()).toEqual([world.guild.id]);
  expect(await host.restore(backup)).toMatch(
    new RegExp(`Erased user ${ana.id} .* in conversation ${clubId}`),
  );
  expect(whereIsAna()).toEqual([world.guild.id]);

  const other = gather(world.discord, 'direct', 'Di');
  await world.run(
    world.discord.addMember(other.channel.guild, 'Ana', { id: ana.id }),
    '/snarkas start',
    other.channel,
  );
  const [neither, asked, done] = await host.whileStopped(async () => [
    await cli('erase', '--yes'),
    await cli('erase', '--user', ana.id),
    await cli('erase', '--user', ana.id, '--yes'),
  ]);
  expect(neither).toMatchObject({ code: 1, stderr: expect.stringContaining('Say what to erase') });
  expect(asked).toMatchObject({ code: 1, stderr: expect.stringContaining('Nothing was erased') });
  expect(done?.stdout).toContain(`in server ${world.guild.id}, conversation ${other.clubId} (games: 2)`);
  expect(host.export()).not.toContain(ana.id);
});
