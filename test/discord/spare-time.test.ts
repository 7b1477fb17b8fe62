import { setImmediate as nextTurn } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { SpareTime } from '../../src/discord/spare-time.js';
import { range } from '../../src/lib/lists.js';
import { Work } from '../../src/lib/work.js';

test('a backlog goes on in order, leaves room for other work, and holds up an exit', async () => {
  const work = new Work();
  const spareTime = new SpareTime(work);
  const done = [];
  const backlog = range(8).map((job) => spareTime.wait().then(() => done.push(job)));

  await nextTurn();
  expect(done).toEqual([0, 1]);
  expect(work.inFlight).toBe(6);

  await Promise.all(backlog);
  expect(done).toEqual(range(8));
  expect(work.inFlight).toBe(0);
});

test('a large backlog is gone within a few turns, however long they take', async () => {
  const work = new Work();
  const spareTime = new SpareTime(work);
  for (let job = 0; job < 1000; job++) void spareTime.wait();

  let turns = 0;
  for (; work.inFlight > 0; turns++) await nextTurn();
  expect(turns).toBeLessThan(25);
});
