import { expect, test } from 'vitest';
import { SECOND } from '../../../src/lib/clock.js';
import { dealt } from './worlds.js';

test('a first game says how to play before it starts, and a second does not', async () => {
  const { world, game } = await dealt(1, 'variant:slapjack deck:short computer:easy minutes:1');
  expect(game.text).toContain('When a Jack turns up');
  await world.advance(5 * SECOND);
  const [readyAt] = [world.clock.now(), game.press(0, 'SNAP!')];
  game.callMatches();
  expect((await game.toFlip()).at - readyAt).toBe(3 * SECOND);
  expect(game.text).not.toContain('turns up');
  await game.playUntil();
  expect(game.entries('false-call').filter(({ seat }) => seat === 0)).toEqual([]);

  const [ana] = game.people;
  const texts = [];
  for (const variant of ['slapjack', 'irish']) {
    texts.push(
      JSON.stringify(
        (await world.run(ana!, `/snap start variant:${variant} computer:easy`)).message!.components,
      ),
    );
    await world.run(ana!, '/snap stop');
  }
  expect(texts.map((text) => text.includes('first game'))).toEqual([false, true]);
});
