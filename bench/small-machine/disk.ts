import { copyFileSync, mkdtempSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { MODULES } from '../../src/features/index.js';
import { GAMES } from '../../src/games/index.js';
import { Backups } from '../../src/host/backups.js';
import { HOUR, SECOND } from '../../src/lib/clock.js';
import { at, range } from '../../src/lib/lists.js';
import { packageFile } from '../../src/lib/package-files.js';
import { seededRandom, type Random } from '../../src/lib/random.js';
import { optionsOf } from '../../src/local-discord/message-parts.js';
import { connect } from '../../src/store/database/sqlite.js';
import { openStore } from '../../src/store/store.js';
import type { TableRecord } from '../../src/tables/record.js';
import type { LogEntry } from '../../src/tables/rules.js';
import { readScreen } from '../../test/support/crowd/screen.js';
import { callFor } from '../../test/support/snap.js';
import { World } from '../../test/support/world.js';
import type { Target } from '../targets.js';

const TARGET_KB = 5;
const PLAYED = 3;
const STORED = 1500;
const JITTER_MS = 300;

function inFolder<T>(use: (path: string) => T): T {
  const folder = mkdtempSync(join(tmpdir(), 'snarkas-bench-'));
  try {
    return use(join(folder, 'snarkas.db'));
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** Two people play to the end, with the default options. */
async function playOut(world: World, kind: string): Promise<TableRecord> {
  const people = world.people('Anastasia', 'Benedict');
  const channel = world.discord.addChannel(world.guild);
  const opened = await world.startGame(people, `/${kind} start`, channel);
  for (let step = 0; !world.game(opened).ending; step++) {
    const member = people.find((it) => world.handInTurn(it, channel));
    const hand = member && world.handInTurn(member, channel);
    const screen = readScreen(world.table(channel));
    const call = screen.kind === 'snap' && callFor(screen.text);
    if (member && hand) await world.choose(member, hand, at(optionsOf(hand), 0).value);
    else if (call) await world.press(at(people, Math.floor(step / 7) % 2), call, world.table(channel));
    await world.advance(SECOND / 2);
  }
  return world.game(opened);
}

/** The simulated clock's times are too even, and would compress better than a real network's. */
function withJitter(log: readonly LogEntry[], random: Random): LogEntry[] {
  const moved = new Map<number, number>();
  return JSON.parse(JSON.stringify(log), (key, value: number) => {
    if (key === 'ms') return value + random.int(JITTER_MS);
    if (key !== 'at' && key !== 'dealtAt' && key !== 'shownAt') return value;
    // A race repeats the time at which its flip was shown.
    const time = (key === 'shownAt' && moved.get(value)) || value + random.int(JITTER_MS);
    if (key === 'shownAt') moved.set(value, time);
    return time;
  }) as LogEntry[];
}

/** A few real games of each kind are stored again and again, an hour apart, with all that is derived from them. */
export async function measureDisk(): Promise<Target[]> {
  const world = await World.start();
  const { games } = world.store;
  const targets = [];
  for (const { kind } of GAMES) {
    const played: TableRecord[] = [];
    while (played.length < PLAYED) played.push(await playOut(world, kind));
    const logs = played.map(({ id }) => withJitter(games.log(id), seededRandom(1)));
    const kb = inFolder((path) => {
      const store = openStore(path, MODULES);
      store.sql.write(() => {
        for (const count of range(STORED)) {
          const record = at(played, count % PLAYED);
          const ending = record.ending && { ...record.ending, at: world.clock.now() + count * HOUR };
          const copy = { ...record, id: String(BigInt(at(played, 0).id) + BigInt(count)), ending };
          store.games.save(copy, at(logs, count % PLAYED), games.credits(record.id));
        }
      });
      store.close();
      return statSync(path).size / STORED / 1024;
    });
    const entries = logs.map(({ length }) => length);
    targets.push({
      target: `A finished game of ${kind} under ${TARGET_KB} KB`,
      measured: `${kb.toFixed(1)} KB, with logs of ${entries.join(', ')} entries`,
      met: kb < TARGET_KB,
    });
  }
  await world.close();
  return targets;
}

/** Upgrades a database of release 1.0.0, with its backup. The finished games are copies of the fixture's. */
export function measureUpgrade(games: number): string {
  return inFolder((path) => {
    copyFileSync(packageFile('test/fixtures/1.0.0.db'), path);
    const db = connect(path);
    db.exec('CREATE TEMP TABLE ended AS SELECT id FROM games WHERE ended_at IS NOT NULL');
    const copies = games / (db.prepare('SELECT count(*) FROM ended').pluck().get() as number);
    const inserts = ['games', 'log', 'gems'].map((table) => {
      const key = table === 'games' ? 'id' : 'game_id';
      const columns = (db.pragma(`table_info(${table})`) as { name: string }[]).map(({ name }) =>
        name === key ? `@copy || substr(${name}, 7)` : name === 'guild_id' ? '@guild' : name,
      );
      return db.prepare(`INSERT INTO ${table} SELECT ${columns.join()} FROM ${table} WHERE ${key} IN ended`);
    });
    db.transaction(() => {
      for (const copy of range(copies))
        for (const insert of inserts)
          insert.run({ copy: String(200_000 + copy), guild: String(1 + (copy >> 8)) });
    })();
    db.close();
    const megabytes = (): number => Math.round(statSync(path).size / 2 ** 20);
    const [size, began, cpu] = [megabytes(), performance.now(), process.cpuUsage()];
    openStore(path, MODULES, (upgrade, { sql }) =>
      new Backups(path, 1).around(upgrade, sql.db, Date.now()),
    ).close();
    const { user, system } = process.cpuUsage(cpu);
    const seconds = (ms: number): string => `${(ms / SECOND).toFixed(1)} s`;
    return `Upgrading ${games} games (${size} MB, then ${megabytes()} MB): ${seconds(performance.now() - began)}, ${seconds((user + system) / 1000)} of CPU time`;
  });
}
