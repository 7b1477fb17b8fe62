import { copyFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { MODULES } from '../../src/features/index.js';
import { Backups } from '../../src/host/backups.js';
import { DAY } from '../../src/lib/clock.js';
import { packageFile } from '../../src/lib/package-files.js';
import { versionOf } from '../../src/store/database/migrations.js';
import { connect } from '../../src/store/database/sqlite.js';
import { openStore } from '../../src/store/store.js';
import { NOON } from '../support/sample-games.js';
import { scratch } from '../support/scratch.js';

describe('backups', () => {
  test('never fill the disk: older ones make room, but not the newest', () => {
    const folder = scratch({ 'club.db': 'x'.repeat(1000) });
    const withFree = (bytes: number) => new Backups(join(folder, 'club.db'), 7, () => 100 * 2 ** 20 + bytes);
    mkdirSync(join(folder, 'backups'));
    for (const day of [1, 2, 3]) writeFileSync(withFree(1000).prepare(day * DAY), 'x'.repeat(400));
    expect(() => withFree(100).prepare(NOON)).toThrow(/no room.*Free 1 MB/);
    expect(withFree(0).list()).toHaveLength(3);
    withFree(700).prepare(NOON);
    expect(
      withFree(0)
        .list()
        .map(({ time }) => time / DAY),
    ).toEqual([2, 3]);
  });

  test('one is made before an upgrade, and only then', () => {
    const path = join(scratch(), 'club.db');
    copyFileSync(packageFile('test/fixtures/1.0.0.db'), path);
    const backups = new Backups(path, 7);
    for (const now of [NOON, NOON + DAY])
      openStore(path, MODULES, (run, { sql }) => backups.around(run, sql.db, now)).close();
    expect(backups.list()).toEqual([{ path: expect.stringContaining('before-upgrade'), time: NOON }]);
    const backup = connect(backups.list()[0]!.path);
    expect(versionOf(backup)).toBe(2);
    expect(() => backups.around(() => JSON.parse('{'), backup, NOON + DAY)).toThrow();
    expect(backups.list()).toHaveLength(1);
    backup.close();
  });
});
