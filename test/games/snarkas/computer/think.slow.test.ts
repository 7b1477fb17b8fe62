import { expect, test } from 'vitest';
import { advise, think } from '../../../../src/games/snarkas/computer/think.js';
import { formatPlay } from '../../../../src/games/snarkas/rules/plays.js';
import { range } from '../../../../src/lib/lists.js';
import { attempt } from '../rules/positions.js';
import { choice, inTurn } from './tables.js';
import { setUp, states, view } from './thinker.js';

test('the thinker gives each of many tables a play of its own', async () => {
  const { thinker, warnings } = setUp();
  const plays = await Promise.all(states.map((state) => think(thinker, inTurn(state), 'hard', 1)));
  for (const [index, play] of plays.entries())
    expect(attempt(states[index]!, formatPlay(play))).not.toHaveProperty('refused');
  expect(warnings).toEqual([]);
});

test('the longer the queue, the less it thinks, until the queue is gone', async () => {
  const { thinker, run } = setUp();
  await Promise.all(range(4).map(() => think(thinker, view, 'hard', 1)));
  await think(thinker, view, 'hard', 1);
  expect(run.mock.calls.map(([job]) => job.input)).toMatchObject(
    [1, 1 / 2, 1 / 3, 1 / 4, 1].map((effort) => ({ effort })),
  );
});

test('advice is the same behind a long queue as with none', async () => {
  const { thinker } = setUp();
  const some = states.slice(0, 16);
  const advice = await Promise.all(some.map((state) => advise(thinker, inTurn(state))));
  expect(advice.map(formatPlay)).toEqual(
    some.map((state) => choice(state, 'hard', undefined, state.turnNumber)),
  );
});
