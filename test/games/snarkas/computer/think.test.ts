import { expect, test } from 'vitest';
import { think } from '../../../../src/games/snarkas/computer/think.js';
import { formatPlay } from '../../../../src/games/snarkas/rules/plays.js';
import { choice } from './tables.js';
import { setUp, states, view } from './thinker.js';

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
