import { expect, test } from 'vitest';
import { openWorld, privateAnswer } from '../support/open-world.js';
import { gather, PLACES } from '../support/places.js';
import { SnarkasGame } from '../support/snarkas.js';

test.each(PLACES)('in a %s, a friend who has installed nothing plays a whole game', async (place) => {
  const world = await openWorld();
  const { channel, clubId, people } = gather(world.discord, place, 'Ana', 'Ben');
  const [ana, ben] = people;
  expect((await world.run(ben, '/gems', channel)).state).toBe('refused');

  const game = await SnarkasGame.start(world, people, '', channel);
  await game.playUntil();

  expect(game.record).toMatchObject({ guildId: clubId, status: 'finished' });
  expect(privateAnswer(await world.run(ana, '/leaderboard', channel))).toMatch(/Ana|Ben/);
  expect(world.discord.traffic.refused).toEqual([]);
});
