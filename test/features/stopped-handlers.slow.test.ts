import { PermissionFlagsBits as Permission } from 'discord.js';
import { expect, test } from 'vitest';
import { MINUTE } from '../../src/lib/clock.js';
import { textOf } from '../../src/local-discord/message-parts.js';
import { openWorld } from '../support/open-world.js';

test('a press that a stop has answered is left alone when its handler would say that it is still working', async () => {
  const world = await openWorld();
  const [ana] = world.people('Ana', 'Ben');
  ana.permissions |= Permission.ManageGuild | Permission.ModerateMembers;
  const { message } = await world.run(ana, '/moderate member:Ben');
  world.discord.fault = ({ route }) =>
    route.startsWith('/guilds') ? { kind: 'rate-limit', retryAfterMs: 3000 } : undefined;
  await world.press(ana, 'Bar', message);
  await world.stopBot();
  const shown = world.sees(ana).map(textOf);

  world.clock.advance(MINUTE);
  expect(world.sees(ana).map(textOf)).toEqual(shown);
});
