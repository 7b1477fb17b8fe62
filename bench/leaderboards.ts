// Times /gems and every leaderboard on a large database: the store's queries, the view and its JSON, which is
// all that they do on the main thread apart from sending the answer.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { DAY } from '../src/clock.js';
import { seededRandom } from '../src/games/random.js';
import { at, range } from '../src/lists.js';
import { GAME_FILTERS, MEASURES } from '../src/standings/figures.js';
import { openStore, type Store } from '../src/store/store.js';
import { boardView, periodsIn } from '../src/views/standings/board.js';
import { profileView } from '../src/views/standings/profile.js';
import { savePastGame } from '../test/standings/past-games.js';

const TARGET_MS = 20;
const REPEATS = 7;
const CREDITS_PER_GAME = 4;
const BIG_SERVER = '100000000000000000';
/** All games fall in this week and the last, so that every period holds nearly every player. */
const NOW = Date.UTC(2026, 5, 21, 12);

interface Timing {
  readonly screen: string;
  /** Of the slowest variant of this screen: game, period and page. */
  readonly medianMs: number;
  readonly slowest: string;
  readonly worstCallMs: number;
}

function userId(index: number): string {
  return String(200000000000000000n + BigInt(index) * 7919n);
}

/** A tenth of the rows go to the big server, and the rest to 90 others of a tenth its size. */
function fill(store: Store, ledgerRows: number, players: number): void {
  const random = seededRandom(1);
  const games = ledgerRows / CREDITS_PER_GAME;
  const batch = 5000;
  store.sql.db.exec('PRAGMA cache_size = -500000; PRAGMA temp_store = MEMORY');
  for (let start = 0; start < games; start += batch)
    store.sql.write(() => {
      for (let game = start; game < start + batch; game++) {
        const isBig = game % 10 === 0;
        const size = isBig ? players : players / 10;
        const first = isBig ? (game / 10) % size : random.int(size);
        const pair = [first, (first + 1 + random.int(size - 1)) % size];
        const guildId = isBig ? BIG_SERVER : String(BigInt(BIG_SERVER) + BigInt(1 + random.int(90)));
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
    });
}

function time(screen: string, variants: Map<string, (viewer: string) => unknown>, players: number): Timing {
  const random = seededRandom(2);
  const runs = [...variants].map(([name, render]) => {
    const times = range(REPEATS).map(() => {
      const viewer = userId(random.int(players));
      const start = performance.now();
      JSON.stringify(render(viewer));
      return performance.now() - start;
    });
    return { name, times: times.sort((a, b) => a - b) };
  });
  const median = (run: { times: number[] }): number => at(run.times, REPEATS >> 1);
  const slowest = at(
    runs.toSorted((a, b) => median(b) - median(a)),
    0,
  );
  const worstCallMs = Math.max(...runs.flatMap((run) => run.times));
  const round = (ms: number): number => Number(ms.toFixed(1));
  return { screen, medianMs: round(median(slowest)), slowest: slowest.name, worstCallMs: round(worstCallMs) };
}

function timeScreens(store: Store, players: number): Timing[] {
  const profile = (viewer: string): unknown =>
    profileView('Ana', store.standings.profile(BIG_SERVER, viewer, NOW));
  const boards = MEASURES.map((by) => {
    const variants = new Map<string, (viewer: string) => unknown>();
    for (const game of GAME_FILTERS)
      for (const period of periodsIn(1))
        for (const [where, page] of Object.entries({ first: 0, middle: players / 20, last: Infinity }))
          variants.set(`${game}, ${period}, ${where} page`, (viewer) =>
            boardView(
              store.standings.board(BIG_SERVER, viewer, { by, game, period }, page, NOW),
              viewer,
              NOW,
            ),
          );
    return [`/leaderboard ${by}`, variants] as const;
  });
  return [['/gems', new Map([['', profile]])] as const, ...boards].map(([screen, variants]) =>
    time(screen, variants, players),
  );
}

function measure(ledgerRows: number): {
  ledgerRows: number;
  inServer: number;
  players: number;
  timings: Timing[];
} {
  const folder = mkdtempSync(join(tmpdir(), 'snarkas-bench-'));
  const path = join(folder, 'bench.db');
  let store = openStore(path);
  try {
    fill(store, ledgerRows, ledgerRows / 100);
    store.close();
    store = openStore(path); // With an empty cache, as after a restart.
    const count = (query: string): number =>
      at(store.sql.rows<{ n: number }>(`SELECT count(*) AS n FROM ${query}`), 0).n;
    const players = count(`members WHERE guild_id = '${BIG_SERVER}'`);
    const timings = timeScreens(store, players);
    return {
      ledgerRows: count('gems'),
      inServer: count(`gems WHERE guild_id = '${BIG_SERVER}'`),
      players,
      timings,
    };
  } finally {
    store.close();
    rmSync(folder, { recursive: true });
  }
}

const { json } = parseArgs({ options: { json: { type: 'boolean' } } }).values;
const results = [100_000, 1_000_000].map((ledgerRows) => {
  const result = measure(ledgerRows);
  if (json) return result;
  console.log(
    `${result.ledgerRows} ledger rows, ${result.inServer} in one server of ${result.players} players`,
  );
  console.table(result.timings);
  return result;
});
if (json) console.log(JSON.stringify(results));
if (results.some(({ timings }) => timings.some(({ medianMs }) => medianMs >= TARGET_MS))) {
  console.error(`A screen took ${TARGET_MS} ms or more.`);
  process.exitCode = 1;
}
