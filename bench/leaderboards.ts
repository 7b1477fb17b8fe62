// Times /gems, an ending and every leaderboard on a large database: the store's queries, the view and its JSON, which
// is all that they do on the main thread apart from sending the answer. An ending includes storing its game.
import { ok } from 'node:assert';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Command } from 'commander';
import { recordsPage } from '../src/features/achievements/views/records.js';
import { MODULES } from '../src/features/index.js';
import { BOARD_FIGURES, type BoardChoice } from '../src/features/standings/rules/board.js';
import { Standings } from '../src/features/standings/sql/standings.js';
import { boardView, gameFilters, periodsIn } from '../src/features/standings/views/board.js';
import { DAY } from '../src/lib/clock.js';
import { at, range } from '../src/lib/lists.js';
import { seededRandom } from '../src/lib/random.js';
import { openStore, type Store } from '../src/store/store.js';
import { savePastGame } from '../test/features/standings/past-games.js';
import { READER } from '../test/support/english.js';
import { ManualClock } from '../test/support/manual-clock.js';
import { snarkasGame } from '../test/support/sample-games.js';
import { median } from '../test/support/statistics.js';
import { wholeNumber } from './arguments.js';
import { endingScreen } from './leaderboards/ending.js';
import { profileScreen } from './leaderboards/profile.js';
import { fixed, target, verdict } from './targets.js';

const TARGET_MS = 20;
const REPEATS = 7;
const CREDITS_PER_GAME = 4;
const BIG_SERVER = '100000000000000000';
const SMALL_SERVER = '100000000000000001';
/** All games fall in this week and the last, so that every period holds nearly every player. */
const NOW = Date.UTC(2026, 5, 21, 12);

/** It has no target: only an import does it in one go, and a running bot in slices. */
const ERASE = 'erasing a person';

/** A median is that of the screen's slowest game, period and page. CPU time leaves out waiting for a busy host. */
interface Timing {
  readonly screen: string;
  readonly medianMs: number;
  readonly medianCpuMs: number;
  readonly worstMs: number;
  readonly worstCpuMs: number;
}

function userId(index: number): string {
  return String(200000000000000000n + BigInt(index) * 7919n);
}

/** Saves a server's games through the store's own path: ten ledger rows a player. */
function fillServer(store: Store, guildId: string, players: number): void {
  const random = seededRandom(1);
  const games = (players * 10) / CREDITS_PER_GAME;
  for (const game of range(games)) {
    const pair = [game % players, (game + 1 + random.int(players - 1)) % players];
    savePastGame(store, {
      guildId,
      at: NOW - Math.ceil(13 * DAY * (1 - game / games)),
      kind: random.int(2) === 0 ? 'snarkas' : 'snap',
      players: (random.int(2) === 0 ? pair : pair.toReversed()).map((index) => ({
        id: userId(index),
        name: `Player ${index}`,
        gems: range(CREDITS_PER_GAME / 2).map(() => 1 + random.int(40)),
        ms: 250 + random.int(900),
      })),
    });
  }
}

/** Copies all of a server's rows under new ids, which is far quicker than saving its games again. */
function copyServer({ sql }: Store, from: string, copy: number): void {
  for (const table of ['games', 'gems', 'members', 'results', 'tallies', 'victories', 'milestones']) {
    const columns = sql
      .rows<{ name: string }>('SELECT name FROM pragma_table_info(?)', table)
      .map(({ name }) => (['id', 'game_id', 'guild_id'].includes(name) ? `@copy || ${name}` : name));
    const values = { from, copy: String(copy) };
    sql.run(`INSERT INTO ${table} SELECT ${columns.join()} FROM ${table} WHERE guild_id = @from`, values);
  }
}

/** A tenth of the rows go to the big server, and the rest to 90 others of a tenth its size. */
function fill(store: Store, players: number): void {
  store.sql.db.exec('PRAGMA cache_size = -500000; PRAGMA temp_store = MEMORY');
  store.sql.write(() => {
    fillServer(store, BIG_SERVER, players);
    fillServer(store, SMALL_SERVER, players / 10);
    for (const copy of range(89)) copyServer(store, SMALL_SERVER, 10 + copy);
  });
}

function stopwatch(work: () => unknown): { ms: number; cpuMs: number } {
  const [start, cpu] = [performance.now(), process.cpuUsage()];
  work();
  const { user, system } = process.cpuUsage(cpu);
  return { ms: performance.now() - start, cpuMs: (user + system) / 1000 };
}

function time(screen: string, variants: ((viewer: string) => unknown)[], players: number): Timing {
  const random = seededRandom(2);
  const runs = variants.map((render) =>
    range(REPEATS).map(() => stopwatch(() => JSON.stringify(render(userId(random.int(players)))))),
  );
  const highest = (values: number[]): number => Number(Math.max(...values).toFixed(1));
  return {
    screen,
    medianMs: highest(runs.map((calls) => median(calls.map(({ ms }) => ms)))),
    medianCpuMs: highest(runs.map((calls) => median(calls.map(({ cpuMs }) => cpuMs)))),
    worstMs: highest(runs.flat().map(({ ms }) => ms)),
    worstCpuMs: highest(runs.flat().map(({ cpuMs }) => cpuMs)),
  };
}

