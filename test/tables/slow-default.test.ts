import { PermissionFlagsBits } from 'discord-api-types/v10';
import { expect, test } from 'vitest';
import { textOf } from '../../src/local-discord/message-parts.js';
import { openWorld } from '../support/open-world.js';
import { Cup } from '../support/tournament.js';

test('a server makes slow its default, which gives way where it is unwanted or would not work', async () => {
  const world = await openWorld();
  const [ana] = world.people('Ana');
  ana.permissions |= PermissionFlagsBits.ManageGuild;
  const { message } = await world.run(ana, '/settings');
  await world.press(ana, 'Snarkas', message);
  const set = (hours: string) =>
    world.settled(world.discord.choose(ana, message, hours, { customId: 'settings-set:turn_hours:snarkas' }));
  const hoursOf = async (options: string, channel = world.discord.addChannel(world.guild)) => {
    const [member] = world.people('Ben');
    const record = world.game(await world.run(member, `/snarkas start ${options}`.trim(), channel));
    return (record.options as { turn_hours?: number }).turn_hours;
  };

  await set('24');
  await world.press(ana, 'Back', message);
  expect(textOf(message)).toContain('Slow: 24 hours a turn');
  expect([await hoursOf(''), await hoursOf('goal:0'), await hoursOf('turn_hours:2')]).toEqual([24, 24, 2]);
  for (const live of ['turn_hours:0', 'turn_seconds:30', 'computer:easy'])
    expect(await hoursOf(live), live).toBeUndefined();
  const closed = world.discord.addChannel(world.guild);
  closed.botPermissions = 0n;
  expect(await hoursOf('', closed)).toBeUndefined();

  const cup = await Cup.start(world, world.people('Cy', 'Di', 'Ed', 'Flo'));
  expect(cup.record.options).not.toHaveProperty('turn_hours');

  await world.press(ana, 'Snarkas', message);
  await set('0');
  expect(await hoursOf('')).toBeUndefined();
});
