import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { Backups } from '../../src/host/backups.js';
import { readConfig } from '../../src/host/config/config.js';
import { doctor } from '../../src/host/doctor.js';
import { erase } from '../../src/host/erase.js';
import { importFile, restoreFile } from '../../src/host/transfer.js';
import { packageFile } from '../../src/lib/package-files.js';
import { SCHEMA_VERSION, versionOf } from '../../src/store/database/migrations.js';
import { connect } from '../../src/store/database/sqlite.js';
import { guildsIn } from '../../src/store/transfer/export.js';
import {
  ANA,
  BEN,
  CAFE,
  CLUB,
  dump,
  exportOf,
  fill,
  importText,
  newStore,
  playSnarkas,
} from '../support/sample-games.js';
import { scratch } from '../support/scratch.js';
import { startDiscord } from './real-time.js';

function hosted(env = {}) {
  const cwd = scratch({ 'notes.db': 'Not a database at all', 'empty.db': '' });
  const path = join(cwd, 'data', 'snarkas.db');
  return { cwd, path, store: fill(newStore(path)), config: readConfig(env, cwd) };
}

describe('restore', () => {
  test('brings a backup back, and keeps what it replaces, even if that is damaged', () => {
    const { cwd, path, store, config } = hosted();
    store.backup(join(cwd, 'monday.db'));
    const monday = dump(store);
    store.settings.change(CAFE, { alwaysThread: true });
    const tuesday = dump(store);
    expect(() => restoreFile(config, 'monday.db')).toThrow('already in use');
    store.close();
    const restoreAndFindOld = () => /kept as (.*)/.exec(restoreFile(config, 'monday.db'))![1]!;
    const old = restoreAndFindOld();
    expect(existsSync(`${old}-wal`)).toBe(false);
    expect(dump(newStore(old))).toEqual(tuesday);
    for (const suffix of ['', '-wal']) writeFileSync(path + suffix, 'rubbish'.repeat(20));
    expect(readFileSync(`${restoreAndFindOld()}-wal`, 'utf8')).toContain('rubbish');
    expect(dump(newStore(path))).toEqual(monday);
  });

  test('changes nothing when it is given anything else', () => {
    const { path, store, config } = hosted();
    store.close();
    const before = readFileSync(path);
    expect(() => restoreFile(config, 'notes.db')).toThrow(/notes.db .*not a database. Nothing was changed.$/);
    expect(() => restoreFile(config, 'empty.db')).toThrow('is empty');
    expect(() => restoreFile(config, 'none.db')).toThrow(/no file.*backups/);
    expect(() => restoreFile(config, path)).toThrow('the database itself');
    expect(readFileSync(path).equals(before)).toBe(true);
  });
});

describe('after the erasure of', () => {
  test('a server, a restore leaves it out unless asked, and its erased people even then', async () => {
    const { cwd, path, store, config } = hosted();
    store.backup(join(cwd, 'monday.db'));
    store.close();
    await erase(config, { guild: CLUB, user: BEN.userId, yes: true });
    await erase(config, { guild: CLUB, yes: true });
    for (let times = 0; times < 2; times++)
      expect(restoreFile(config, 'monday.db')).toContain(`Left out server ${CLUB}`);
    expect(readFileSync(path).includes(CLUB)).toBe(false);
    expect(restoreFile(config, 'monday.db', true)).toContain(`Erased user ${BEN.userId}`);
    expect(restoreFile(config, 'monday.db')).not.toContain('Left out');
    expect(guildsIn(newStore(path))).toEqual([CLUB, CAFE]);
  });

  test('a server, an import brings it back and says so, and an export never erases it elsewhere', () => {
    const [store, elsewhere] = [fill(newStore()), fill(newStore())];
    const text = exportOf(store);
    store.erasures.eraseAtOnce(CLUB, BEN.userId);
    store.erasures.eraseGuild(CLUB);
    importText(elsewhere, exportOf(store));
    expect(exportOf(elsewhere)).toBe(text);
    expect(importText(store, text)).toMatchObject({ returnedClubs: [CLUB], addedGames: 4 });
    expect(exportOf(store)).not.toContain(BEN.userId);
  });

  test('a person, a restore learns of it from the newest backup if the database is ruined', () => {
    const { cwd, path, store, config } = hosted();
    store.backup(join(cwd, 'monday.db'));
    store.erasures.eraseAtOnce(CLUB, BEN.userId);
    store.backup(join(cwd, 'data/backups/snarkas-2026-06-10T120000Z.db'));
    store.close();
    writeFileSync(path, 'rubbish'.repeat(20));
    expect(restoreFile(config, 'monday.db')).toMatch(/could not be read.*\nErased user/);
    expect(readFileSync(path).includes(BEN.userId)).toBe(false);
  });

  test('a person, a backup of an older version is upgraded only if it has them', () => {
    const cwd = scratch({ 'old.db': readFileSync(packageFile('test/fixtures/1.0.0.db')) });
    const [config, path] = [readConfig({}, cwd), join(cwd, 'data', 'snarkas.db')];
    const { guildId, userId } = JSON.parse(readFileSync(packageFile('test/fixtures/1.0.0.json'), 'utf8'))
      .gems[0];
    function eraseAndRestore(id: string) {
      const store = newStore(path);
      store.erasures.eraseAtOnce(guildId, id);
      store.close();
      restoreFile(config, 'old.db');
      const db = connect(path);
      const found = [versionOf(db), db.prepare('SELECT count(*) FROM erased').pluck().get()];
      db.close();
      return found;
    }
    expect(eraseAndRestore('12345')).toEqual([2, 1]);
    expect(eraseAndRestore(userId)).toEqual([SCHEMA_VERSION, 2]);
    expect(exportOf(newStore(path), [guildId])).not.toContain(userId);
  });
});

