import { appendFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Locale } from 'discord.js';
import { expect, onTestFinished, test } from 'vitest';
import { DAY } from '../../src/lib/clock.js';
import { LocalDiscord } from '../../src/local-discord/local-discord.js';
import { keepPlaces } from '../../src/playground/memory.js';
import { addPlaces } from '../../src/playground/places.js';
import { personasOf } from '../../src/playground/shown.js';
import { ManualClock } from '../support/manual-clock.js';
import { scratch } from '../support/scratch.js';

function playground() {
  const [clock, database] = [new ManualClock(), join(scratch(), 'playground.db')];
  async function start(inUse: string[] = []) {
    const discord = await LocalDiscord.start({ clock });
    onTestFinished(() => discord.close());
    const places = addPlaces(discord);
    const [guild] = places;
    keepPlaces(discord, places, database, inUse);
    const [general, cards] = guild.channels.values();
    return { discord, guild, general: general!, cards: cards!, people: [...guild.members.values()] };
  }
  return { clock, database, start };
}

test('a restart keeps the roles that the bot gave and took, and names and languages', async () => {
  const { start } = playground();
  const { discord, guild, people } = await start();
  const [ben, cy] = people.slice(1);
  const role = [...guild.roles.values()].find(({ name }) => name === 'Champion')!;
  for (const [method, member] of [
    ['PUT', ben],
    ['PUT', cy],
    ['DELETE', ben],
  ] as const) {
    const path = `/v10/guilds/${guild.id}/members/${member!.id}/roles/${role.id}`;
    await fetch(discord.apiUrl + path, { method, headers: { authorization: `Bot ${discord.token}` } });
  }
  discord.renameMember(ben!, 'Benno');
  discord.changeLocale(ben!, Locale.German);
  expect(personasOf(discord, guild).filter(({ roleIds }) => roleIds.includes(role.id))).toMatchObject([
    { name: 'Cy' },
  ]);

  const again = await start();
  expect(personasOf(again.discord, again.guild)).toEqual(personasOf(discord, guild));
  expect(again.guild.roles).toEqual(guild.roles);
});

test('a restart keeps public messages, also if the last was half written, and drops threads that are done with', async () => {
  const { clock, database, start } = playground();
  const { discord, general, cards, people } = await start();
  const [done, inUse, recent] = ['done', 'in use', 'recent'].map((name) => discord.addThread(cards, name));
  for (const channel of [general, done!, inUse!]) discord.chat(people[0]!, channel, 'kept');
  discord.deleteMessage(discord.chat(people[0]!, general, 'deleted'));
  clock.advance(2 * DAY);
  discord.chat(people[0]!, recent!, 'kept');
  appendFileSync(`${database}.discord.jsonl`, '["message 1",{"id":');

  await start([inUse!.id]);
  const again = await start([inUse!.id]);
  const channels = [...again.guild.channels.values()];
  expect(
    channels.map((it) => [it.name, ...again.discord.visibleTo(null, it).map(({ content }) => content)]),
  ).toEqual([['general', 'kept'], ['cards'], ['in use', 'kept'], ['recent', 'kept']]);
});

test('the threads that release 1.1 noted are reopened where they were', async () => {
  const { database, start } = playground();
  const { cards } = await playground().start();
  writeFileSync(
    `${database}.threads.json`,
    JSON.stringify({ 7: { name: 'Snarkas · Cy', parentId: cards.id } }),
  );
  await start(['7', '8']);
  const { guild } = await start(['7', '8']);
  expect(
    ['7', '8'].map((id) => guild.channels.get(id)).map((it) => [it?.name, it?.thread?.parent.name]),
  ).toEqual([
    ['Snarkas · Cy', 'cards'],
    ['Earlier game', 'general'],
  ]);
});
