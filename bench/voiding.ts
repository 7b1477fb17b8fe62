// Voids and restores the first game of a large server, and measures the longest time that the event loop is held.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setImmediate as turn } from 'node:timers/promises';
import { GAMES } from '../src/games/index.js';
import { MINUTE } from '../src/lib/clock.js';
import { at, range } from '../src/lib/lists.js';
import { seededRandom } from '../src/lib/random.js';
import { openStore } from '../src/store/store.js';
import { savePastGame } from '../test/standings/past-games.js';

const LONGEST_WAIT_MS = 50;
const [GUILD, GAME_COUNT, ROWS_PER_PLAYER, PLAYERS] = ['1', 12_500, 4, 100];

const folder = mkdtempSync(join(tmpdir(), 'snarkas-bench-'));
const store = openStore(join(folder, 'voiding.db'), GAMES);
const random = seededRandom(1);
const ids = store.sql.write(() =>
  range(GAME_COUNT).map((index) => {
    const pair = [index % PLAYERS, (index + 1 + random.int(PLAYERS - 1)) % PLAYERS];
    const players = pair.map((it) => ({
      id: String(it + 1),
      name: `P${it}`,
      gems: range(ROWS_PER_PLAYER).map(() => 1 + random.int(30)),
    }));
    return savePastGame(store, { guildId: GUILD, at: Date.UTC(2026, 0) + index * 10 * MINUTE, players });
  }),
);
store.sql.checkpoint('TRUNCATE');

const rows = [];
for (const undone of [false, true]) {
  const began = performance.now();
  let [finished, longestMs, last] = [false, 0, began];
  store.moderation.act({
    guildId: GUILD,
    id: undone ? '2' : '1',
    moderatorId: '9',
    measure: 'void',
    targetId: at(ids, 0),
    undone,
  });
  store.moderation.rivalryOf(GUILD, '1');
  void store.moderation.rerate().then(() => (finished = true));
  while (!finished) {
    await turn();
    [longestMs, last] = [Math.max(longestMs, performance.now() - last), performance.now()];
  }
  rows.push({
    deed: undone ? 'restore' : 'void',
    longestMs: Math.round(longestMs),
    allMs: Math.round(last - began),
  });
}
console.log(`${2 * ROWS_PER_PLAYER * GAME_COUNT} ledger rows in ${GAME_COUNT} games of ${PLAYERS} players`);
console.table(rows);
store.close();
rmSync(folder, { recursive: true });
process.exitCode = Number(rows.some(({ longestMs }) => longestMs > LONGEST_WAIT_MS));
