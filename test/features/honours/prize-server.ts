import { readFileSync } from 'node:fs';
import { PermissionFlagsBits as Permission } from 'discord.js';
import { expect } from 'vitest';
import { readConfig } from '../../../src/host/config/config.js';
import { SECOND } from '../../../src/lib/clock.js';
import { textOf } from '../../../src/local-discord/message-parts.js';
import { openStore } from '../../../src/store/store.js';
import { openWorld } from '../../support/open-world.js';
import { importText } from '../../support/sample-games.js';
import { scratch } from '../../support/scratch.js';
import { Cup } from '../../support/tournament.js';

export async function openServer() {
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

export const NOTHING = { role: false, id: false };