describe('import', () => {
  function aboutToErase() {
    const { cwd, path, store, config } = hosted();
    const other = fill(newStore());
    other.erasures.eraseAtOnce(CLUB, BEN.userId);
    playSnarkas(other, 6, { guildId: CAFE });
    writeFileSync(join(cwd, 'all.json'), exportOf(other));
    return { path, store, config, before: dump(store), backups: new Backups(path, 7) };
  }

  test('backs up each time, and says whom it erased and why', () => {
    const { store, config, before, backups } = aboutToErase();
    store.close();
    expect(importFile(config, 'all.json', false)).toMatch(
      new RegExp(
        `Erased user ${BEN.userId} \\("Ben.jamin"\\) in server ${CLUB}: the file records their erasure at 20`,
      ),
    );
    expect(importFile(config, 'all.json', false)).not.toContain('Erased');
    expect(backups.list()).toHaveLength(2);
    expect(dump(newStore(backups.list()[0]!.path))).toEqual(before);
  });

  test('that fails half-way has erased nobody, and has cost no backup', () => {
    const { path, store, config, before, backups } = aboutToErase();
    store.sql.db.exec(
      `CREATE TRIGGER full BEFORE INSERT ON gems WHEN new.game_id = '6' BEGIN SELECT raise(ABORT, 'no room'); END`,
    );
    store.close();
    expect(() => importFile(config, 'all.json', false)).toThrow('no room');
    expect([dump(newStore(path)), backups.list()]).toEqual([before, []]);
  });
});

describe('erase', () => {
  test('erases a server, but only if that is confirmed', async () => {
    const { path, store, config } = hosted();
    store.close();
    await expect(erase(config, { guild: CLUB }, async () => false)).rejects.toThrow('Nothing was erased');
    expect(await erase(config, { guild: CLUB, yes: true })).toMatch(/^Erased server \d+ \(games: 4\)/);
    expect(await erase(config, { guild: CLUB })).toContain('has nothing of');
    expect(guildsIn(newStore(path))).toEqual([CAFE]);
  });

  test('takes a person from their tables, and leaves them in other servers', async () => {
    const { path, store, config } = hosted();
    store.close();
    await erase(config, { guild: CLUB, user: ANA.userId, yes: true });
    const after = newStore(path);
    expect(exportOf(after, [CLUB])).not.toContain(ANA.userId);
    expect(exportOf(after, [CAFE])).toContain(ANA.userId);
    expect(after.games.find('2')!.seats).toMatchObject([{ name: 'Anonymous', presence: 'left' }, BEN]);
    expect(importText(newStore(), exportOf(after)).addedGames).toBe(5);
  });
});

test('an export of one person has their games and gems, and no cards of a game in progress, and nobody else', () => {
  const text = exportOf(hosted().store, undefined, BEN.userId);
  expect(text).not.toMatch(new RegExp(`${ANA.userId}|Ana|messageId`));
  const { games, gems, members, settings } = JSON.parse(text);
  expect(games).toMatchObject([
    { id: '1', state: expect.any(Object) },
    { id: '2', state: null, log: [] },
  ]);
  expect(new Set([...gems, ...members].map((it) => it.userId))).toEqual(new Set([BEN.userId]));
  expect([gems.length > 0, members.length, settings]).toEqual([true, 1, []]);
});

test('doctor lists the servers that the bot has left but still has data of', async () => {
  const { discord, env } = await startDiscord();
  for (let count = 0; count < 210; count++) discord.addGuild('Earlier', String(1000 + count));
  discord.addGuild('Club', CLUB);
  const lines: string[] = [];
  await doctor(hosted(env).config, (line) => lines.push(line));
  expect(lines.filter((line) => line.includes('has left'))).toEqual([
    expect.stringContaining(`erase --guild ${CAFE}`),
  ]);
});
