import { expect, test } from 'vitest';
import { dealt } from './worlds.js';

test.each([
  ['with', undefined],
  ['without', 0n],
])('a game goes on past its first tokens, %s permissions in the channel', async (_, permissions) => {
  const { world, game } = await dealt(2, 'variant:slapjack pace:slow minutes:17', { rateLimits: true });
  world.channel.botPermissions = permissions;
  // Only an interaction tells the bot of that, and one in the countdown does nothing else.
  await world.press(game.people[0]!, 'SNAP!');
  // Whoever holds fewer cards is quicker, so that nobody wins early.
  game.callMatches((seat) => 400 + 10 * game.state.players[seat]!.down.length);
  await game.playUntil();
  expect(game.state.result?.cause).toBe('time');
  expect(world.withButton(null, 'Rematch')).toBeDefined();
  expect(Object.keys(world.discord.traffic.byStatus).filter((status) => /^4(01|03|29)/.test(status))).toEqual(
    [],
  );
});
