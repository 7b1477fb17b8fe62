import { setImmediate as nextTurn } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { SpareTime } from '../../src/discord/display/spare-time.js';
import { range } from '../../src/lib/lists.js';
import { Work } from '../../src/lib/work.js';

test('a backlog goes on a little at each turn, urgent edits first but never alone, and holds up an exit', async () => {
  const work = new Work();
  const spareTime = new SpareTime(work);
  const done = [];
  for (const job of range(12)) void spareTime.wait(false).then(() => done.push(job));
  for (const job of range(25)) void spareTime.wait(true).then(() => done.push(100 + job));

  const turns = [];
  while (work.inFlight > 0) {
    await nextTurn();
    turns.push([done.splice(0), work.inFlight]);
  }
  expect(turns).toEqual([
    [[...range(24).map((job) => 100 + job), 0, 1], 11],
    [[124, 2, 3, 4, 5, 6], 5],
    [[7, 8, 9, 10, 11], 0],
  ]);
});
