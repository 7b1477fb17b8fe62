// What other programs do to the files of a bot that is running.
import { copyFileSync, readdirSync, readFileSync, renameSync, rmSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { connect } from '../../src/store/database/sqlite.js';
import { eventually } from '../support/crowd/venue.js';
import { fill, newStore } from '../support/sample-games.js';
import { hosting, playsIn } from './hosting.js';
import { startChild } from './real-time.js';

async function running() {
  const host = await hosting();
  const store = fill(newStore(host.path));
  // Pages that a VACUUM frees, so that it moves the rest.
  store.sql.db
    .exec(`CREATE TABLE kept AS SELECT * FROM stamp; DROP TABLE stamp; CREATE TABLE ballast AS SELECT zeroblob(1e6);
    CREATE TABLE stamp (id INTEGER PRIMARY KEY, mark TEXT); INSERT INTO stamp SELECT * FROM kept; DROP TABLE ballast`);
  store.backup(join(host.cwd, 'other.db'));
  store.close();
  const bot = await startChild({ cwd: host.cwd, env: { ...host.env, BACKUPS_KEPT: '0' } });
  const id = await host.startGame();
  await host.play();
  const logIsEmptied = async () => {
    await eventually(() => statSync(`${host.path}-wal`).size === 0, 45_000);
    expect(statSync(`${host.path}-wal`).size).toBe(0);
  };
  return { ...host, bot, id, logIsEmptied, other: join(host.cwd, 'other.db') };
}

describe.skipIf(process.platform === 'win32')('under a running bot', () => {
  test('a VACUUM, a checkpoint, a backup and a reader disturb nothing, nor does a kill after them', async () => {
    const { path, bot, id, play, logIsEmptied } = await running();
    const shell = connect(path);
    const uses = [
      () => shell.exec('VACUUM'),
      () => shell.pragma('wal_checkpoint(PASSIVE)'),
      logIsEmptied,
      () => shell.backup(`${path}.copy`),
      () => shell.exec('BEGIN; SELECT * FROM games'),
      () => shell.exec('COMMIT; VACUUM; PRAGMA wal_checkpoint(TRUNCATE)'),
      () => shell.exec('VACUUM').close(),
    ];
    for (const use of uses) {
      await use();
      await play();
    }
    expect(await bot.stop('SIGKILL')).toMatchObject({ signal: 'SIGKILL', stderr: '' });
    expect(bot.stdout).not.toMatch(/"level":"(warn|error)"/);
    expect(playsIn(newStore(path), id)).toBe(1 + uses.length);
  });

  test('a deleted folder is saved again, for the next start', async () => {
    const { path, bot, id } = await running();
    rmSync(dirname(path), { recursive: true });
    expect(await bot.exited).toMatchObject({ code: 1, stderr: expect.stringMatching(/deleted.*saved all/) });
    expect(playsIn(newStore(path), id)).toBe(1);
  });

  test.each([renameSync, copyFileSync])('a file put in its place by %o costs no game', async (put) => {
    const { path, bot, id, other, logIsEmptied } = await running();
    await logIsEmptied();
    newStore(`${other}.new`).close();
    const bytes = readFileSync(`${other}.new`);
    put(`${other}.new`, path);
    expect(await bot.exited).toMatchObject({ code: 1, stderr: expect.stringContaining('was replaced') });
    expect(readFileSync(path).equals(bytes)).toBe(true);
    const name = readdirSync(dirname(path)).find((it) => it.includes('rescued'))!;
    const rescued = newStore(join(dirname(path), name));
    expect([playsIn(rescued, id), rescued.games.log('1')]).toEqual([1, newStore(other).games.log('1')]);
    expect(newStore(path).games.find(id)).toBeNull();
  });
});
