import type { Member } from '../../src/local-discord/model.js';
import type { Store } from '../../src/store/store.js';
import { gather, type Place } from '../support/places.js';
import type { World } from '../support/world.js';

/** Some people of the default server, met again in another place. The first has the commands there. */
export function meet<People extends Member[]>(world: World, place: Place | 'server', ...people: People) {
  const { discord } = world;
  const { channel, clubId } = place === 'server' ? anotherServer(world) : gather(discord, place);
  const there = people.map(({ id, name }) => discord.addMember(channel.guild, name, { id }));
  if (there[0]) discord.install(there[0]);
  return { channel, clubId, people: there as { [Index in keyof People]: Member } };
}

function anotherServer({ discord }: World) {
  const channel = discord.addChannel(discord.addGuild());
  return { channel, clubId: channel.guild.id };
}

/** The tables of the database in which any of these texts stands, in any column. */
export function tablesHolding({ sql }: Store, ...texts: string[]): string[] {
  return sql.column(`SELECT name FROM sqlite_schema WHERE type = 'table' ORDER BY name`).filter((table) => {
    const rows = sql.rows<object>(`SELECT * FROM ${table}`).flatMap(Object.values).join(' ');
    return texts.some((it) => rows.includes(it));
  });
}
