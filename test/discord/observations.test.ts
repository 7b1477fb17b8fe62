import { expect, onTestFinished, test } from 'vitest';
import { SECOND } from '../../src/lib/clock.js';
import { World } from '../support/world.js';

test('what the bot finds out about Discord is logged once each', async () => {
  const world = await World.start();
  onTestFinished(() => world.close());
  const [ana] = world.people('Ana');
  await world.run(ana, '/snap start computer:easy');
  await world.advance(13 * SECOND);
  let refusals = 0;
  world.discord.fault = ({ method, route }) =>
    method === 'PATCH' && route.startsWith('/webhooks') && refusals++ < 2
      ? { kind: 'rate-limit', retryAfterMs: 3 * SECOND }
      : undefined;
  await world.advance(15 * SECOND);

  expect(refusals).toBeGreaterThan(2);
  expect(world.logs.map(({ msg }) => msg).filter((msg) => msg.startsWith('Observed:'))).toEqual([
    expect.stringMatching(/PATCH webhooks allows 5 requests in about 2/),
    expect.stringMatching(/edits are marked with a time/),
    expect.stringMatching(/PATCH webhooks met a further limit, with a wait of 3\d{3} ms/),
    expect.stringMatching(/PATCH channels allows 5 requests in about 5/),
  ]);
});
