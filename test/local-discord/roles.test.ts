import { PermissionFlagsBits as Permission } from 'discord.js';
import { expect, test } from 'vitest';
import { BareBot, row, v2 } from './bare-bot.js';

test('the bot gives and takes only roles below its own, and only with Manage Roles', async () => {
  const bot = await BareBot.start();
  const { discord, guild, ana, ben } = bot;
  const path = (roleId: string, userId = ana.id) => `/guilds/${guild.id}/members/${userId}/roles/${roleId}`;
  const low = discord.addRole(guild, 'Low');
  expect(await bot.send('PUT', path(low.id))).toMatchObject({ status: 403, code: 50013 });

  guild.botPermissions |= Permission.ManageRoles;
  expect(await bot.send('PUT', path(low.id))).toMatchObject({ status: 204 });
  expect((await bot.send('GET', `/guilds/${guild.id}/members/${ana.id}`)).json.roles).toEqual([low.id]);
  expect(await bot.send('DELETE', path(low.id))).toMatchObject({ status: 204 });
  expect(ana.roles.size).toBe(0);

  guild.botPermissions |= Permission.Administrator;
  discord.removeMember(ben);
  const gone = discord.addRole(guild, 'Gone');
  discord.deleteRole(guild, gone);
  for (const [refused, code] of [
    [path(discord.addRole(guild, 'High', { position: 11 }).id), 50013],
    [path(discord.addRole(guild, 'Booster', { managed: true }).id), 50013],
    [path(guild.id), 50028],
    [path(gone.id), 10011],
    [path(low.id, ben.id), 10007],
  ] as const)
    expect(await bot.send('PUT', refused)).toMatchObject({ code });
});

test('menus of members and of roles send what was picked', async () => {
  const bot = await BareBot.start();
  const { discord, guild, ana, ben } = bot;
  const role = discord.addRole(guild, 'Mod', { position: 4, permissions: Permission.KickMembers });
  ben.roles.add(role);
  const users = { type: 5, custom_id: 'users', max_values: 2 };
  await bot.post(v2(row(users), row({ type: 6, custom_id: 'roles' })));

  discord.choose(ana, bot.last, [ben.id, guild.bot.id]);
  expect((await bot.hear()).data).toMatchObject({
    custom_id: 'users',
    resolved: {
      users: { [guild.bot.id]: { bot: true } },
      members: { [ben.id]: { roles: [role.id], permissions: String(ben.permissions | role.permissions) } },
    },
  });
  discord.choose(ana, bot.last, role.id);
  expect((await bot.hear()).data).toMatchObject({
    custom_id: 'roles',
    resolved: { roles: { [role.id]: { position: 4, permissions: String(Permission.KickMembers) } } },
  });
  expect(discord.choose(ana, bot.last, guild.id).state).toBe('refused');

  const mixed = v2(row({ ...users, default_values: [{ id: role.id, type: 'role' }] }));
  expect(await bot.send('POST', bot.messages, mixed)).toMatchObject({ code: 50035 });
});
