// For the tests of people who wait for a game.
import { expect, onTestFinished } from 'vitest';
import { Moderation } from '../../src/features/moderation/sql.js';
import { SECOND } from '../../src/lib/clock.js';
import type { Member, Message } from '../../src/local-discord/model.js';
import { isPerson } from '../../src/tables/record.js';
import type { Server } from '../features/standings/server.js';
import { dump, exportOf, importText, newStore } from '../support/sample-games.js';

/** Returns what tells the names of all who have been pinged since, in order. */
export function watchPings({ world, guild }: Server): () => string[] {
  const names: string[] = [];
  const watch = ({ pinged, channel }: Message, change: string): void => {
    if (change === 'created' && channel.guild === guild)
      names.push(...pinged.map((id) => guild.members.get(id)!.name));
  };
  world.discord.on('message', watch);
  onTestFinished(() => void world.discord.off('message', watch));
  return () => names;
}

export function bar({ world, guild, ana }: Server, { id }: Member): void {
  const act = { guildId: guild.id, id, moderatorId: ana.id, targetId: id, undone: false };
  new Moderation(world.store).act({ ...act, measure: 'bar' });
}

export async function erase(server: Server, member: Member): Promise<void> {
  const { world } = server;
  await world.press(member, 'Yes, erase my data', await server.run(member, '/forget-me'));
  await world.advance(5 * SECOND);
  expect(JSON.stringify(dump(world.store))).not.toContain(member.id);
}

export function expectToTravel({ world, guild }: Server, table: { id: string }): void {
  const copy = newStore();
  importText(copy, exportOf(world.store, [guild.id]));
  expect(copy.games.find(table.id)).toEqual(world.game(table));
}

export function namesAt({ world }: Server, table: { id: string }): string[] {
  return world.game(table).seats.map((seat) => (isPerson(seat) ? seat.name : seat.level));
}
