import { setImmediate as nextTurn } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { SpareTime } from '../../src/discord/spare-time.js';
import { range } from '../../src/lib/lists.js';
import { Work } from '../../src/lib/work.js';

test('a backlog goes on a little at each turn, tables first but never alone, and holds up an exit', async () => {
  const work = new Work();
  const spareTime = new SpareTime(work);
  const done = [];
  for (const kind of ['hand', 'table'] as const)
    for (const job of range(9)) void spareTime.wait(kind).then(() => done.push(kind[0] + job));

  const turns = [];
  while (work.inFlight > 0) {
    await nextTurn();
    turns.push([done.splice(0).join(' '), work.inFlight]);
  }
  expect(turns).toEqual([
    ['t0 t1 t2 t3 t4 t5 h0 h1', 10],
    ['t6 t7 t8 h2 h3 h4 h5 h6', 2],
    ['h7 h8', 0],
  ]);
});
