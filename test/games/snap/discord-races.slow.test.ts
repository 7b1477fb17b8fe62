import { expect, test } from 'vitest';
import { range } from '../../../src/lib/lists.js';
import type { Interaction } from '../../../src/local-discord/interaction.js';
import { gapsBetween } from '../../support/snap.js';
import { dealt } from './worlds.js';

test('six people press ten times a second for a minute: all are acknowledged, and the flips keep pace', async () => {
  const { world, game } = await dealt(6, 'variant:single', { rateLimits: true });
  await game.toFlip();
  const presses: Interaction[] = [];
  for (let tenth = 0; tenth < 600; tenth++) {
    presses.push(...range(6).map((seat) => game.press(seat, 'SNAP!')));
    await world.advance(100);
  }
  expect(
    presses.filter(({ outcome }) => outcome?.state === 'answered' && outcome.afterMs === 0),
  ).toHaveLength(3600);
  expect(world.discord.traffic.byStatus[429]).toBeUndefined();
  expect(game.record.status).toBe('playing');
  const gaps = gapsBetween(game).filter((_, index) => !game.flips[index]!.call);
  expect(gaps.length).toBeGreaterThan(30);
  expect(gaps.filter((gap) => gap < 1200 || gap > 1800)).toEqual([]);
});
