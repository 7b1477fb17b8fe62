import { PermissionFlagsBits } from 'discord.js';
import { expect, test } from 'vitest';
import { HOUR, MINUTE } from '../../../src/lib/clock.js';
import { textOf } from '../../../src/local-discord/message-parts.js';
import { idFor } from '../../support/controls.js';
import { forgetMe, Host } from '../../support/host.js';
import { attemptOf } from './players.js';
import { Ritual } from './ritual.js';

test('the welcome offers the card, which comes once a day at its hour, whatever changes', async () => {
  const club = await Ritual.open();
  const { world, mo } = club;
  const [ana] = world.people('Ana');
  const host = new Host(world);
  world.discord.addBot(world.guild);
  await world.eventually(() => world.withButton(null, 'Set up a daily card'));
  expect(textOf((await world.press(ana, 'Set up a daily card')).message)).toContain('Ask somebody');
  expect(textOf((await world.press(mo, 'Set up a daily card')).message)).toContain('Daily card');
  await club.set('daily-card-hour', '13');
  await club.set('daily-card-channel', world.channel.id);
  const [backup, file] = [host.backup(), host.export()];
  await club.goTo('06-10T12:59');
  expect(club.cards).toHaveLength(0);
  await world.advance(MINUTE);
  expect(club.cards).toHaveLength(1);

  await club.goTo('06-10T14:00');
  await host.restore(backup);
  await host.import(file);
  await club.setZone('Kiritimati');
  await club.set('daily-card-hour', '1');
  await club.set('daily-card-channel:off');
  await club.set('daily-card-channel', world.channel.id);
  expect(club.cards.map(textOf)).toEqual([expect.stringContaining('June 11')]);
  await world.restart(50 * HOUR);
  await world.advance(MINUTE);
  expect(club.cards.map(textOf)).toEqual(['June 11', 'June 13'].map((it) => expect.stringContaining(it)));
});

test('the card fills in, follows the record, takes the place of the daily news, and rests', async () => {
  const club = await Ritual.open();
  const { world } = club;
  const [ana, ben, cy] = world.people('Ana', 'Ben', 'Cy');
  const shown = (index = -1): string => textOf(club.cards.at(index)!);
  await club.set('honours-channel', world.channel.id);
  await club.set('daily-card-channel', world.channel.id);
  for (const member of [ana, ben, cy]) await club.finish(member);
  expect(shown()).toMatch(/streak: 1 day[^]*Ana[^]*Ben[^]*Cy/);
  const { id } = attemptOf(world, cy);
  await club.goTo('06-11T09:00');
  expect(club.cards).toHaveLength(2);
  expect(shown()).toMatch(/Yesterday’s winners: \*\*Ana, Ben,? and Cy/);
  await club.set(`moderate-void:${cy.id}:${id}:yes`);
  await club.set(`moderate:${ben.id}:hide`);
  expect(shown()).toContain('Yesterday’s winner: **Ana**');
  await forgetMe(world, ana);
  // Discord takes three edits a minute of a message as old as yesterday's.
  await world.advance(2 * MINUTE);
  expect(shown(0) + shown(1)).not.toMatch(/Ana|Ben|Cy/);
  await club.finish(cy);
  expect(shown()).toMatch(/streak: 2 days[^]*Cy/);

  for (const day of [12, 13, 14, 15, 16]) await club.goTo(`06-${day}T09:00`);
  expect(club.cards).toHaveLength(5);
  expect(club.cards.map(textOf).join()).not.toContain('Cy');
  expect(textOf(await club.set('settings:daily'))).toContain('resting');
  await club.finish(cy);
  expect(shown()).toMatch(/June 16[^]*streak: 1 day[^]*Cy/);
  expect(club.pings).toEqual([]);
});

test('a manager is told where the card may not be posted, and it comes once that is mended', async () => {
  const club = await Ritual.open();
  const { world } = club;
  const closed = world.discord.addChannel(world.guild);
  closed.botPermissions = PermissionFlagsBits.ViewChannel;
  const warning = `can’t post the daily card in <#${closed.id}>`;
  const page = await club.set('daily-card-hour', '13');
  await world.settled(
    world.discord.choose(club.mo, page, [closed.id], { customId: idFor(page, 'daily-card-channel') }),
  );
  expect(textOf(page)).toContain(warning);
  expect(await club.read(club.mo, '/settings')).toContain('No daily card');

  delete closed.botPermissions;
  await club.set('daily-card-channel', closed.id);
  closed.botPermissions = PermissionFlagsBits.ViewChannel;
  await club.goTo('06-10T13:00');
  expect(await club.read(club.mo, '/settings')).toContain(warning);
  delete closed.botPermissions;
  await world.advance(3 * MINUTE);
  expect(world.sees(null, closed)).toHaveLength(1);
  expect(await club.read(club.mo, '/settings')).not.toContain(warning);
  world.discord.deleteChannel(closed);
  await world.settle();
  expect(await club.read(club.mo, '/settings')).toContain('No daily card');
});

test.each(['before', 'after'] as const)(
  'a card comes once, though Discord fails %s taking it',
  async (when) => {
    const club = await Ritual.open();
    const { world } = club;
    world.discord.fault = ({ method, route }) =>
      method === 'POST' && route.endsWith('/messages') ? { kind: 'error', status: 500, when } : undefined;
    await club.set('daily-card-channel', world.channel.id);
    await world.advance(4 * MINUTE);
    world.discord.fault = undefined;
    // Another of the bot's messages is not taken for the card.
    await world.run(club.mo, '/snarkas start');
    await world.advance(9 * MINUTE);
    expect(club.cards).toHaveLength(1);
  },
);
