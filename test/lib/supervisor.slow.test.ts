import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { range } from '../../src/lib/lists.js';
import { PATIENCE, Supervisor } from '../../src/lib/supervisor.js';
import { Work } from '../../src/lib/work.js';
import { logInto } from '../support/logs.js';
import { ManualClock } from '../support/manual-clock.js';
import { scratch } from '../support/scratch.js';

const DOUBLER = `export default (input) => {
  if (input === 'throw') throw new Error('Broken');
  if (input === 'exit') process.exit(3);
  while (input === 'hang');
  return 2 * input;
};`;

function setUp(queueLimit?: number) {
  const folder = scratch({ 'doubler.mjs': DOUBLER });
  const [clock, work, warnings] = [new ManualClock(), new Work(), [] as string[]];
  const log = logInto(warnings);
  const supervisor = new Supervisor({ log, work, clock, queueLimit, complaint: 'No result' });
  onTestFinished(() => supervisor.close());
  const job = (input: unknown, file = 'doubler.mjs') => ({ file: join(folder, file), input });
  const run = (input: unknown, file?: string) => supervisor.run(job(input, file));
  return { supervisor, job, run, clock, work, warnings };
}

test('each caller gets their own result, and those past the queue none', async () => {
  const { run, clock, work } = setUp(4);
  const results = Promise.all(range(5).map((input) => run(input)));
  expect(work.inFlight).toBe(4);
  expect(await results).toEqual([0, 2, 4, 6, null]);
  expect([clock.pendingTimers, work.inFlight]).toEqual([0, 0]);
});

test.each([
  ['throws', 'throw', undefined, 'Broken'],
  ['ends its process', 'exit', undefined, 'code: 3'],
  ['has no file', 1, 'missing.mjs', 'missing.mjs'],
])('a job that %s has no result, is logged, and costs the next nothing', async (_, input, file, cause) => {
  const { run, warnings } = setUp();
  expect([await run(input, file), await run(2)]).toEqual([null, 4]);
  expect(warnings).toEqual([expect.stringContaining(cause)]);
});

test('a process that hangs is replaced', async () => {
  const { run, clock, warnings } = setUp();
  await run(1);
  const hanging = run('hang');
  clock.advance(PATIENCE);
  expect([await hanging, await run(2)]).toEqual([null, 4]);
  expect(warnings).toEqual([expect.stringContaining('"timedOut":true')]);
});

test('closing releases those who wait, starts no more, and is no failure', async () => {
  const { supervisor, run, warnings } = setUp();
  const waiting = [run('hang'), run(1)];
  await supervisor.close();
  expect([...(await Promise.all(waiting)), await run(1), warnings]).toEqual([null, null, null, []]);
});

test('jobs in spare time let every other job go first, and are no part of the queue', async () => {
  const { supervisor, run, job } = setUp();
  const done: unknown[] = [];
  const note = (result: Promise<unknown>) => result.then((it) => done.push(it));
  const spare = [10, 20].map((input) => note(supervisor.runInSpareTime(job(input))));
  expect(supervisor.queued).toBe(0);
  await Promise.all([...spare, note(run(1)).then(() => note(run(3))), note(run(2))]);
  expect(done).toEqual([2, 4, 6, 20, 40]);
});

test('a job for idle time lets a whole run of jobs in spare time go first', async () => {
  const { supervisor, run, job } = setUp();
  const done: unknown[] = [];
  const note = (result: Promise<unknown>) => result.then((it) => done.push(it));
  const idle = note(supervisor.runWhenIdle(job(100)));
  for (const input of [10, 20]) await note(supervisor.runInSpareTime(job(input)));
  await Promise.all([idle, note(run(1))]);
  expect(done).toEqual([20, 40, 2, 200]);
});
