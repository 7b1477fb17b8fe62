import { expect, onTestFinished, test, vi } from 'vitest';
import { advise, think } from '../../../../src/games/snarkas/computer/think.js';
import { formatPlay } from '../../../../src/games/snarkas/rules/plays.js';
import { range } from '../../../../src/lib/lists.js';
import { Supervisor } from '../../../../src/lib/supervisor.js';
import { Work } from '../../../../src/lib/work.js';
import { logInto } from '../../../support/logs.js';
import { attempt, playOut } from '../rules/positions.js';
import { choice, inTurn } from './tables.js';

const states = playOut(2, 1).states.slice(0, 48);
const view = inTurn(states[0]!);

function setUp() {
  const warnings: string[] = [];
  const log = logInto(warnings);
  const thinker = new Supervisor({ log, work: new Work(), complaint: 'No thought' });
  onTestFinished(() => thinker.close());
  return { thinker, warnings, run: vi.spyOn(thinker, 'run') };
}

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

test.each(['easy', 'normal'] as const)('%s never waits for the thinker', async (level) => {
  const { thinker, run } = setUp();
  expect(formatPlay(await think(thinker, view, level, 1))).toBe(choice(states[0]!, level));
  expect(run).not.toHaveBeenCalled();
});

test('without the thinker, normal plays for hard', async () => {
  const { thinker } = setUp();
  await thinker.close();
  expect(formatPlay(await think(thinker, view, 'hard', 1))).toBe(choice(states[0]!, 'normal'));
});

test('advice is the same behind a long queue as with none', async () => {
  const { thinker } = setUp();
  const some = states.slice(0, 16);
  const advice = await Promise.all(some.map((state) => advise(thinker, inTurn(state))));
  expect(advice.map(formatPlay)).toEqual(
    some.map((state) => choice(state, 'hard', undefined, state.turnNumber)),
  );
});
