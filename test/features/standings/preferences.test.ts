import { PermissionFlagsBits } from 'discord.js';
import { expect, test } from 'vitest';
import { textOf } from '../../../src/local-discord/message-parts.js';
import type { Member, Message } from '../../../src/local-discord/model.js';
import { openWorld } from '../../support/open-world.js';
import { SnarkasGame } from '../../support/snarkas.js';

test('a member’s preferences change their own hand and ping, until they are forgotten', async () => {
  const world = await openWorld({ cardFaces: true });
  const [ana, ben] = world.people('Ana', 'Ben');
  const { message } = await world.run(ana, '/preferences');
  for (const name of ['cardsAsWords', 'pingAtOnce'])
    await world.settled(world.discord.choose(ana, message, 'true', { customId: `preference:${name}` }));
  await world.settled(world.discord.forge(ana, message, 'preference:pingAtOnce', { values: ['maybe'] }));
  expect(textOf(message)).toContain('nothing was changed');

  const game = await SnarkasGame.start(world, [ana, ben]);
  await game.rig(['3', '7', '4', '6'], ['10*', 'Z', '7', '1', 'A', '9'], ['5', '5', '8', '2', 'J', '9']);
  await game.play();
  const pinged = (): string[] => world.sees(null).flatMap((it) => it.pinged);
  await world.advance(100);
  expect(pinged()).toEqual([]);
  await game.play();
  await world.advance(100);
  expect(pinged()).toEqual([ana.id]);

  const hasFaces = (member: Member): boolean => textOf(game.handOf(member)!).includes('<:');
  expect([ana, ben].map(hasFaces)).toEqual([false, true]);
  expect(textOf((await world.run(ana, '/snarkas rules')).message)).not.toContain('<:');

  await world.press(ana, 'Yes, erase my data', (await world.run(ana, '/forget-me')).message);
  expect(world.store.sql.rows('SELECT * FROM preferences')).toEqual([]);
});

test('a question ends with its warning, so that a second tap finds no button', async () => {
  const world = await openWorld();
  const mo = world.discord.addMember(world.guild, 'Mo', { permissions: PermissionFlagsBits.ManageGuild });
  const lastPart = ({ components }: Message): unknown =>
    (components[0] as { components: unknown[] }).components.at(-1);
  const { message } = await world.run(mo, '/settings');
  await world.press(mo, 'settings:board', message);
  await world.press(mo, 'Start a new season', message);
  const { message: erasing } = await world.run(mo, '/forget-me');
  await world.press(mo, 'forget-everywhere', erasing);
  for (const question of [message, erasing])
    expect(lastPart(question)).toMatchObject({ content: expect.stringContaining('can’t be undone') });
  expect(textOf((await world.run(mo, '/leaderboard period:all-seasons')).message)).toContain('All time');
});
