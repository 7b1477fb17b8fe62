import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Locale } from 'discord.js';
import { expect, test } from 'vitest';
import { SECOND } from '../../src/lib/clock.js';
import { menusOf, textOf } from '../../src/local-discord/message-parts.js';
import type { Channel, Member, Message } from '../../src/local-discord/model.js';
import { packageFile } from '../../src/lib/package-files.js';
import { kindOf, usableIdsOn } from '../support/controls.js';
import { openWorld } from '../support/open-world.js';
import { exportOf, importText, newStore } from '../support/sample-games.js';
import { scratch } from '../support/scratch.js';
import { SnarkasGame } from '../support/snarkas.js';
import type { World } from '../support/world.js';

/** What takes a seat, queues for one or chooses a setting. */
const COMMITTING = /^(games-sit|join|next|reopen|open|practice|cup-join|preference)\b|^daily$/;

/** The tables that name somebody while the bot runs, and the file if its bytes still do once it has stopped. */
async function tracesOf(world: World, ...people: Member[]): Promise<string[]> {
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

/** Uses each kind of control on a message, and on those that it leads to. */
async function explore(world: World, member: Member, message: Message, seen: Set<string>): Promise<void> {
  const was = { ...message };
  for (const id of usableIdsOn(was)) {
    const kind = id.startsWith('help') ? 'help' : kindOf(id);
    if (seen.has(kind) || COMMITTING.test(id) || message.deleted) continue;
    seen.add(kind);
    const menu = menusOf(was).find(({ custom_id }) => custom_id === id);
    const values = menu && [menu.type === 3 ? menu.options[0]!.value : member.id];
    const answer = await world.settled(world.discord.forge(member, message, id, { values }));
    await explore(world, member, answer.message, seen);
  }
}

test('an onlooker who tries everything near every kind of table is stored nowhere', async () => {
  const world = await openWorld({ rateLimits: false });
  const [onlooker, stranger] = world.people('Onlooker', 'Stranger');
  onlooker.locale = Locale.German;
  const scenes: Record<string, (people: Member[], channel: Channel) => Promise<unknown>> = {
    lobbies: async ([ana, ben, cy], channel) => {
      await world.run(ana!, '/snarkas start', channel);
      await world.run(ben!, '/snap start', channel);
      await world.run(cy!, '/snarkas start turn_hours:24', channel);
    },
    challenge: ([ana, ben], channel) => world.run(ana!, `/snarkas start opponent:${ben!.id}`, channel),
    games: async ([ana, ben, cy, di], channel) => {
      await world.startGame([ana!, ben!], '/snarkas start turn_hours:24', channel);
      await world.run(cy!, '/snarkas start computer:easy', channel);
      await world.run(di!, '/snap start computer:easy', channel);
    },
    ended: async ([ana], channel) =>
      (await SnarkasGame.start(world, [ana!], 'computer:easy', channel)).skip(),
    tournament: ([ana], channel) => world.run(ana!, '/tournament start', channel),
  };
  const used = new Set<string>();
  for (const [name, setUp] of Object.entries(scenes)) {
    const channel = world.discord.addChannel(world.guild, name);
    await setUp(world.people('Ana', 'Ben', 'Cy', 'Di'), channel);
    const seen = new Set<string>();
    for (const message of world.sees(null, channel)) await explore(world, onlooker, message, new Set());
    for (const { name } of world.discord.commandsFor(onlooker)) {
      // /forget-me would wipe out what the test looks for.
      if (name.endsWith(' start') || name === 'forget-me') continue;
      await explore(world, onlooker, (await world.run(onlooker, `/${name}`, channel)).message, seen);
    }
    for (const kind of seen) used.add(kind);
  }
  await world.run(onlooker, '/forget-me');
  await explore(world, stranger, (await world.run(stranger, '/forget-me')).message, used);
  expect([...used]).toEqual(
    expect.arrayContaining(['help', 'rules:#', 'snap:#', 'review:#', 'cup-status:#', 'forget:yes']),
  );
  expect(await tracesOf(world, onlooker, stranger)).toEqual([]);
});

test.each(['/snarkas start', '/snarkas start turn_hours:24', '/snap start'])(
  'nothing is kept of whoever leaves the lobby of %s, or is turned away from it',
  async (line) => {
    const world = await openWorld({ rateLimits: false });
    const [host, leaver, heir, refused] = world.people('Opener', 'Leaver', 'Heiress', 'Refused');
    const [stayer, removed] = world.people('Stayer', 'Removed');
    const other = world.discord.addChannel(world.guild, 'other');

    const { message: emptied } = await world.run(host, line);
    await world.press(heir, 'Join', emptied);
    for (const member of [host, heir]) await world.press(member, 'Leave', emptied);
    expect(textOf(emptied)).toContain('Everybody left');

    const { message: lobby, id } = await world.run(stayer, line, other);
    for (const member of [leaver, removed]) await world.press(member, 'Join', lobby);
    await world.restart();
    await world.press(leaver, 'Leave', lobby);
    const forge = (customId: string, values: string[]) =>
      world.settled(world.discord.forge(stayer, lobby, `${customId}:${id}`, { values }));
    await forge('invite', [stayer.id]);
    expect((await world.press(refused, 'Join', lobby)).message.onlyFor).toBe(refused.id);
    await forge('unseat', [removed.id]);
    await world.press(stayer, 'Add computer', lobby);
    await world.press(stayer, 'Start', lobby);
    expect(world.game({ id }).status).toBe('playing');

    expect(await tracesOf(world, host, leaver, heir, refused, removed)).toEqual([]);
  },
);

test('nothing is kept of whoever leaves a tournament’s sign-up, unless they wait in a lobby', async () => {
  const world = await openWorld();
  const [ana, leaver, ben] = world.people('Ana', 'Leaver', 'Ben');
  const { message } = await world.run(ana, '/tournament start');
  for (const member of [leaver, ben]) await world.press(member, 'Join', message);
  await world.run(ben, '/snarkas start');
  for (const member of [leaver, ben]) await world.press(member, 'Leave', message);
  expect(world.store.locales.get(world.guild.id, ben.id)).toBe(ben.locale);
  expect(await tracesOf(world, leaver)).toEqual([]);
});

test('a language is kept for as long as a seat or a tournament needs it', async () => {
  const world = await openWorld({ locales: packageFile('locales') });
  const [ana, ben, cy] = world.people('Ana', 'Ben', 'Cy');
  ben.locale = cy.locale = Locale.German;
  const { message: lobby } = await world.run(ana, '/snarkas start');
  await world.press(ben, 'Join', lobby);
  await world.run(cy, '/tournament start');
  await world.press(cy, 'Join', lobby);
  await world.press(cy, 'Leave', lobby);
  await world.restart();
  await world.press(ana, 'Start', lobby);
  await world.advance(5 * SECOND);
  const hand = world.sees(ben).findLast((it) => it.onlyFor);
  expect(textOf(hand!)).toMatch(/Deine|DEINE/);
  expect(world.store.locales.get(world.guild.id, cy.id)).toBe(Locale.German);
});

test('an import does not take a lobby that everybody left for an erasure', async () => {
  const world = await openWorld();
  const [ana] = world.people('Ana');
  await world.run(ana, '/snarkas start computer:easy', world.discord.addChannel(world.guild, 'other'));
  const { message, id } = await world.run(ana, '/snarkas start');
  const backup = join(scratch(), 'backup.db');
  world.store.backup(backup);
  await world.press(ana, 'Leave', message);

  const restored = newStore(backup);
  await importText(restored, exportOf(world.store));
  expect(restored.games.find(id)).toMatchObject({ seats: [], ending: { reason: 'abandoned' } });
  expect(restored.members.nameOf(world.guild.id, ana.id)).toBe('Ana');
});