/** Each call stores another whole game of Snarkas, which was played beforehand, and writes its ending. */
function endings(store: Store, players: number): () => unknown {
  const games = range(REPEATS + 1).map((index) => {
    const seats = [index, index + 1].map((it) => ({
      userId: userId(it % players),
      name: `Player ${it}`,
      presence: 'here' as const,
    }));
    return snarkasGame(store, 1 + index, { guildId: BIG_SERVER, seats, from: NOW });
  });
  let next = 0;
  return () => {
    const { record, log, credits } = at(games, next++);
    store.games.save(record, log, credits);
    return endingScreen(store, record.id, NOW);
  };
}

function timeScreens(store: Store, players: number): Timing[] {
  const standings = new Standings(store);
  const profile = (viewer: string): unknown => profileScreen(store, BIG_SERVER, viewer, NOW);
  const boards = (by: BoardChoice['by']): ((viewer: string) => unknown)[] =>
    [...gameFilters(READER).keys()].flatMap((game) =>
      periodsIn(1).flatMap((period) =>
        [0, players / 20, Infinity].map(
          (page) => (viewer: string) =>
            boardView(
              standings.board(BIG_SERVER, viewer, { by, game, period }, page, NOW),
              viewer,
              NOW,
              READER,
            ),
        ),
      ),
    );
  const rival = userId(0);
  const against = (viewer: string): unknown => profileScreen(store, BIG_SERVER, rival, NOW, viewer);
  const records = (): unknown =>
    recordsPage(BIG_SERVER, 0, { store, clock: new ManualClock(NOW), reader: READER, hasBot: true });
  const ending = endings(store, players);
  // An empty screen is quick.
  ok(/🏅.*\d–\d|\d–\d.*🏅/u.test(JSON.stringify(ending())), 'The ending has no achievement, or no score');
  ok(/\d–\d.*🏅/u.test(JSON.stringify(against(userId(1)))), '/gems has no achievements, or no score');
  ok(JSON.stringify(records()).includes('Player'), 'Nobody holds a record');
  ok(standings.profile(BIG_SERVER, userId(0), NOW).total.gems > 0, 'The profile is empty');
  for (const by of BOARD_FIGURES) {
    const { rows } = standings.board(BIG_SERVER, userId(0), { by, game: 'both', period: 'week' }, 0, NOW);
    ok(rows.length > 0, `The board by ${by} is empty`);
  }
  return [
    time('/gems', [profile], players),
    time('/gems member', [against, () => against(userId(1))], players),
    time('an ending', [ending], players),
    time('/leaderboard records', [records], players),
    ...BOARD_FIGURES.map((by) => time(`/leaderboard ${by}`, boards(by), players)),
    time(ERASE, [(viewer) => store.erasures.eraseAtOnce(BIG_SERVER, viewer)], players),
  ];
}

function measure(ledgerRows: number): {
  ledgerRows: number;
  inServer: number;
  players: number;
  timings: Timing[];
} {
  const folder = mkdtempSync(join(tmpdir(), 'snarkas-bench-'));
  const path = join(folder, 'bench.db');
  let store = openStore(path, MODULES);
  try {
    fill(store, ledgerRows / 100);
    store.close();
    store = openStore(path, MODULES); // With an empty cache, as after a restart.
    const count = (query: string): number =>
      at(store.sql.rows<{ n: number }>(`SELECT count(*) AS n FROM ${query}`), 0).n;
    const players = count(`members WHERE guild_id = '${BIG_SERVER}'`);
    const size = {
      ledgerRows: count('gems'),
      inServer: count(`gems WHERE guild_id = '${BIG_SERVER}'`),
      players,
    };
    return { ...size, timings: timeScreens(store, players) };
  } finally {
    store.close();
    rmSync(folder, { recursive: true });
  }
}

const { rows, json } = new Command('npm run bench:leaderboards --')
  .option('--rows <thousands>', 'of the larger ledger; the smaller has a tenth', wholeNumber(20), 1000)
  .option('--json', 'print the figures as JSON')
  .parse()
  .opts<{ rows: number; json?: true }>();
const results = [Math.round(rows / 10) * 1000, rows * 1000].map((ledgerRows) => {
  const result = measure(ledgerRows);
  if (json) return result;
  console.log(
    `${result.ledgerRows} ledger rows, ${result.inServer} in one server of ${result.players} players`,
  );
  console.table(result.timings);
  return result;
});
if (json) console.log(JSON.stringify(results));
verdict(
  results.map(({ ledgerRows, timings }) => {
    const slowest = Math.max(
      ...timings.filter(({ screen }) => screen !== ERASE).map(({ medianMs }) => medianMs),
    );
    return target(
      `Every screen under ${TARGET_MS} ms with ${fixed(ledgerRows)} ledger rows`,
      `${slowest} ms`,
      slowest < TARGET_MS,
    );
  }),
  { json },
);
