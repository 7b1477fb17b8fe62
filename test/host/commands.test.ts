import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { describe, expect, onTestFinished, test } from 'vitest';
import { MODULES } from '../../src/features/index.js';
import { readConfig } from '../../src/host/config/config.js';
import { databaseToRead, playgroundDatabase } from '../../src/host/databases.js';
import { doctor } from '../../src/host/doctor.js';
import { Monitor } from '../../src/host/monitor.js';
import { backUp, importFile } from '../../src/host/transfer.js';
import { CLUB_ID } from '../../src/playground/ids.js';
import { DAY } from '../../src/lib/clock.js';
import { openStore } from '../../src/store/store.js';
import { savePastGame } from '../features/standings/past-games.js';
import { CAFE, CLUB, newStore, playSnarkas } from '../support/sample-games.js';
import { scratch, TOKEN } from '../support/scratch.js';
import { startDiscord } from './real-time.js';

describe('doctor', () => {
  async function examine(env: Record<string, string>, directory = scratch()) {
    const lines: string[] = [];
    const healthy = await doctor(readConfig(env, directory), (line) => lines.push(line));
    return { healthy, text: lines.join('\n'), failures: lines.filter((line) => line.startsWith('FAIL')) };
  }

  test('finds a fresh folder healthy, and creates nothing', async () => {
    const directory = scratch();
    const { healthy, text } = await examine({}, directory);
    expect(healthy).toBe(true);
    expect(text).toMatch(/Node.*Settings.*Database +none yet.*Token +DISCORD_TOKEN is not set/s);
    expect(existsSync(join(directory, 'data'))).toBe(false);
  });

  test("counts this week's games and people over all servers", async () => {
    const DATABASE_PATH = join(scratch(), 'club.db');
    const store = openStore(DATABASE_PATH, MODULES);
    const [ana, ben, cy] = ['1', '2', '3'].map((id) => ({ id, name: id }));
    savePastGame(store, { guildId: CLUB, at: Date.now(), players: [ana!, ben!] });
    savePastGame(store, { guildId: CAFE, at: Date.now(), players: [ana!] });
    savePastGame(store, { guildId: CAFE, at: Date.now() - 8 * DAY, players: [cy!] });
    store.close();
    expect((await examine({ DATABASE_PATH })).text).toMatch(
      /^ok +Activity +2 people played 2 games this week$/m,
    );
  });

  test('reports every fault at once, each with its remedy', async () => {
    const { env } = await startDiscord();
    const faulty = { ...env, DISCORD_TOKEN: TOKEN, LOG_LEVEL: 'loud', DATABASE_PATH: 'notes.db' };
    expect(await examine(faulty, scratch({ 'notes.db': 'Not a database at all' }))).toMatchObject({
      healthy: false,
      failures: [/LOG_LEVEL.*one of/, /notes.db.*Restore a backup/, /Token.*Reset Token/].map((it) =>
        expect.stringMatching(it),
      ),
    });
  });

  test('says what is left to do, and writes nothing to Discord', async () => {
    const { discord, env } = await startDiscord(3);
    const { healthy, text } = await examine({ ...env, DISCORD_SHARD_TOTAL: '2' });
    expect(healthy).toBe(true);
    expect(text).toMatch(/Token +accepted.*invite link.*not registered yet.*Discord recommends 3/s);
    expect(Object.keys(discord.traffic.byRoute).filter((route) => !route.startsWith('GET'))).toEqual([]);
  });

  test('tells an unreachable Discord, and a folder that cannot be made, from a wrong token', async () => {
    const { discord, env } = await startDiscord();
    await discord.close();
    const { failures } = await examine({ ...env, DATABASE_PATH: 'file/a.db' }, scratch({ file: '' }));
    expect(failures).toEqual([
      expect.stringMatching(/Can't write/),
      expect.stringMatching(/Check DISCORD_API_URL/),
    ]);
  });
});

describe("the playground's database", () => {
  test('is DATABASE_PATH, unless that is a real bot’s', () => {
    const directory = scratch();
    const chosen = (env: Record<string, string>) => playgroundDatabase(readConfig(env, directory));
    const DATABASE_PATH = join(directory, 'mine.db');
    expect(chosen({})).toBe(join(directory, 'data', 'playground.db'));
    expect(chosen({ DATABASE_PATH })).toBe(DATABASE_PATH);
    expect(chosen({ DATABASE_PATH, DISCORD_TOKEN: TOKEN })).toBe(join(directory, 'playground.db'));
    const store = newStore(DATABASE_PATH);
    playSnarkas(store, 1, { guildId: CLUB_ID, plays: 0 });
    expect(chosen({ DATABASE_PATH })).toBe(DATABASE_PATH);
    playSnarkas(store, 2, { plays: 0 });
    expect(chosen({ DATABASE_PATH })).toBe(join(directory, 'playground.db'));
  });

  test('is what gets exported, until there is a real bot', () => {
    const directory = scratch();
    const { name } = newStore(join(directory, 'data', 'playground.db')).sql.db;
    expect(databaseToRead(readConfig({}, directory))).toBe(name);
    expect(databaseToRead(readConfig({ DISCORD_TOKEN: TOKEN }, directory))).toMatch(/snarkas.db$/);
  });
});

test('backup overwrites nothing, and import names what it was given', () => {
  const directory = scratch({
    'old.db': 'precious',
    'all.gz': gzipSync('{}'),
    'npm.json': '\n> snarkas-bot@1',
  });
  const config = readConfig({ DATABASE_PATH: 'live.db' }, directory);
  expect(() => backUp(config, 'new.db')).toThrow(/no database at .*live.db/);
  newStore(config.databasePath).close();
  expect(() => backUp(config, 'old.db')).toThrow(/exists already/);
  expect(() => backUp(config, 'live.db')).toThrow(/exists already/);
  expect(() => backUp(config, '.')).toThrow(/is a folder/);
  expect(() => backUp(config, 'old.db/new.db')).toThrow(/No backup was made/);
  expect(readFileSync(join(directory, 'old.db'), 'utf8')).toBe('precious');

  backUp(config, 'new.db');
  expect(() => importFile(config, 'new.db', false)).toThrow(/a database, not an export.*Nothing was changed/);
  expect(() => importFile(config, 'all.gz', false)).toThrow(/compressed/);
  expect(() => importFile(config, 'npm.json', false)).toThrow(/npm's own lines/);
  expect(() => importFile(config, 'none.json', false)).toThrow(/no file .*none.json/);
  expect(() => importFile(config, 'npm.json', true)).toThrow(/needs DISCORD_SHARD_IDS/);
});

test('the monitor is healthy only while the bot is connected, and says when its port is taken', async () => {
  const monitor = await Monitor.start({ host: '127.0.0.1', port: 0 });
  onTestFinished(() => monitor.close());
  const status = async (path: string) => (await fetch(monitor.url + path)).status;
  expect(await status('/healthz')).toBe(503);
  for (const connected of [true, false]) {
    monitor.bot = { connected: () => connected, liveTables: () => 7, inFlight: () => 0 };
    expect(await status('/healthz')).toBe(connected ? 200 : 503);
  }
  expect(await status('/')).toBe(404);

  monitor.acknowledged(40);
  monitor.refused(429);
  expect((await (await fetch(`${monitor.url}/metrics`)).text()).split('\n')).toEqual(
    expect.arrayContaining([
      'snarkas_live_tables 7',
      'snarkas_acknowledgement_seconds_sum 0.04',
      'snarkas_refused_requests_total{status="429"} 1',
      expect.stringMatching(/^nodejs_eventloop_lag_p99_seconds /),
    ]),
  );
  const port = Number(new URL(monitor.url).port);
  await expect(Monitor.start({ host: '127.0.0.1', port })).rejects.toThrow(`METRICS_PORT ${port} is in use`);
});
