// However somebody is erased, the bot takes their roles back, and then forgets their id.
import { readFileSync, rmSync } from 'node:fs';
import { PermissionFlagsBits as Permission } from 'discord.js';
import { expect, test } from 'vitest';
import { readConfig } from '../../../src/host/config/config.js';
import { erase } from '../../../src/host/erase.js';

import { restoreFile } from '../../../src/host/transfer.js';
import { DAY, HOUR, SECOND } from '../../../src/lib/clock.js';
import { textOf } from '../../../src/local-discord/message-parts.js';
import { openStore } from '../../../src/store/store.js';
import { openWorld } from '../../support/open-world.js';
import { exportOf, importText } from '../../support/sample-games.js';
import { scratch } from '../../support/scratch.js';
import { Cup } from '../../support/tournament.js';

async function openServer() {
  const world = await openWorld();
  const { discord, guild, databasePath } = world;
  guild.botPermissions |= Permission.ManageRoles;
  const role = discord.addRole(guild, 'Champion');
  const config = readConfig({ DATABASE_PATH: databasePath, BACKUPS_KEPT: '0' }, scratch());
  const people = world.people('Ana', 'Ben', 'Cy', 'Dee');
  const [ana] = people;
  const backup = `${databasePath}.backup`;
  world.store.settings.change(guild.id, {
    honours: { channelId: null, roles: [{ honour: 'champion', roleId: role.id }] },
  });
  const cup = await Cup.start(world, people, 'rounds:1');
  return {
    world,
    guild,
    config,
    ana,
    backup,
    async crown() {
      await cup.hurry();
      expect([...ana.roles]).toEqual([role]);
    },
    cup,
    async forget() {
      const { message } = await world.run(ana, '/forget-me');
      expect(textOf(message)).toContain('Roles that I gave you are taken back');
      await world.press(ana, 'Yes, erase my data', message);
      await world.eventually(() => textOf(message).includes('are erased'));
    },
    /** Stops the bot, does something on the command line, and starts it. */
    async meanwhile(job: () => unknown) {
      await world.stopBot();
      await job();
      await world.startBot();
      await world.advance(10 * SECOND);
    },
    importInto(text: string) {
      const store = openStore(databasePath, world.modules);
      importText(store, text);
      store.close();
    },
    /** Whether she has the role, and whether her id is in the database's files. */
    left: () => ({
      role: ana.roles.has(role),
      id: ['', '-wal'].some((suffix) => readFileSync(databasePath + suffix, 'latin1').includes(ana.id)),
    }),
  };
}

const NOTHING = { role: false, id: false };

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

test('after a move to another host while the role was still to be taken', async () => {
  const { world, crown, forget, meanwhile, importInto, left } = await openServer();
  await crown();
  await forget();
  const file = exportOf(world.store);
  await meanwhile(() => {
    for (const suffix of ['', '-wal', '-shm']) rmSync(world.databasePath + suffix, { force: true });
    importInto(file);
  });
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

test.each([true, false])('after a restore from before the role was given (erased: %s)', async (erased) => {
  const { world, config, backup, crown, forget, meanwhile, left } = await openServer();
  world.store.backup(backup);
  await crown();
  if (erased) await forget();
  await meanwhile(() => restoreFile(config, backup));
  expect(left().role).toBe(false);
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

test.each(['user', 'guild'])(
  'a restore brings back no id of an erased %s whose roles are taken',
  async (whose) => {
    const { world, guild, config, ana, backup, crown, meanwhile, left } = await openServer();
    await crown();
    world.store.backup(backup);
    await meanwhile(() =>
      erase(config, { guild: guild.id, yes: true, ...(whose === 'user' && { user: ana.id }) }),
    );
    await meanwhile(() => {
      restoreFile(config, backup);
      expect(readFileSync(world.databasePath, 'latin1').includes(ana.id)).toBe(false);
    });
    expect(left()).toEqual(NOTHING);
  },
);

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

test('a role that the bot may not take is tried for a week, and then the id goes', async () => {
  const { world, guild, crown, forget, left } = await openServer();
  await crown();
  guild.botPermissions &= ~Permission.ManageRoles;
  await forget();
  await world.advance(10 * SECOND);
  await world.restart(7 * DAY - HOUR);
  await world.advance(10 * SECOND);
  expect(left()).toEqual({ role: true, id: true });
  await world.advance(2 * HOUR);
  expect(left()).toEqual({ role: true, id: false });
});
