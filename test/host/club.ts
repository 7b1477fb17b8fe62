import { rmSync } from 'node:fs';
import { dirname } from 'node:path';
import { Standings } from '../../src/features/standings/sql/standings.js';
import { MINUTE } from '../../src/lib/clock.js';
import type { Member } from '../../src/local-discord/model.js';
import { playerId } from '../../src/tables/record.js';
import { savePastGame } from '../features/standings/past-games.js';
import { concede } from '../support/controls.js';
import { Host } from '../support/host.js';
import { openWorld } from '../support/open-world.js';
import { SnarkasGame } from '../support/snarkas.js';

export async function club() {
  const world = await openWorld({ rateLimits: false });
  const host = new Host(world);
  const [ana, ben, cy, di, eve] = world.people('Ana', 'Ben', 'Cy', 'Di', 'Eve');
  async function play(...people: Member[]): Promise<string> {
    const { id } = await SnarkasGame.start(world, people);
    await concede(world, people[0]!, '/snarkas stop');
    await world.advance(MINUTE);
    return id;
  }
  return {
    ...{ world, host, ana, ben, cy, di, eve, play },
    seats: (id: string) => world.game({ id }).seats.map(playerId),
    isNamed: ({ id }: Member) => host.export().includes(id),
    give: ({ id, name }: Member, gems: number) =>
      savePastGame(world.store, {
        guildId: world.guild.id,
        at: world.clock.now(),
        players: [
          { id, name, gems: [gems] },
          { id: '1', name: 'Rival' },
        ],
      }),
    gemsOf: ({ id }: Member) =>
      new Standings(world.store).profile(world.guild.id, id, world.clock.now()).total.gems,
    /** As after the loss of the disk, when only a backup from elsewhere is left. */
    async restoreOnNewDisk(backup: string) {
      await host.whileStopped(() => rmSync(dirname(world.databasePath), { recursive: true }));
      await host.restore(backup);
    },
  };
}
