import { join } from 'node:path';
import { Locale } from 'discord.js';
import { expect, test } from 'vitest';
import { SECOND } from '../../src/lib/clock.js';
import { textOf } from '../../src/local-discord/message-parts.js';
import { packageFile } from '../../src/lib/package-files.js';
import { openWorld } from '../support/open-world.js';
import { exportOf, importText, newStore } from '../support/sample-games.js';
import { scratch } from '../support/scratch.js';
import { tracesOf } from './traces.js';

test.each(['/snarkas start', '/snarkas start turn_hours:24', '/snap start'])(
  'nothing is kept of whoever leaves the lobby of %s, or is turned away from it',
  async (line) => {
    const world = await openWorld({ rateLimits: false });
    const [host, leaver, heir, refused] = world.people('Opener', 'Leaver', 'Heiress', 'Refused');
    const [stayer, removed] = world.people('Stayer', 'Removed');
    const other = world.discord.addChannel(world.guild, 'other');

    const { message: emptied } = await world.run(host, line);
    await world.press(heir, 'Join', emptied);
    for (const member of [host, heir]) await world.press(member, 'Leave', emptied);
    expect(textOf(emptied)).toContain('Everybody left');

    const { message: lobby, id } = await world.run(stayer, line, other);
    for (const member of [leaver, removed]) await world.press(member, 'Join', lobby);
    await world.restart();
    await world.press(leaver, 'Leave', lobby);
    const forge = (customId: string, values: string[]) =>
      world.settled(world.discord.forge(stayer, lobby, `${customId}:${id}`, { values }));
    await forge('invite', [stayer.id]);
    expect((await world.press(refused, 'Join', lobby)).message.onlyFor).toBe(refused.id);
    await forge('unseat', [removed.id]);
    await world.press(stayer, 'Add computer', lobby);
    await world.press(stayer, 'Start', lobby);
    expect(world.game({ id }).status).toBe('playing');

    expect(await tracesOf(world, host, leaver, heir, refused, removed)).toEqual([]);
  },
);

test('nothing is kept of whoever leaves a tournament’s sign-up, unless they wait in a lobby', async () => {
  const world = await openWorld();
  const [ana, leaver, ben] = world.people('Ana', 'Leaver', 'Ben');
  const { message } = await world.run(ana, '/tournament start');
  for (const member of [leaver, ben]) await world.press(member, 'Join', message);
  await world.run(ben, '/snarkas start');
  for (const member of [leaver, ben]) await world.press(member, 'Leave', message);
  expect(world.store.locales.get(world.guild.id, ben.id)).toBe(ben.locale);
  expect(await tracesOf(world, leaver)).toEqual([]);
});

test('a language is kept for as long as a seat or a tournament needs it', async () => {
  const world = await openWorld({ locales: packageFile('locales') });
  const [ana, ben, cy] = world.people('Ana', 'Ben', 'Cy');
  ben.locale = cy.locale = Locale.German;
  const { message: lobby } = await world.run(ana, '/snarkas start');
  await world.press(ben, 'Join', lobby);
  await world.run(cy, '/tournament start');
  await world.press(cy, 'Join', lobby);
  await world.press(cy, 'Leave', lobby);
  await world.restart();
  await world.press(ana, 'Start', lobby);
  await world.advance(5 * SECOND);
  const hand = world.sees(ben).findLast((it) => it.onlyFor);
  expect(textOf(hand!)).toMatch(/Deine|DEINE/);
  expect(world.store.locales.get(world.guild.id, cy.id)).toBe(Locale.German);
});

test('an import does not take a lobby that everybody left for an erasure', async () => {
  const world = await openWorld();
  const [ana] = world.people('Ana');
  await world.run(ana, '/snarkas start computer:easy', world.discord.addChannel(world.guild, 'other'));
  const { message, id } = await world.run(ana, '/snarkas start');
  const backup = join(scratch(), 'backup.db');
  world.store.backup(backup);
  await world.press(ana, 'Leave', message);

  const restored = newStore(backup);
  await importText(restored, exportOf(world.store));
  expect(restored.games.find(id)).toMatchObject({ seats: [], ending: { reason: 'abandoned' } });
  expect(restored.members.nameOf(world.guild.id, ana.id)).toBe('Ana');
});
