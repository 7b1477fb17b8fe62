// However somebody is erased, the bot takes their roles back, and then forgets their id.
import { PermissionFlagsBits as Permission } from 'discord.js';
import { expect, test } from 'vitest';
import { erase } from '../../../src/host/erase.js';
import { restoreFile } from '../../../src/host/transfer.js';
import { SECOND } from '../../../src/lib/clock.js';
import { openStore } from '../../../src/store/store.js';
import { exportOf } from '../../support/sample-games.js';
import { openServer, NOTHING } from './prize-server.js';

test.each(['user', 'guild'])('after `erase --%s`', async (whose) => {
  const { guild, config, ana, crown, meanwhile, left } = await openServer();
  await crown();
  await meanwhile(async () => {
    const said = await erase(config, {
      guild: guild.id,
      yes: true,
      ...(whose === 'user' && { user: ana.id }),
    });
    expect(said).toContain('takes back the roles');
  });
  expect(left()).toEqual(NOTHING);
});

test('after a restart just after /forget-me', async () => {
  const { crown, forget, meanwhile, left } = await openServer();
  await crown();
  await forget();
  expect(left()).toEqual({ role: true, id: true });
  await meanwhile(() => undefined);
  expect(left()).toEqual(NOTHING);
});

test('at once, in a server whose settings for honours are gone', async () => {
  const { world, guild, crown, forget, left } = await openServer();
  await crown();
  world.store.sql.run('DELETE FROM settings WHERE guild_id = ?', guild.id);
  guild.botPermissions &= ~Permission.ManageRoles;
  await world.restart();
  await world.advance(10 * SECOND);
  expect(left().role).toBe(true);
  guild.botPermissions |= Permission.ManageRoles;
  await forget();
  await world.advance(10 * SECOND);
  expect(left()).toEqual(NOTHING);
});

test('after an import that erases them', async () => {
  const { world, guild, ana, backup, crown, meanwhile, importInto, left } = await openServer();
  await crown();
  world.store.backup(backup);
  const other = openStore(backup, world.modules);
  other.erasures.eraseAtOnce(guild.id, ana.id);
  // As a release that knew of no roles to take would have written it.
  const file = JSON.stringify({ ...JSON.parse(exportOf(other)), roles_to_take: undefined });
  other.close();
  await meanwhile(() => importInto(file));
  expect(left()).toEqual(NOTHING);
});

test('a restore gives back a role that was taken since', async () => {
  const { world, guild, config, backup, crown, meanwhile, left } = await openServer();
  await crown();
  world.store.backup(backup);
  world.store.settings.change(guild.id, { honours: { channelId: null, roles: [] } });
  await world.advance(10 * SECOND);
  expect(left().role).toBe(false);
  await meanwhile(() => restoreFile(config, backup));
  expect(left().role).toBe(true);
});

test('though Discord’s answer to giving it was lost', async () => {
  const { world, cup, forget, left } = await openServer();
  world.discord.fault = ({ method, path }) =>
    method === 'PUT' && path.includes('/roles/') ? { kind: 'error', status: 500, when: 'after' } : undefined;
  await cup.hurry();
  expect(left().role).toBe(true);
  await forget();
  await world.advance(10 * SECOND);
  expect(left()).toEqual(NOTHING);
});
