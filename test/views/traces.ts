import { readFileSync } from 'node:fs';
import type { Member } from '../../src/local-discord/model.js';
import type { World } from '../support/world.js';

/** The tables that name somebody while the bot runs, and the file if its bytes still do once it has stopped. */
export async function tracesOf(world: World, ...people: Member[]): Promise<string[]> {
  const { sql } = world.store;
  const namedIn = (text: string) => people.filter(({ id, name }) => text.includes(id) || text.includes(name));
  const traces = sql
    .rows<{ name: string }>(`SELECT name FROM sqlite_schema WHERE type = 'table'`)
    .flatMap(({ name }) =>
      namedIn(JSON.stringify(sql.rows(`SELECT * FROM ${name}`))).map((it) => `${it.name} in ${name}`),
    );
  await world.stopBot();
  return [
    ...traces,
    ...namedIn(readFileSync(world.databasePath, 'latin1')).map((it) => `${it.name} in the file`),
  ];
}
