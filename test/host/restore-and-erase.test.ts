import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { readConfig } from '../../src/host/config/config.js';
import { doctor } from '../../src/host/doctor.js';
import { erase } from '../../src/host/erase.js';
import { restoreFile } from '../../src/host/transfer.js';
import { guildsIn } from '../../src/store/transfer/export.js';
import { ANA, BEN, CAFE, CLUB, dump, exportOf, fill, importText, newStore } from '../support/sample-games.js';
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
    store.erasures.eraseGuild(CAFE);
    const tuesday = dump(store);
    expect(() => restoreFile(config, 'monday.db')).toThrow('already in use');
    store.close();
    const restoreAndFindOld = () => /kept as (.*)/.exec(restoreFile(config, 'monday.db'))![1]!;
    expect(dump(newStore(restoreAndFindOld()))).toEqual(tuesday);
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

test('an export of one person has their games and gems, and no cards of a game in progress', () => {
  const { games, gems, members, settings } = JSON.parse(exportOf(hosted().store, undefined, BEN.userId));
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
