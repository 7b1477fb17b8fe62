import { execFileSync, spawnSync } from 'node:child_process';
import { copyFileSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { packageFile } from '../../src/lib/package-files.js';
import { textOf } from '../../src/local-discord/message-parts.js';
import { eventually } from '../support/crowd/venue.js';
import { newStore } from '../support/sample-games.js';
import { scratch } from '../support/scratch.js';
import { pastThinking } from '../support/thinking.js';
import { hosting, playsIn } from './hosting.js';
import { startChild, until } from './real-time.js';

const canShim = process.platform === 'linux' && spawnSync('cc', ['--version']).status === 0;

test.runIf(canShim)('what was shown survives a power cut, and the main thread never syncs', async () => {
  const { discord, env, cwd, path, channel, ben, startGame, changeOf, play } = await hosting();
  const [SYNCED, LD_PRELOAD] = [scratch(), join(cwd, 'slow-disk.so')];
  execFileSync('cc', ['-shared', '-fPIC', '-o', LD_PRELOAD, packageFile('test/host/slow-disk.c')]);
  const bot = await startChild({ cwd, env: { ...env, SYNCED, LD_PRELOAD } });
  const synced = () => readdirSync(SYNCED).sort();
  const onMainThread = () => synced().filter((name) => name.endsWith(`@${bot.process.pid}`));
  const atStart = onMainThread();
  expect(atStart).not.toEqual([]);

  function cutPower() {
    const [folder, names] = [scratch(), synced()];
    for (const file of ['snarkas.db', 'snarkas.db-wal'])
      copyFileSync(
        join(
          SYNCED,
          names.findLast((it) => it.startsWith(`${file}@`))!,
        ),
        join(folder, file),
      );
    return newStore(join(folder, 'snarkas.db'));
  }

  const id = await startGame();
  for (let plays = 1; plays <= 5; plays++) {
    await play();
    expect(playsIn(cutPower(), id)).toBe(plays);
    if (plays % 2 === 1) continue;
    await eventually(() => statSync(`${path}-wal`).size === 0, 45_000);
    expect([statSync(`${path}-wal`).size, playsIn(cutPower(), id)]).toEqual([0, plays]);
  }

  const asked = discord.run(ben, channel, '/forget-me');
  await pastThinking(asked);
  discord.press(ben, asked.message, 'Yes, erase my data');
  await changeOf(asked.message);
  expect(cutPower().sql.rows('SELECT * FROM erased')).toHaveLength(1);
  await until(discord, () => textOf(asked.message).includes('are erased'));
  expect(readFileSync(path).includes(ben.name)).toBe(false);
  expect(onMainThread()).toEqual(atStart);
});
