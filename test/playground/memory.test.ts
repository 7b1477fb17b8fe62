import { appendFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ChannelType, Locale } from 'discord.js';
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
    return { discord, places, guild, general: general!, cards: cards!, people: [...guild.members.values()] };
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

test('a restart keeps installs, a bot that was added, and what was said in every place', async () => {
  const { clock, start } = playground();
  const { discord, places, people } = await start();
  discord.install(people[2]!);
  discord.renameMember(people[1]!, 'Benno');
  discord.addBot(places[2]!);
  for (const { channels, members, name } of places)
    discord.chat(members.get(people[1]!.id)!, [...channels.values()][0]!, name);
  const secret = discord.addThread(
    [...places[2]!.channels.values()][0]!,
    'secret',
    '7',
    ChannelType.PrivateThread,
  );
  discord.chat(places[2]!.members.get(people[0]!.id)!, secret, 'Psst');
  clock.advance(DAY / 2);

  const again = await start();
  expect(again.discord.installers).toEqual(new Set([people[0]!.id, people[2]!.id]));
  expect(again.places[2]).toMatchObject({ hasBot: true, joinedAt: places[2]!.joinedAt });
  const said = again.places.flatMap(({ channels }) =>
    again.discord.visibleTo(null, [...channels.values()][0]!),
  );
  expect(said.map(({ author, content }) => [author?.name, author?.guild.name, content])).toEqual(
    places.map(({ name }) => ['Benno', name, name]),
  );
  expect(again.discord.channels.get('7')).toMatchObject({
    type: ChannelType.PrivateThread,
    guild: { name: 'Book Circle' },
    thread: { memberIds: new Set([people[0]!.id]) },
  });
});

test('what was kept while there was one place still opens', async () => {
  const { clock, database, start } = playground();
  const { general, people } = await playground().start();
  const { id } = people[0]!;
  const times = { createdAt: clock.now(), changedAt: clock.now(), editedAt: null };
  const body = { content: 'Old', components: [], attachments: [], flags: 0, pinged: [], command: null };
  const entries = [
    [`member ${id}`, { member: { id, name: 'Anabel', locale: 'de', roleIds: [] } }],
    ['thread 7', { thread: { id: '7', name: 'Snap', parentId: general.id } }],
    ['message 8', { message: { id: '8', channelId: '7', authorId: id, onlyFor: null, ...body, ...times } }],
  ];
  writeFileSync(`${database}.discord.jsonl`, entries.map((it) => `${JSON.stringify(it)}\n`).join(''));

  const { discord, places } = await start();
  for (const place of places)
    expect(personasOf(discord, place)[0]).toMatchObject({ name: 'Anabel', locale: 'de', hasInstall: true });
  const thread = discord.channels.get('7')!;
  expect([thread.type, discord.visibleTo(null, thread)[0]?.content]).toEqual([
    ChannelType.PublicThread,
    'Old',
  ]);
});
