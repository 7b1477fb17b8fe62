// No command that is cut short leaves a copy of the data behind.

import { copyFileSync, mkdirSync, readdirSync, readFileSync, statSync, watch } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { packageFile } from '../../src/lib/package-files.js';
import { versionOf } from '../../src/store/database/migrations.js';
import { connect } from '../../src/store/database/sqlite.js';
import { ChildBot } from '../support/child-bot.js';
import { exportOf, fill, newStore } from '../support/sample-games.js';
import { scratch } from '../support/scratch.js';
import { startChild, startDiscord } from './real-time.js';

const OLD_CLUB: string = JSON.parse(readFileSync(packageFile('test/fixtures/1.0.0.json'), 'utf8')).gems[0]
  .guildId;
const FOLDERS = ['data', 'data/backups', 'elsewhere', 'tmp'];

/** A database that takes a while to copy, and a backup of it. */
function hosted(version: 'old' | 'current') {
  const cwd = scratch({ 'all.json': exportOf(fill(newStore())) });
  for (const folder of FOLDERS) mkdirSync(join(cwd, folder));
  const path = join(cwd, 'data/snarkas.db');
  copyFileSync(packageFile('test/fixtures/1.0.0.db'), path);
  if (version === 'current') newStore(path).close();
  connect(path).exec('CREATE TABLE ballast AS SELECT zeroblob(60e6)').close();
  copyFileSync(path, join(cwd, 'monday.db'));
  const env = { TMPDIR: join(cwd, 'tmp'), SQLITE_TMPDIR: join(cwd, 'tmp'), DATABASE_PATH: path };
  const files = () =>
    FOLDERS.flatMap((folder) => readdirSync(join(cwd, folder)).map((name) => `${folder}/${name}`));
  /** Runs a command, and signals it as soon as it writes to a file of that name in the folder. */
  async function interrupt(args: string[], signal: NodeJS.Signals, folder: string, name: RegExp) {
    const watcher = watch(join(cwd, folder));
    const child = new ChildBot({ cwd, env, args });
    watcher.on(
      'change',
      (event, file) => event === 'change' && name.test(String(file)) && child.process.kill(signal),
    );
    return child.exited.finally(() => watcher.close());
  }
  return { cwd, env, path, files, interrupt };
}

describe.skipIf(process.platform === 'win32')('a signal', () => {
  test.each(
    [['export'], ['doctor']].flatMap((args) =>
      (['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGKILL'] as const).map((signal) => [args, signal] as const),
    ),
  )('during %j on an old database, %s, leaves nothing in the temporary folder', async (args, signal) => {
    const { files, interrupt } = hosted('old');
    const { signal: endedBy } = await interrupt(args, signal, 'tmp', /./);
    expect(endedBy).toBe(signal);
    expect(files().filter((it) => it.startsWith('tmp/'))).toEqual([]);
  });

  test.each<[string[], 'old' | 'current', string]>([
    [['restore', 'monday.db'], 'current', 'data'],
    [['import', 'all.json'], 'current', 'data/backups'],
    [['erase', '--guild', OLD_CLUB, '--yes'], 'old', 'data/backups'],
  ])('stops %j on a %s database, which says so and leaves nothing in %s', async (args, version, folder) => {
    const { path, files, interrupt } = hosted(version);
    const { ino } = statSync(path);
    expect(await interrupt(args, 'SIGINT', folder, /partial/)).toMatchObject({
      code: 1,
      stdout: expect.stringContaining('backup…'),
      stderr: expect.stringContaining('Stopped (SIGINT)'),
    });
    expect([files().filter((it) => /\/\.|backups\/|replaced/.test(it)), statSync(path).ino]).toEqual([
      [],
      ino,
    ]);
  });

  test('that kills a backup leaves only what the next command removes', async () => {
    const { cwd, env, path, files, interrupt } = hosted('current');
    const unfinished = () => files().filter((it) => it.includes('/.'));
    await interrupt(['backup', 'elsewhere/copy.db'], 'SIGKILL', 'elsewhere', /partial/);
    expect(unfinished()).not.toEqual([]);
    const { code, stdout } = await ChildBot.run({ cwd, env, args: ['doctor'] });
    expect([code, unfinished()]).toEqual([0, []]);
    expect(stdout).toContain(`${path} is sound`);
  });

  test('stops an upgrade, which shows how far it is, and a new try adds no backup', async () => {
    const { cwd, env, path, files } = hosted('old');
    const change = (sql: string) => connect(path).exec(sql).close();
    // It makes the upgrade's last step take for ever.
    change(`DROP TABLE ballast; CREATE TRIGGER endless AFTER DELETE ON log BEGIN
      SELECT count(*) FROM (WITH RECURSIVE numbers(n) AS (SELECT 1 UNION ALL SELECT n FROM numbers) SELECT n FROM numbers); END`);
    const options = { cwd, env: { ...env, ...(await startDiscord()).env, LOG_LEVEL: 'error' } };
    const backups = () => files().filter((it) => it.startsWith('data/backups/'));
    for (const signal of ['SIGTERM', 'SIGINT'] as const) {
      const bot = new ChildBot(options);
      await bot.waitFor(/Making a backup…[^]*Packing the finished games: game 1 of \d+ \(\d+ s\)/);
      expect(await bot.stop(signal)).toMatchObject({ code: 0, stdout: expect.stringContaining('Stopped') });
      const db = connect(path);
      expect([versionOf(db), backups().length]).toEqual([2, 1]);
      db.close();
    }
    change('DROP TRIGGER endless');
    expect((await startChild(options)).stdout).toContain(`Upgraded ${path}`);
    expect(backups()).toEqual([expect.stringContaining('before-upgrade')]);
  });
});
