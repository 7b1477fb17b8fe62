import { PermissionFlagsBits as Permission } from 'discord.js';
import { expect, test } from 'vitest';

import { HOUR, MINUTE, SECOND } from '../../src/lib/clock.js';
import { menusOf, optionsOf, textOf } from '../../src/local-discord/message-parts.js';
import type { Member } from '../../src/local-discord/model.js';

import { savePastGame } from '../features/standings/past-games.js';
import { concede } from '../support/controls.js';
import { openWorld } from '../support/open-world.js';
import { exportOf } from '../support/sample-games.js';
import { Cup } from '../support/tournament.js';
import type { World } from '../support/world.js';

/** They change their nickname, and then use the bot in another channel. */
async function rename(world: World, member: Member, nick: string): Promise<void> {
  member.nick = nick;
  await world.run(member, '/help', world.discord.addChannel(world.guild, 'elsewhere'));
  await world.advance(5 * SECOND);
}

test('a new name shows in a lobby, at its table and in its ending', async () => {
  const world = await openWorld();
  const [ana, ben] = world.people('Ana', 'Ben');
  await world.run(ana, '/snarkas start');
  await world.press(ben, 'Join');
  await rename(world, ben, 'Lobby Ben');
  expect(textOf(world.table())).toContain('Lobby Ben');
  await world.press(ana, 'Start');
  await rename(world, ben, 'Table Ben');
  expect(textOf(world.table())).toContain('Table Ben');
  await concede(world, ana, '/snarkas leave', world.channel);
  await concede(world, ben, '/snarkas leave', world.channel);
  await world.advance(10 * SECOND);
  expect(world.sees(null).map(textOf).join()).not.toContain('Lobby Ben');
});

test('a new name shows among past games, for a moderator too', async () => {
  const world = await openWorld();
  const [ana, ben] = world.people('Ana', 'Ben');
  const players = [ana, ben].map(({ id, name }) => ({ id, name, gems: [3] }));
  savePastGame(world.store, { guildId: world.guild.id, at: world.clock.now(), players });
  ben.nick = 'Benny';
  const mo = world.discord.addMember(world.guild, 'Mo', { permissions: Permission.Administrator });
  const { message } = await world.run(mo, `/moderate member:${ben.id}`);
  await world.press(mo, 'Void', message);
  for (const list of [message, (await world.run(ana, '/replay')).message])
    expect(optionsOf(list)[0]!.label).toContain('Benny');
});

test.each([
  ['a slow lobby', '/snarkas start turn_hours:24', 0],
  ['a game that was put away', '/snarkas start computer:easy', HOUR],
])('a new name reaches %s, after a restart', async (_, line, wait) => {
  const world = await openWorld();
  const [ana] = world.people('Ana');
  await world.run(ana, line);
  await world.advance(wait + MINUTE);
  await world.restart();
  await rename(world, ana, 'Anastasia');
  await world.run(ana, '/snarkas hand');
  await world.advance(5 * SECOND);
  expect(textOf(world.table())).toContain('Anastasia');
});

test('a name that comes with somebody else’s option reaches a tournament’s board', async () => {
  const world = await openWorld();
  const [ana, ben] = world.people('Ana', 'Ben');
  const cup = await Cup.signUp(world, [ana, ben]);
  ana.nick = 'Anastasia';
  await world.run(ben, `/gems member:${ana.id}`);
  await world.advance(5 * SECOND);
  expect(cup.text).toContain('Anastasia or a moderator');
  expect(cup.text).toContain('Anastasia, Ben');
});

test('a challenge writes its opponent’s name, keeps it through a restart, and loses it when they are erased', async () => {
  const world = await openWorld();
  const [ana, ben] = world.people('Ana', 'Benedict');
  await world.run(ana, `/snarkas start turn_hours:24 opponent:${ben.id}`);
  await world.restart(MINUTE);
  expect(textOf((await world.run(ana, '/games')).message)).toContain('Benedict');
  await rename(world, ben, 'Benny');
  expect(textOf(world.table())).toContain('Benny');
  expect(exportOf(world.store)).toContain('Benny');

  await world.run(ben, '/forget-me');
  await world.press(ben, 'Yes, erase my data');
  await world.advance(10 * SECOND);
  expect(exportOf(world.store)).not.toMatch(/Benny|Benedict/);
});

test('the moderators’ history names one who has never played, as Discord has them', async () => {
  const world = await openWorld();
  const permissions = Permission.ModerateMembers;
  const [mo, max] = ['Mo', 'Max'].map((it) => world.discord.addMember(world.guild, it, { permissions }));
  const [ana] = world.people('Ana');
  await world.press(mo!, 'Bar', (await world.run(mo!, '/moderate member:Ana')).message);
  world.discord.removeMember(ana);
  await world.restart();
  expect(textOf((await world.run(max!, '/moderate')).message)).toContain(`Mo barred member ${ana.id}`);
});

test('each menu of roles or channels has another custom_id after a choice, even one that is refused', async () => {
  const world = await openWorld();
  const { discord, guild } = world;
  const mo = discord.addMember(guild, 'Mo', { permissions: Permission.ManageGuild });
  const role = discord.addRole(guild, 'Staff', { permissions: Permission.BanMembers });
  const seen = new Set<string>();
  for (const page of ['Honours', 'Channels']) {
    const { message } = await world.run(mo, '/settings');
    await world.press(mo, page, message);
    for (const [index, { type }] of menusOf(message).entries()) {
      if (type === 3) continue;
      for (const value of type === 6 ? [role.id, role.id] : [world.channel.id, []]) {
        const customId = menusOf(message)[index]!.custom_id;
        await world.settled(discord.choose(mo, message, value, { customId }));
        seen.add(customId).add(menusOf(message)[index]!.custom_id);
        expect(menusOf(message)[index]!.custom_id).not.toBe(customId);
      }
    }
  }
  expect(seen.size).toBe(12);
});
