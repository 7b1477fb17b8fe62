// How long the big jobs hold the main thread at a time. It takes that thread's CPU time from /proc, so it needs
// Linux, and other work on the machine matters little.
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setImmediate as turn } from 'node:timers/promises';
import { Command } from 'commander';
import { pino } from 'pino';
import { GAMES } from '../src/games/index.js';
import { Backups } from '../src/host/backups.js';
import { Keeper } from '../src/host/keeper.js';
import { DAY, SECOND } from '../src/lib/clock.js';
import { range } from '../src/lib/lists.js';
import { seededRandom } from '../src/lib/random.js';
import { Supervisor } from '../src/lib/supervisor.js';
import { Work } from '../src/lib/work.js';
import { openStore } from '../src/store/store.js';
import type { TableRecord } from '../src/tables/record.js';
import { Tables } from '../src/tables/tables.js';
import build from '../test/support/build.js';
import { ManualClock } from '../test/support/manual-clock.js';
import { ANA, BEN, CAFE, CLUB, NOON, playSnarkas } from '../test/support/sample-games.js';
import { wholeNumber } from './arguments.js';
import { targetTable, type Target } from './load/report.js';

const TARGET_MS = 50;

const { games } = new Command('npm run bench:long-jobs --')
  .option('--games <number>', 'finished games of one person, and as many put away', wholeNumber(1), 50_000)
  .parse()
  .opts<{ games: number }>();

build();
const folder = mkdtempSync(join(tmpdir(), 'snarkas-bench-'));
const store = openStore(join(folder, 'snarkas.db'), GAMES);
const log = pino({ level: 'warn' });

/** Copies all rows of a game under new ids, which is far quicker than playing it again. */
function multiply(id: string): void {
  const { sql } = store;
  sql.db.exec(
    `CREATE TEMP TABLE copies AS SELECT value AS n FROM json_each('${JSON.stringify(range(games - 1))}')`,
  );
  for (const table of ['games', ...sql.tablesWith('game_id')]) {
    const key = table === 'games' ? 'id' : 'game_id';
    const columns = sql
      .rows<{ name: string }>('SELECT name FROM pragma_table_info(?)', table)
      .map(({ name }) => (name === key ? `${key} || (1000000 + n)` : name));
    sql.run(`INSERT INTO ${table} SELECT ${columns.join()} FROM copies, ${table} WHERE ${key} = ?`, id);
  }
  sql.db.exec('DROP TABLE copies');
}

playSnarkas(store, 1);
playSnarkas(store, 2, { plays: 2, guildId: CAFE, seats: [ANA, { level: 'easy' }] });
const shelved = { ...(store.games.find('2') as TableRecord), shelvedAt: NOON };
store.games.save(shelved, [], []);
['1', '2'].forEach(multiply);
store.file.checkpoint('TRUNCATE');

const clock = new ManualClock(NOON + 8 * DAY);
const keeper = new Keeper({ store, backups: new Backups(store.file.path, 1), log });
const tables: Tables = new Tables(GAMES, {
  clock,
  random: seededRandom(1),
  store: store.games,
  displays: {
    show: ({ record }) => tables.release(record.id),
    reachableSince: () => true,
    whenHeard: (_table, _until, then) => {
      then();
      return () => undefined;
    },
    failedSince: () => false,
  },
  thinker: new Supervisor({ log, work: new Work(), complaint: '' }),
  log,
});

const threadMs = (): number => Number.parseInt(readFileSync('/proc/thread-self/schedstat', 'utf8')) / 1e6;
const targets: Target[] = [];

/** Takes the longest time between two turns of the event loop while the job runs. */
async function measure(name: string, job: () => unknown): Promise<void> {
  const began = threadMs();
  let [last, longest, isDone] = [began, 0, false];
  const done = (async () => job())().finally(() => (isDone = true));
  do {
    await turn();
    const now = threadMs();
    [last, longest] = [now, Math.max(longest, now - last)];
  } while (!isDone);
  await done;
  targets.push({
    target: `${name}: under ${TARGET_MS} ms at a time`,
    measured: `${longest.toFixed(0)} ms`,
    met: longest < TARGET_MS,
  });
}

await measure(`A command in a channel with ${games} put-away games`, () =>
  tables.inChannel(shelved.channelId, BEN.userId),
);
await measure(`A minute of the sweep, with ${games} overdue`, async () => {
  tables.wake(() => true);
  for (const end = clock.now() + 60 * SECOND; clock.step(end);) await turn();
});
await measure(`Erasing somebody with ${games} finished games, beside a backup`, () =>
  store.erasures.erasePerson(CLUB, ANA.userId),
);
await measure(`Erasing somebody with ${games} put-away games`, () => {
  tables.withdraw(CAFE, ANA.userId);
  return store.erasures.erasePerson(CAFE, ANA.userId);
});
if ([CLUB, CAFE].some((id) => store.erasures.knows(id, ANA.userId)))
  throw new Error('The erasure was not complete');

tables.close();
await keeper.close();
store.close();
rmSync(folder, { recursive: true });
console.log(targetTable(targets));
process.exitCode = targets.every(({ met }) => met) ? 0 : 1;
