import { PermissionFlagsBits } from 'discord.js';
import { expect, test } from 'vitest';
import { DAY } from '../../../src/lib/clock.js';
import { optionsOf } from '../../../src/local-discord/message-parts.js';
import { forgetMe } from '../../support/host.js';
import { openWorld } from '../../support/open-world.js';
import { Server } from './server.js';

const WEDNESDAY = Date.UTC(2026, 5, 10, 12);

test('/settings says how many people played how many games since Monday', async () => {
  const world = await openWorld({ now: WEDNESDAY, dailyDeal: { seed: '0'.repeat(32), par: 5 } });
  const [server, other] = [new Server(world), new Server(world)];
  const { ana, ben, cy, di } = server;
  ana.permissions |= PermissionFlagsBits.ModerateMembers;
  const week = async () => /Leaderboard · (.*this week)/.exec(await server.read(ana, '/settings'))?.[1];
  await world.settle();

  other.past([[other.ben, 1]]);
  server.past([[ana, 1]], { ago: 3 * DAY });
  expect(await week()).toBe('Nobody has finished a game this week');

  const hand = await server.run(di, '/daily');
  await world.press(di, 'Play', hand);
  while (optionsOf(hand).length > 0) await world.choose(di, hand, optionsOf(hand)[0]!.value);
  expect(await week()).toBe('1 person played 1 game this week');

  for (const ago of [2 * DAY, DAY])
    server.past(
      [
        [ben, 9],
        [cy, 1],
      ],
      { ago },
    );
  await forgetMe(world, cy, server.channel);
  expect(await week()).toBe('3 people played 3 games this week');

  const [daily] = world.store.sql.column('SELECT id FROM games WHERE host_id = ?', di.id);
  await server.forge(
    ana,
    await server.run(ana, `/moderate member:${di.id}`),
    `moderate-void:${di.id}:${daily}:yes`,
  );
  expect(await week()).toBe('2 people played 2 games this week');

  await world.advance(5 * DAY);
  expect(await week()).toBe('Nobody has finished a game this week');
});
