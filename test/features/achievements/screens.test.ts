import { PermissionFlagsBits } from 'discord.js';
import { expect, test } from 'vitest';
import { DAY } from '../../../src/lib/clock.js';
import { buttonsOf } from '../../../src/local-discord/message-parts.js';
import type { Member } from '../../../src/local-discord/model.js';
import { checkFigures } from '../../support/invariants.js';
import { playSnarkas } from '../../support/sample-games.js';
import { expectHarmless, HOSTILE_NAMES, plain, sharedBot, type Server } from '../standings/server.js';
import { newsOf } from './news.js';

const newServer = sharedBot();

async function page(server: Server, member: Member, line: string, label: string) {
  return (await server.world.press(member, label, await server.run(member, line))).message;
}

const records = async (server: Server) => plain(await page(server, server.di, '/leaderboard', 'Records'));

async function moderate(server: Server, act: string) {
  server.ana.permissions |= PermissionFlagsBits.ModerateMembers;
  await server.forge(server.ana, await server.run(server.ana, '/moderate'), act);
}

function gamesIn({ world, guild }: Server): string[] {
  return world.store.sql.column('SELECT id FROM games WHERE guild_id = ? ORDER BY ended_at', guild.id);
}

test('an ending names what is new once, and the record that fell', async () => {
  const server = await newServer();
  const { ana, ben, cy, di, world } = server;
  server.past(
    [
      [cy, 1, 550],
      [di, 1],
    ],
    { kind: 'snap' },
  );
  const play = async (ms: number) => {
    const game = await server.snap([ana, ben]);
    for (const [member, time] of [
      [ana, ms],
      [ben, 800],
      [ana, 900],
      [ben, 800],
    ] as const)
      await server.winRace(game, member, time);
    await server.concede(ben, '/snap leave');
    await world.advance(5000);
    return server.ending();
  };
  const first = await play(500);
  expect(first).toContain('🏅 Ana: Lightning, First win and Friendly rival');
  expect(first).toContain('📈 New record · Quickest snap: 500 ms by Ana');
  const second = await play(500);
  expect(second).not.toMatch(/🏅|Quickest/);
  expect(second).toContain('Longest win streak: 2 wins by Ana');
});

test('a void moves an achievement to the next game that earned it, a restore moves it back, and a season takes none', async () => {
  const server = await newServer();
  const { ben, cy, world } = server;
  for (const gems of [60, 60, 60])
    server.past([
      [ben, gems],
      [cy, 1],
    ]);
  const games = gamesIn(server);
  const news = () => games.map((id) => newsOf(world.store, id).split('\n📈')[0]!.replace(/^📈.*/u, ''));
  const asPlayed = ['🏅 Ben: First win and Friendly rival', '🏅 Ben: Gem Finder', ''];
  expect(news()).toEqual(asPlayed);

  await moderate(server, `moderate-void:${ben.id}:${games[0]}:yes`);
  expect(news()).toEqual(['', ...asPlayed.slice(0, 2)]);
  await moderate(server, `moderate-void:${ben.id}:${games[0]}:undo`);
  expect(news()).toEqual(asPlayed);
  await server.forge(server.ana, await server.run(server.ana, '/settings'), 'settings-season:2');
  expect(await server.read(ben, '/gems')).toContain('🏅 Gem Finder · 2/20 · Next: On fire');

  for (const id of games) await moderate(server, `moderate-void:${ben.id}:${id}:yes`);
  expect(await server.read(ben, '/gems')).toContain('🏅 0/20 · Next: First SNARKAS');
  checkFigures(world.store);
});

