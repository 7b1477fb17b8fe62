import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { SECOND } from '../../src/clock.js';
import { formatPlay } from '../../src/games/snarkas/plays.js';
import { range } from '../../src/lists.js';
import { createThinker, type Thinker } from '../../src/opponents/snarkas/thinker.js';
import { attempt, playOut } from '../snarkas-rules/positions.js';
import { ManualClock } from '../support/manual-clock.js';
import { choice, inTurn } from './tables.js';

const states = playOut(2, 1).states.slice(0, 48);
const view = inTurn(states[0]!);
const normalPlay = choice(states[0]!, 'normal');

let folder: string;
let clock: ManualClock;
let failures: string[];
let thinker: Thinker;

beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), 'snarkas-thinker-'));
  clock = new ManualClock();
  failures = [];
});

afterEach(async () => {
  await thinker.close();
  rmSync(folder, { recursive: true });
});

function start(workerFile?: string): void {
  thinker = createThinker({ clock, workerFile, onFailure: ({ message }) => failures.push(message) });
}

/** Starts a thinker whose worker runs `body` for each request. */
function startWith(body: string): void {
  const file = join(folder, 'worker.mjs');
  writeFileSync(
    file,
    `import { parentPort } from 'node:worker_threads';
     parentPort.on('message', ({ seed, effort }) => { ${body} });`,
  );
  start(file);
}

test('the real worker gives each of many tables a play of its own', async () => {
  start();
  const plays = await Promise.all(states.map((state) => thinker.choose(inTurn(state), 'hard', 1)));
  for (const [index, play] of plays.entries())
    expect(attempt(states[index]!, formatPlay(play))).not.toHaveProperty('refused');
  expect(failures).toEqual([]);
  expect(clock.pendingTimers).toBe(0);
});

test('the longer the queue, the less it thinks, until the queue is gone', async () => {
  startWith('parentPort.postMessage(effort)');
  const efforts = await Promise.all(range(4).map(() => thinker.choose(view, 'hard', 1)));
  expect(efforts).toEqual([1, 1 / 2, 1 / 3, 1 / 4]);
  expect(await thinker.choose(view, 'hard', 1)).toBe(1);
});

test('easy and normal never wait for hard', async () => {
  startWith('');
  void thinker.choose(view, 'hard', 1);
  expect(formatPlay(await thinker.choose(view, 'normal', 1))).toBe(normalPlay);
  expect(formatPlay(await thinker.choose(view, 'easy', 1))).toBe(choice(states[0]!, 'easy'));
});

test.each([
  ['throws', "throw new Error('Broken')", 'Broken'],
  ['exits', 'process.exit(3)', 'The thinking thread ended with code 3'],
])('when the worker %s, normal plays, and after 5 s a new worker starts', async (_, crash, message) => {
  startWith(`if (seed === 0) ${crash}; parentPort.postMessage('from the worker')`);
  const plays = await Promise.all([0, 1].map((seed) => thinker.choose(view, 'hard', seed)));
  expect(plays.map(formatPlay)).toEqual([normalPlay, normalPlay]);
  expect(formatPlay(await thinker.choose(view, 'hard', 1))).toBe(normalPlay);
  clock.advance(5 * SECOND);
  expect(await thinker.choose(view, 'hard', 1)).toBe('from the worker');
  expect(failures).toEqual([message]);
});

test('a worker that hangs is given up after 10 s', async () => {
  startWith('for (;;);');
  const play = thinker.choose(view, 'hard', 1);
  clock.advance(10 * SECOND - 1);
  expect(failures).toEqual([]);
  clock.advance(1);
  expect(formatPlay(await play)).toBe(normalPlay);
  expect(failures).toEqual(['The thinking thread stopped answering']);
});

test('a missing worker file costs no play', async () => {
  start(join(folder, 'missing.js'));
  expect(formatPlay(await thinker.choose(view, 'hard', 1))).toBe(normalPlay);
  expect(failures).toEqual([expect.stringContaining('missing.js')]);
});

test('closing answers those who wait, and is no failure', async () => {
  startWith('');
  const play = thinker.choose(view, 'hard', 1);
  await thinker.close();
  expect(formatPlay(await play)).toBe(normalPlay);
  expect(formatPlay(await thinker.choose(view, 'hard', 1))).toBe(normalPlay);
  expect(failures).toEqual([]);
  expect(clock.pendingTimers).toBe(0);
});
