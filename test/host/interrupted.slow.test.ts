// No command that is cut short leaves a copy of the data behind.

import { copyFileSync, mkdirSync, readdirSync, watch } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { packageFile } from '../../src/lib/package-files.js';
import { connect } from '../../src/store/database/sqlite.js';
import { ChildBot } from '../support/child-bot.js';
import { exportOf, fill, newStore } from '../support/sample-games.js';
import { scratch } from '../support/scratch.js';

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

  test.each<[string[], 'old' | 'current', string, NodeJS.Signals]>([
    [['restore', 'monday.db'], 'current', 'data', 'SIGKILL'],
    [['backup', 'elsewhere/copy.db'], 'current', 'elsewhere', 'SIGKILL'],
    [['import', 'all.json'], 'current', 'data/backups', 'SIGINT'],
    [['erase', '--guild', '1', '--yes'], 'old', 'data/backups', 'SIGTERM'],
  ])(
    'during %j on a %s database leaves in %s only what the next command removes',
    async (args, version, folder, signal) => {
      const { cwd, env, path, files, interrupt } = hosted(version);
      const unfinished = () => files().filter((it) => it.includes('/.'));
      await interrupt(args, signal, folder, /partial/);
      expect(unfinished()).not.toEqual([]);
      const { code, stdout } = await ChildBot.run({ cwd, env, args: ['doctor'] });
      expect([code, unfinished()]).toEqual([0, []]);
      expect(stdout).toContain(`${path} is sound`);
    },
  );

  test('that can be caught lets a restore finish', async () => {
    const { files, interrupt } = hosted('current');
    expect(await interrupt(['restore', 'monday.db'], 'SIGINT', 'data', /partial/)).toMatchObject({ code: 0 });
    expect(files().filter((it) => it.includes('/.'))).toEqual([]);
  });
});
