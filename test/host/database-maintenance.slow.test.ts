import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import {
  copyFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  watch,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { setImmediate as turn } from 'node:timers/promises';
import { pino } from 'pino';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { MODULES } from '../../src/features/index.js';
import { startSeason } from '../../src/features/standings/sql/seasons.js';
import { Backups } from '../../src/host/backups.js';
import { DatabaseMaintenance } from '../../src/host/database-maintenance.js';
import { DAY, SECOND } from '../../src/lib/clock.js';
import { connect } from '../../src/store/database/sqlite.js';
import { openStore } from '../../src/store/store.js';
import { SaveFailed } from '../../src/tables/table-store.js';
import { ManualClock } from '../support/manual-clock.js';
import { BEN, CAFE, CLUB, newStore, NO_TABLES, NOON, playSnarkas } from '../support/sample-games.js';
import { scratch } from '../support/scratch.js';

/** A store with one game, and its maintenance. */
function kept(backupsKept = 0) {
  const path = join(scratch(), 'data', 'club.db');
  const [store, clock, lines] = [newStore(path), new ManualClock(), [] as string[]];
  const backups = new Backups(path, backupsKept);
  const log = pino({}, { write: (line: string) => void lines.push(JSON.parse(line).msg) });
  const maintenance = new DatabaseMaintenance({ store, backups, log, clock });
  let closed: Promise<void> | undefined;
  const close = () => (closed ??= maintenance.close().then(store.close));
  onTestFinished(close);
  playSnarkas(store, 1);
  async function wait(seconds: number) {
    for (let second = 0; second < seconds; second++) {
      clock.advance(SECOND);
      await maintenance.busy;
    }
  }
  return { path, store, clock, lines, backups, maintenance, wait, close };
}

/** The games in a file by itself, without its log. */
function gamesIn(path: string) {
  const copy = join(scratch(), 'copy.db');
  // Closing the file in this process would release the store's locks on it.
  execFileSync(process.execPath, ['-e', 'fs.copyFileSync(...process.argv.slice(1))', path, copy]);
  return newStore(copy)
    .sql.rows<{ id: string }>('SELECT id FROM games ORDER BY id')
    .map(({ id }) => id)
    .join();
}

test('within 10 s of the last write, the file is complete by itself', async () => {
  const { path, store, wait } = kept();
  expect(gamesIn(path)).toBe('');
  await wait(7);
  expect(gamesIn(path)).toBe('1');
  playSnarkas(store, 2);
  await wait(7);
  expect([gamesIn(path), statSync(`${path}-wal`).size]).toEqual(['1,2', 0]);
});

test('what an export kept of an erased person goes when the export ends, even in a busy bot', async () => {
  const { path, store, wait } = kept();
  const reader = connect(path, { readonly: true });
  reader.exec('BEGIN; SELECT * FROM games');
  expect(await store.erasures.erasePerson(CLUB, BEN.userId, NO_TABLES)).toBe(false);
  reader.close();
  for (let second = 0; second < 6; second++) {
    startSeason(store, CLUB, NOON + second);
    await wait(1);
  }
  for (const suffix of ['', '-wal']) expect(readFileSync(path + suffix).includes(BEN.userId)).toBe(false);
});

test('a write ends the VACUUM after an erasure, and it is tried again', async () => {
  const { path, store, wait } = kept();
  store.sql.db.exec('CREATE TABLE ballast AS SELECT zeroblob(60e6)');
  await store.sql.flushJournal();
  const { vacuum } = store.sql;
  let [isOver, overtaken] = [false, 0];
  store.sql.vacuum = async () => {
    const done = vacuum().finally(() => (isOver = true));
    // It has the database locked, and is writing it anew.
    await vi.waitUntil(() => isOver || statSync(`${path}-wal`).size > 1e6, { timeout: 45_000, interval: 1 });
    for (; !isOver; await turn()) startSeason(store, CLUB, NOON + overtaken++);
    return done;
  };
  expect(await store.erasures.erasePerson(CLUB, BEN.userId, NO_TABLES)).toBe(false);
  expect([overtaken > 0, store.erasures.isWipeDue]).toEqual([true, true]);
  store.sql.vacuum = vacuum;
  await wait(1);
  expect([store.erasures.isWipeDue, store.sql.column('PRAGMA integrity_check')]).toEqual([false, ['ok']]);
  expect(store.sql.rows('SELECT * FROM seasons')).toHaveLength(overtaken);
});

test('a log that is written to without a pause is still started again before it grows too long', async () => {
  const { path, store } = kept();
  async function flushWhileWriting() {
    let isOver = false;
    const flushed = store.sql.flushJournal().finally(() => (isOver = true));
    for (; !isOver; await turn()) store.sql.run('REPLACE INTO pulse VALUES (1, 1)');
    return flushed;
  }
  const pages = () => store.sql.row<{ log: number }>('PRAGMA wal_checkpoint(NOOP)')!.log;
  const before = pages();
  await flushWhileWriting();
  expect(pages()).toBeGreaterThan(before);
  store.sql.db.exec('CREATE TABLE ballast AS SELECT zeroblob(70e6)');
  await flushWhileWriting();
  expect(pages()).toBeLessThan(10);
  expect(statSync(`${path}-wal`).size).toBeLessThan(70e6);
});

describe('under a running bot', () => {
  test.each([
    ['its folder', dirname],
    ['its file', (path: string) => path],
    ['its log', (path: string) => `${path}-wal`],
  ])('a database is saved again when %s is deleted, and takes no more plays', async (_, part) => {
    const { path, store, maintenance, wait, close } = kept();
    rmSync(part(path), { recursive: true });
    playSnarkas(store, 2);
    await wait(2);
    expect((await maintenance.fatal).message).toMatch(/deleted or moved.*saved all/);
    expect(() => playSnarkas(store, 3)).toThrow(SaveFailed);
    await close();
    expect([gamesIn(path), newStore(path).games.find('2')?.id]).toEqual(['1,2', '2']);
  });

  test('and so is one that is deleted just before a stop', async () => {
    const { path, lines, close } = kept();
    rmSync(dirname(path), { recursive: true });
    await close();
    expect([gamesIn(path), lines]).toEqual(['1', [expect.stringContaining('saved all')]]);
  });

  test('with a database that can’t be saved anywhere, play goes on until it can', async () => {
    const { path, store, maintenance, lines, wait } = kept();
    rmSync(dirname(path), { recursive: true });
    writeFileSync(dirname(path), 'in the way');
    vi.stubEnv('TMPDIR', dirname(path));
    await wait(5).finally(vi.unstubAllEnvs);
    expect([maintenance.isSafe, lines]).toEqual([false, [expect.stringContaining('keeps trying')]]);
    playSnarkas(store, 2);
    rmSync(dirname(path));
    await wait(30);
    expect(gamesIn(path)).toBe('1,2');
  });

  test('a file of 14 MB that is copied over is saved whole, even what another program wrote', async () => {
    const { path, store, maintenance, wait } = kept();
    store.backup(`${path}.old`);
    const shell = connect(path).exec('CREATE TABLE ballast AS SELECT randomblob(14e6) AS bytes; VACUUM');
    const lastBytes = 'SELECT hex(substr(bytes, -9000)) FROM ballast';
    const written = shell.prepare(lastBytes).pluck().all();
    shell.close();
    await wait(7);
    expect(statSync(`${path}-wal`).size).toBe(0);
    copyFileSync(`${path}.old`, path);
    await wait(2);
    const { sql } = newStore(
      /All that it had is saved in (\S+)\./.exec((await maintenance.fatal).message)![1]!,
    );
    expect([sql.column(lastBytes), sql.column('PRAGMA integrity_check')]).toEqual([written, ['ok']]);
  });

  test.each([renameSync, copyFileSync])('a backup put in its place by %o stays as it is', async (put) => {
    const { path, store, maintenance, wait, close } = kept();
    store.backup(`${path}.old`);
    const backup = readFileSync(`${path}.old`);
    playSnarkas(store, 2);
    put(`${path}.old`, path);
    await wait(2);
    const { message } = await maintenance.fatal;
    await close();
    expect(readFileSync(path).equals(backup)).toBe(true);
    expect(gamesIn(/was replaced.*saved in (\S+)\./.exec(message)![1]!)).toBe('1,2');
    // The log of a file that was overwritten has nowhere to go.
    if (put === copyFileSync) expect(() => openStore(path, MODULES)).toThrow("doesn't belong to");
    else expect(newStore(path).games.find('2')).toBeNull();
  });
});

describe('backups', () => {
  test('are made once a day, and the oldest of the bot’s own go', async () => {
    const { store, clock, backups, wait } = kept(2);
    const old = ['club-2026-06-01T120000Z.db', 'club-2026-06-02T120000Z-before-upgrade.db'];
    const others = ['2026-01-01.db', 'playground-2026-01-01T120000Z.db'];
    mkdirSync(backups.folder);
    // No system has a process of that number.
    for (const name of [...old, ...others, '.club.db.99999999.partial'])
      writeFileSync(join(backups.folder, name), '');
    await wait(1);
    playSnarkas(store, 2);
    await wait(70);
    expect(readdirSync(backups.folder).sort()).toEqual(
      [old[1], 'club-2026-06-10T120001Z.db', ...others].sort(),
    );
    expect(gamesIn(backups.list()[1]!.path)).toBe('1');
    expect(backups.isDue(clock.now() + DAY)).toBe(true);
    expect(new Backups(store.file.path, 0).isDue(clock.now() + DAY)).toBe(false);
  });

  test('go on after the only server is erased, so that the old ones go', async () => {
    const { store, backups, wait } = kept(1);
    store.backup(join(backups.folder, 'club-2026-06-01T120000Z.db'));
    store.erasures.eraseGuild(CLUB);
    await wait(1);
    expect(backups.list().map(({ path }) => readFileSync(path).includes(CLUB))).toEqual([false]);
  });

  test.each([
    ['replaced', 'club.replaced-2026-05-01T120000Z.db'],
    ['rescued', 'club.rescued-2026-05-01T120000Z.db'],
    ['left from before BACKUPS_KEPT=0', 'backups/club-2026-05-01T120000Z.db'],
  ])('a copy that was %s goes a week after an erasure that it lacks', async (_, name) => {
    const { path, store, lines, wait } = kept();
    const [older, newer] = [name, name.replace('05-01', '06-01')].map((it) => join(dirname(path), it)) as [
      string,
      string,
    ];
    const forget = (guildId: string, daysAgo: number) =>
      store.erasures.erasePerson(guildId, BEN.userId, NO_TABLES, NOON - daysAgo * DAY);
    store.backup(older);
    await forget(CAFE, 8);
    store.backup(newer);
    await forget('1', 6);
    await wait(1);
    expect([existsSync(older), existsSync(newer), lines]).toEqual([
      false,
      true,
      [expect.stringContaining(`Deleted ${older}`)],
    ]);
  });

  test('one that a stop cuts short leaves nothing', async () => {
    const { store, clock, backups, lines, close } = kept(2);
    store.sql.db.exec('CREATE TABLE ballast AS SELECT zeroblob(30e6)');
    mkdirSync(backups.folder);
    const watcher = watch(backups.folder);
    clock.advance(SECOND);
    await once(watcher, 'change').finally(() => watcher.close());
    await close();
    expect([readdirSync(backups.folder), lines]).toEqual([[], []]);
  });
});