test('records follow voids, hides and erasures, and the first to reach one holds it', async () => {
  const server = await newServer();
  const { ben, cy, di } = server;
  expect((await records(server)).match(/Nobody yet/g)).toHaveLength(5);
  for (const [member, ms] of [
    [ben, 400],
    [cy, 400],
    [cy, 450],
    [di, 500],
  ] as const)
    server.past([[member, 1, ms]], { kind: 'snap' });
  expect(await records(server)).toMatch(/Quickest snap · Snap · <t:\d+:R>\n400 ms · Ben/);
  await moderate(server, `moderate:${ben.id}:hide`);
  expect(await records(server)).toContain('400 ms · Cy');
  await moderate(server, `moderate-void:${cy.id}:${gamesIn(server)[1]}:yes`);
  expect(await records(server)).toContain('450 ms · Cy');
  await server.forge(cy, await server.run(cy, '/forget-me'), 'forget:yes');
  expect(await records(server)).toContain('500 ms · Di');
  await moderate(server, `moderate:${ben.id}:hide:undo`);
  expect(await records(server)).toContain('400 ms · Ben');
});

test('a practice round is a record only where practice counts, and a head start sets none', async () => {
  const server = await newServer();
  const { ben, cy, world, guild } = server;
  const seat = ({ id, name }: Member) => ({ userId: id, name, presence: 'here' as const });
  const where = { guildId: guild.id, from: world.clock.now() - DAY };
  playSnarkas(world.store, 1, { ...where, seats: [seat(ben), { level: 'hard' }] });
  playSnarkas(world.store, 2, { ...where, seats: [seat(ben), { ...seat(cy), headStart: 250 }] });
  expect((await records(server)).match(/Nobody yet/g)).toHaveLength(5);
  world.store.settings.change(guild.id, { practiceCounts: true });
  expect(await records(server)).toMatch(/Best round.*\n\d+💎 · Ben[^]*Longest win streak\nNobody yet/u);
});

test('medals come in words at once, then as a picture, and a double tap posts them once', async () => {
  const server = await newServer();
  const { cy, world, channel } = server;
  const owner = server.member(HOSTILE_NAMES[1]!);
  for (let count = 0; count < 4; count++)
    server.past([
      [owner, 30],
      [cy, 1],
    ]);
  const profile = await server.run(owner, '/gems');
  expect(profile.attachments).toEqual([]);
  const pictures: number[] = [];
  world.discord.on('message', (it) => pictures.push(it.attachments.length));
  const { message } = await world.press(owner, 'Medals', profile);
  expect(pictures).toEqual([0, 1]);
  expect(plain(message)).toContain(
    'Next: On fire\n-# Win 5 games in a row with people · best so far: 4 wins',
  );
  expect(plain(message)).toContain('380💎 more for the title Prospector');
  expect(JSON.stringify(message.components)).toContain(
    'A case of medals, 2/20 earned: First win and Friendly rival',
  );

  for (let count = 0; count < 2; count++) world.discord.press(owner, message, 'Show everybody');
  await world.settle();
  const posts = world.sees(null, channel);
  expect(posts.map((it) => it.attachments.length)).toEqual([1]);
  expectHarmless(posts[0]!);
  expect(plain((await world.press(cy, 'My achievements', posts[0])).message)).toContain(
    '### Cy\nNext: Regular',
  );

  const visited = await page(server, cy, `/gems member:${owner.id}`, 'Medals');
  expect(buttonsOf(visited).map(({ label }) => label)).toEqual(['See all']);
  const list = (await world.press(cy, 'See all', visited)).message;
  expect(plain(list)).toMatch(/🏅 First win\n[^]*🔒 Regular\n-# Finish 50 games · 4\/50/u);
  await world.press(cy, 'Snap', list);
  expect(plain(list)).toContain('🔒 Lightning');
  expect(await server.forge(cy, list, 'achievements-page:<@1>:__proto__')).toContain('🔒 First win');
});

test('where uploads are refused the words stay', async () => {
  const server = await newServer();
  server.guild.uploadsLimited = true;
  server.past([[server.ben, 5]]);
  const medals = await page(server, server.ben, '/gems', 'Medals');
  expect(medals.attachments).toEqual([]);
  expect(plain(medals)).toContain('🏅 Achievements · 1/20\n-# First win');
});
