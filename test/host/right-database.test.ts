// No command leaves the bot with a database that it can't open or won't look at.
import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readConfig } from '../../src/host/config/config.js';
import { prepareIfDue, requireBotsPlace } from '../../src/host/databases.js';
import { erase } from '../../src/host/erase.js';
import { backUp, importFile, restoreFile } from '../../src/host/transfer.js';
import { packageFile } from '../../src/lib/package-files.js';
import { shardOf } from '../../src/lib/club-ids.js';
import { CLUB_ID } from '../../src/playground/ids.js';
import { versionOf } from '../../src/store/database/migrations.js';
import { connect } from '../../src/store/database/sqlite.js';
import { guildsIn } from '../../src/store/transfer/export.js';
import { CLUB, exportOf, newStore, playSnarkas } from '../support/sample-games.js';
import { scratch, TOKEN } from '../support/scratch.js';

/** A folder in which only the playground has run, with a real bot's backup. */
function tried(env = {}) {
  const cwd = scratch();
  const [bot, playground] = [join(cwd, 'data/snarkas.db'), join(cwd, 'data/playground.db')];
  const [played, real] = [newStore(playground), newStore()];
  playSnarkas(played, 1, { guildId: CLUB_ID, plays: 1 });
  played.close();
  playSnarkas(real, 2, { plays: 1 });
  real.backup(join(cwd, 'real.db'));
  return { cwd, bot, playground, real, config: readConfig(env, cwd) };
}

test('before there is a token, each backup goes back to whose it is', () => {
  const { bot, playground, config } = tried();
  backUp(config, 'played.db');
  expect(restoreFile(config, 'played.db')).toContain(`Restored ${playground}`);
  expect(restoreFile(config, 'real.db')).toMatch(/^Restored .*\n.* once it is started in .* with a token/);
  expect([guildsIn(newStore(bot)), guildsIn(newStore(playground))]).toEqual([[CLUB], [CLUB_ID]]);
});

test.each([{}, { DISCORD_TOKEN: TOKEN }])(
  'the playground’s backup goes to the playground, also where that has no file (%#)',
  (env) => {
    const { playground, config } = tried();
    newStore(playground).backup(join(config.directory, 'played.db'));
    const elsewhere = readConfig(env, scratch());
    restoreFile(elsewhere, join(config.directory, 'real.db'));
    const restored = restoreFile(elsewhere, join(config.directory, 'played.db'));
    expect(restored).toMatch(/^Restored \S*playground.db from \S*$/);
  },
);

test('a restore warns of erasures only where a database is missing or unreadable, and says which', () => {
  const { cwd, bot, real, config } = tried();
  const warning = () => /The database (.*), so people/.exec(restoreFile(config, 'real.db'))?.[1];
  expect(warning()).toBeUndefined();
  rmSync(bot);
  real.backup(join(cwd, 'data/backups/snarkas-2026-06-10T120000Z.db'));
  expect(warning()).toBe('was missing');
  writeFileSync(bot, 'Not a database');
  expect(warning()).toBe('could not be read');
});

test('a backup can’t take the name of one of the bot’s files', () => {
  const { config } = tried();
  for (const name of ['data/snarkas.db', 'data/snarkas.db-wal'])
    expect(() => backUp(config, name)).toThrow('needs for its own files');
});

test('with shards, a restore wants the right database and the right backup', () => {
  const others = String(1 - shardOf(CLUB, 2));
  const { cwd, config } = tried({ DISCORD_SHARD_TOTAL: '2', DISCORD_SHARD_IDS: others });
  expect(() => restoreFile(config, 'real.db')).toThrow('only games of other shards');
  requireBotsPlace(config);
  newStore(join(cwd, 'data/0-of-2.db'));
  expect(() => requireBotsPlace(config)).toThrow('has 0-of-2.db, so set DATABASE_PATH');
});

test('a restore moves no file that another program has open', () => {
  const { bot, config } = tried();
  newStore(bot).close();
  const shell = connect(bot).exec('SELECT * FROM games');
  expect(() => restoreFile(config, 'real.db')).toThrow('Another program has');
  shell.close();
  expect(restoreFile(config, 'real.db')).toContain('Restored');
});

test('an older bot keeps its database, unless an import or an erasure goes through', async () => {
  const { cwd, bot, real, config } = tried();
  const old = readFileSync(packageFile('test/fixtures/1.0.0.db'));
  const { guildId } = JSON.parse(readFileSync(packageFile('test/fixtures/1.0.0.json'), 'utf8')).gems[0];
  writeFileSync(bot, old);
  writeFileSync(join(cwd, 'all.json'), exportOf(real).slice(0, -9));
  expect(() => importFile(config, 'all.json', false)).toThrow('Nothing was changed');
  expect(await erase(config, { guild: '1', yes: true })).toContain('has nothing of');
  await expect(erase(config, { guild: guildId }, async () => false)).rejects.toThrow('Nothing was erased');
  const db = connect(bot);
  expect([versionOf(db), readdirSync(join(cwd, 'data/backups'))]).toEqual([2, []]);
  db.close();

  writeFileSync(join(cwd, 'all.json'), exportOf(real));
  expect(importFile(config, 'all.json', false)).toMatch(
    /1 added.*older versions can't open.*before-upgrade/s,
  );
  expect(guildsIn(newStore(bot))).toEqual(expect.arrayContaining([guildId, CLUB]));
});

test('a bot that starts empty says where its games are', async () => {
  const { cwd, bot, playground, real, config } = tried();
  const lines: string[] = [];
  const start = () =>
    prepareIfDue(config, bot, { say: (line) => lines.push(line), stop: new Promise(() => {}) });
  await start();
  rmSync(playground);
  real.backup(playground);
  await start();
  const backup = join(cwd, 'data/backups/snarkas-2026-06-10T120000Z.db');
  real.backup(backup);
  await start();
  expect(lines.map((line) => line.split('snarkas-bot restore ')[1])).toEqual([playground, backup]);
});
