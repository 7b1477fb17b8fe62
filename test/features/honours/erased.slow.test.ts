import { readFileSync, rmSync } from 'node:fs';
import { PermissionFlagsBits as Permission } from 'discord.js';
import { expect, test } from 'vitest';
import { erase } from '../../../src/host/erase.js';
import { restoreFile } from '../../../src/host/transfer.js';
import { DAY, HOUR, SECOND } from '../../../src/lib/clock.js';
import { exportOf } from '../../support/sample-games.js';
import { openServer, NOTHING } from './prize-server.js';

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

test.each([true, false])('after a restore from before the role was given (erased: %s)', async (erased) => {
  const { world, config, backup, crown, forget, meanwhile, left } = await openServer();
  world.store.backup(backup);
  await crown();
  if (erased) await forget();
  await meanwhile(() => restoreFile(config, backup));
  expect(left().role).toBe(false);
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
