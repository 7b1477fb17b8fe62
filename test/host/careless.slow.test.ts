import { chmodSync, existsSync, readdirSync, readFileSync, renameSync, watch } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { packageFile } from '../../src/lib/package-files.js';
import { ChildBot } from '../support/child-bot.js';
import { eventually } from '../support/crowd/venue.js';
import { newStore } from '../support/sample-games.js';
import { scratch } from '../support/scratch.js';
import { hosting } from './hosting.js';
import { startChild } from './real-time.js';

/** Logs far more than a pipe holds, each time that it gets SIGUSR2. */
const NOISY = `process.on('SIGUSR2', () => { for (let n = 0; n < 600; n++) Promise.reject(new Error('.'.repeat(1000))) })`;

describe.skipIf(process.platform === 'win32')('a real process', () => {
  test('plays on while nobody reads its log, and stops cleanly when its terminal is closed', async () => {
    const { env, cwd, path, openTable } = await hosting({ 'noisy.cjs': NOISY });
    const bot = await startChild({
      cwd,
      env: { ...env, METRICS_PORT: '0' },
      nodeArgs: ['-r', './noisy.cjs'],
    });
    bot.process.stdout!.pause();
    bot.process.kill('SIGUSR2');
    const { id } = await openTable();
    expect(await (await fetch(`${bot.metricsUrl}/metrics`)).text()).toMatch(
      /^snarkas_dropped_log_lines_total [1-9]/m,
    );
    bot.process.once('exit', () => bot.process.stdout!.resume());
    expect((await bot.stop('SIGHUP')).code).toBe(0);
    expect(existsSync(`${path}-wal`)).toBe(false);
    expect(readFileSync(path).includes(id)).toBe(true);
  });

  test.skipIf(process.platform !== 'linux')(
    'plays on, and stops, while its terminal takes no output',
    async () => {
      const { env, cwd, path, openTable } = await hosting({ 'noisy.cjs': NOISY });
      const line = `echo $$ > pid; exec '${process.execPath}' -r ./noisy.cjs '${packageFile('dist/src/cli.js')}'`;
      // script runs the line on a terminal, which fills up once script's own output isn't read.
      const command = ['script', '-qc', line, '/dev/null'] as const;
      const terminal = await startChild({ cwd, env: { ...env, METRICS_PORT: '0' }, command });
      const pid = Number(readFileSync(join(cwd, 'pid'), 'utf8'));
      terminal.process.stdout!.pause();
      terminal.process.once('exit', () => terminal.process.stdout!.resume());
      process.kill(pid, 'SIGUSR2');
      await openTable();
      const metrics = await (await fetch(`${terminal.metricsUrl}/metrics`)).text();
      expect(metrics).toMatch(/^snarkas_dropped_log_lines_total [1-9]/m);
      process.kill(pid, 'SIGTERM');
      await eventually(() => !existsSync(`${path}-wal`), 45_000);
      expect(existsSync(`${path}-wal`)).toBe(false);
    },
  );

  test.skipIf(!existsSync('/dev/full'))(
    'plays on with its log on a full disk, and stops if its file is replaced',
    async () => {
      const { discord, env, cwd, path, openTable } = await hosting();
      const command = [
        'sh',
        '-c',
        'exec "$0" "$1" > /dev/full',
        process.execPath,
        packageFile('dist/src/cli.js'),
      ] as const;
      const bot = new ChildBot({ cwd, env, command });
      onTestFinished(() => void bot.process.kill('SIGKILL'));
      await eventually(
        () => Object.keys(discord.traffic.byRoute).some((it) => /^PUT .*commands/.test(it)),
        45_000,
      );
      const { id } = await openTable();
      newStore(join(cwd, 'other.db')).close();
      renameSync(join(cwd, 'other.db'), path);
      expect(await bot.exited).toMatchObject({ code: 1, stderr: expect.stringContaining('was replaced') });
      const rescued = readdirSync(join(cwd, 'data')).find((name) => name.includes('rescued'))!;
      expect(newStore(join(cwd, 'data', rescued)).games.find(id)).not.toBeNull();
    },
  );

  test('doesn’t start on a database that it can’t write to', async () => {
    const { env, cwd, path } = await hosting();
    newStore(path).close();
    chmodSync(path, 0o400);
    // Root may write anywhere, unless it gives that up.
    const asUser = process.getuid?.() === 0 ? ['setpriv', '--bounding-set=-dac_override'] : ['env'];
    const command = [...asUser, process.execPath, packageFile('dist/src/cli.js')] as [string, ...string[]];
    const exit = await ChildBot.run({ cwd, env, command });
    expect(exit).toMatchObject({
      code: 1,
      stdout: '',
      stderr: expect.stringContaining(`Can't write to ${path}`),
    });
  });

  test('leaves no partial file when a backup is interrupted', async () => {
    const [cwd, copies] = [scratch(), scratch()];
    newStore(join(cwd, 'data', 'snarkas.db')).sql.db.exec('CREATE TABLE ballast AS SELECT zeroblob(20e6)');
    const backup = new ChildBot({ cwd, args: ['backup', join(copies, 'one.db')] });
    const watcher = watch(copies, () => backup.process.kill('SIGINT'));
    await backup.exited.finally(() => watcher.close());
    expect(backup.process.killed).toBe(true);
    expect(readdirSync(copies)).toEqual(['one.db']);
  });
});
