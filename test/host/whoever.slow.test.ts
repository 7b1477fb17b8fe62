// No command leaves the bot with a database that it can't open or won't look at.
import { chmodSync, chownSync, copyFileSync, existsSync, mkdirSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { saveSettings } from '../../src/host/setup/files.js';
import { packageFile } from '../../src/lib/package-files.js';
import { ChildBot } from '../support/child-bot.js';
import { CLUB, exportOf, fill, newStore } from '../support/sample-games.js';
import { scratch } from '../support/scratch.js';

const NOBODY = 65534;

test.runIf(process.geteuid?.() === 0)(
  'whatever root makes belongs to the user who runs the bot',
  async () => {
    const [cwd, roots] = [scratch({ '.env': '' }), scratch({ 'all.json': exportOf(fill(newStore())) })];
    copyFileSync(packageFile('test/fixtures/1.0.0.db'), join(roots, 'old.db'));
    for (const path of [cwd, join(cwd, '.env')]) chownSync(path, NOBODY, NOBODY);
    chmodSync(cwd, 0o700);
    for (const args of [
      ['restore', join(roots, 'old.db')],
      ['import', join(roots, 'all.json')],
      ['backup', 'copies/one.db'],
      ['erase', '--guild', CLUB, '--yes'],
      ['restore', 'copies/one.db'],
      ['export'],
      ['doctor'],
    ]) {
      expect(await ChildBot.run({ cwd, args })).toMatchObject({ code: 0 });
      const files = readdirSync(cwd, { recursive: true }) as string[];
      expect(files.filter((it) => statSync(join(cwd, it)).uid !== NOBODY)).toEqual([]);
    }
    saveSettings(join(cwd, '.env'), { LOG_LEVEL: 'warn' });
    expect(statSync(join(cwd, '.env')).uid).toBe(NOBODY);
    expect(readdirSync(join(cwd, 'data/backups'))).toHaveLength(1);
  },
);

test.each(['restore', 'import'])('%s from another folder names the bot’s', async (command) => {
  const home = scratch();
  const cwd = join(home, 'downloads');
  mkdirSync(cwd);
  newStore(join(home, 'data/snarkas.db')).backup(join(cwd, 'monday'));
  expect(await ChildBot.run({ cwd, args: [command, 'monday'] })).toMatchObject({
    code: 1,
    stderr: expect.stringContaining(`seems to run in ${home},`),
  });
  expect(existsSync(join(cwd, 'data'))).toBe(false);
});

test.skipIf(process.platform === 'win32')('import reads from a pipe', async () => {
  const cwd = scratch({ '.env': '', 'all.json': exportOf(fill(newStore())) });
  const line = 'cat all.json | "$0" "$1" import /dev/stdin';
  const exit = await ChildBot.run({
    cwd,
    command: ['sh', '-c', line, process.execPath, packageFile('dist/src/cli.js')],
  });
  expect(exit).toMatchObject({ code: 0, stdout: expect.stringContaining('5 added') });
});
