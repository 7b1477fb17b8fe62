import { mkdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { MODULES } from '../../src/features/index.js';
import { HostError } from '../../src/lib/host-error.js';
import { SCHEMA_VERSION } from '../../src/store/database/migrations.js';
import { connect } from '../../src/store/database/sqlite.js';
import { openStore, openStoreForReading } from '../../src/store/store.js';
import { dump, fill, newStore } from '../support/sample-games.js';
import { scratch } from '../support/scratch.js';

const PAGE = 4096;

function filledFile(): string {
  const path = join(scratch(), 'club.db');
  fill(openStore(path, MODULES)).close();
  return path;
}

function execute(path: string, sql: string): void {
  connect(path).exec(sql).close();
}

const rewrite = (change: (bytes: Buffer) => Buffer) => (path: string) =>
  writeFileSync(path, change(readFileSync(path)));

describe.each([openStore, openStoreForReading])('%o', (open) => {
  it.each<[string, (path: string) => void, string]>([
    ['a text file', rewrite(() => Buffer.from('DISCORD_TOKEN=\n'.repeat(50))), 'is not a database'],
    ['a file with a broken header', rewrite((bytes) => bytes.fill(0, 0, 16)), 'is corrupt'],
    ['a file that was cut short', rewrite((bytes) => bytes.subarray(0, bytes.length / 2)), 'is corrupt'],
    ['a file with a broken schema', rewrite((bytes) => bytes.fill(0xff, 100, PAGE)), 'is corrupt'],
    ['a file with one broken page', rewrite((bytes) => bytes.fill(0xff, bytes.length - PAGE)), 'is corrupt'],
    [
      'a file with a garbled game',
      (path) => execute(path, `UPDATE games SET seats = '[{"us' WHERE id = '2'`),
      'game 2',
    ],
    [
      'a newer version’s file',
      (path) => execute(path, `PRAGMA user_version = ${SCHEMA_VERSION + 1}`),
      'newer version',
    ],
    ['another program’s database', (path) => execute(path, 'PRAGMA application_id = 7'), 'another program'],
  ])('refuses %s by name, and leaves it untouched', (_, damage, cause) => {
    const path = filledFile();
    damage(path);
    const before = readFileSync(path);
    // Twice, because a refusal must let go of the lock.
    for (const expected of [HostError, new RegExp(`${path}.*${cause}.*untouched`)])
      expect(() => open(path, MODULES)).toThrow(expected);
    expect(readFileSync(path).equals(before)).toBe(true);
  });

  it('names a folder that was given as the file', () => {
    const path = join(scratch(), 'data');
    mkdirSync(path);
    expect(() => open(path, MODULES)).toThrow(`${path} is not a file`);
  });
});

describe('one database', () => {
  it('is refused to a second writer, by any name, until the first has closed it', () => {
    const path = filledFile();
    const first = newStore(path);
    symlinkSync(path, `${path}.link`);
    for (const name of [path, `${path}.link`])
      expect(() => openStore(name, MODULES)).toThrow('already in use');
    const reader = openStoreForReading(path, MODULES);
    const rows = dump(first);
    expect(dump(reader)).toEqual(rows);
    reader.close();
    first.close();
    expect(dump(newStore(path))).toEqual(rows);
  });

  it.skipIf(process.platform === 'win32')('is for its owner alone, as are its log and its backups', () => {
    const path = join(scratch(), 'new', 'folder', 'club.db');
    newStore(path).backup(`${path}.copy`);
    for (const suffix of ['', '-wal', '-shm', '.copy'])
      expect(statSync(path + suffix).mode & 0o777).toBe(0o600);
  });
});
