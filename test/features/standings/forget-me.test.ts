import { describe, expect, it } from 'vitest';
import { HOUR } from '../../../src/lib/clock.js';
import { optionsOf } from '../../../src/local-discord/message-parts.js';
import type { Member, Message } from '../../../src/local-discord/model.js';
import { newAlias } from '../../../src/store/lists/people.js';
import { dump, exportOf } from '../../support/sample-games.js';
import { plain, rowsOf, sharedBot, type Server } from './server.js';

const newServer = sharedBot();

async function forget(server: Server, member: Member) {
  const message = await server.run(member, '/forget-me');
  await server.world.press(member, 'Yes, erase my data', message);
  expect(plain(message)).toContain('are erased');
}

/** Where in all of the database's rows, and in its export, a person is named. */
function tracesOf({ world }: Server, { id, name }: Member): string[] {
  const places = { rows: JSON.stringify(dump(world.store)), export: exportOf(world.store) };
  return Object.entries(places).flatMap(([place, text]) =>
    [id, name].filter((it) => text.includes(it)).map((it) => `${it} in ${place}`),
  );
}

describe('/forget-me', () => {
  it('erases nothing until it is confirmed, and only the one who confirms', async () => {
    const server = await newServer();
    const { world, ana, ben, cy } = server;
    server.past([
      [ana, 50],
      [ben, 20],
    ]);
    const before = server.profile(ana);
    const message = await server.run(ana, '/forget-me');
    expect(message.onlyFor).toBe(ana.id);
    await world.press(ana, 'Cancel', message);
    expect(plain(message)).toContain('Nothing was erased');
    await server.forge(cy, await server.run(cy, '/forget-me'), `forget:yes:${ana.id}`);
    expect(server.profile(ana)).toEqual(before);
  });

  it('leaves no trace of the person, and the others’ figures as they were', async () => {
    const server = await newServer();
    const { world, guild, channel, ana, ben } = server;
    const zed = server.member('Zedekiah');
    await server.run(zed, '/snap start');
    await server.run(zed, '/snap leave');
    const game = await server.snarkas([zed, ana]);
    await game.skip((state) => state.rounds.length > 0);
    await server.concede(ana, '/snarkas leave');
    await server.run(zed, '/snarkas stop');
    server.past(
      [
        [zed, 500, 300],
        [ben, 3, 450],
      ],
      { kind: 'snap' },
    );
    server.past(
      [
        [ben, 12, 420],
        [zed, 1],
      ],
      { kind: 'snap' },
    );
    const figures = () => [ana, ben].map((it) => ({ ...server.profile(it), place: null }));
    const before = figures();
    expect(tracesOf(server, zed)).toContain('Zedekiah in export');

    await forget(server, zed);
    expect(tracesOf(server, zed)).toEqual([]);
    expect(server.profile(zed)).toEqual(server.profile(server.cy));
    expect(figures()).toEqual(before);
    world.store.rebuild(guild.id);
    expect(figures()).toEqual(before);
    expect(rowsOf(await server.read(ana, '/leaderboard by:time'))).toEqual(['🥇 Ben · 420 ms']);
    expect(rowsOf(await server.read(ana, '/leaderboard')).join()).not.toMatch(/Anonymous|50\d/);

    const list = await server.run(ana, '/replay');
    expect(optionsOf(list).map(({ label }) => label)).toEqual(
      expect.arrayContaining(['Ben vs Anonymous', 'Anonymous vs Ben']),
    );
    expect(await server.forge(ana, list, `replay:${game.id}`)).toContain('Anonymous');
    expect(plain((await world.press(zed, 'Rematch', channel)).message)).toMatch(/aren.t playing/);

    server.past([
      [zed, 9],
      [server.cy, 1],
    ]);
    expect(server.profile(zed).games.snarkas!).toMatchObject({ gems: 9, games: 1, rating: 1105 });
  });

  it('leaves the same person’s figures in another server', async () => {
    const [here, there] = [await newServer(), await newServer()];
    const alias = there.member('Anna', here.ana.id);
    here.past([
      [here.ana, 50],
      [here.ben, 5],
    ]);
    there.past([
      [alias, 60],
      [there.ben, 9],
    ]);
    const exported = ({ world, guild }: Server) => exportOf(world.store, [guild.id]);
    const before = [there.profile(alias), exported(there)];
    await forget(here, here.ana);
    expect(exported(here)).not.toContain(alias.id);
    expect([there.profile(alias), exported(there)]).toEqual(before);
  });

  it('takes them from a live game of Snarkas, which the others finish, across a restart', async () => {
    const server = await newServer();
    const { world, channel, ana } = server;
    const yul = server.member('Yuliana');
    const game = await server.snarkas([yul, ana]);
    await game.skip((state) => state.turnNumber === 40);
    await forget(server, yul);
    expect(tracesOf(server, yul)).toEqual([]);
    expect(plain(world.table(channel))).toContain('Anonymous');
    expect(game.record).toMatchObject({ status: 'playing', hostId: ana.id });

    await world.restart();
    expect(plain((await world.press(yul, 'My hand', channel)).message)).toMatch(/aren.t playing/);
    await game.playUntil(() => game.state.rounds.length > 0);
    await server.run(ana, '/snarkas stop');
    expect(tracesOf(server, yul)).toEqual([]);
    expect(server.profile(ana).games.snarkas!).toMatchObject({ wins: 1, rating: 1105 });
    expect(rowsOf(await server.read(ana, '/leaderboard'))).toHaveLength(1);
  });

  it('takes them from a live game of Snap, and the races that they won earn nobody gems', async () => {
    const server = await newServer();
    const { world, channel, ana, ben } = server;
    const xan = server.member('Xanthe');
    const game = await server.snap([xan, ana, ben]);
    for (const member of [xan, ben, ben, ana]) await server.winRace(game, member);
    await forget(server, xan);
    expect(plain(world.table(channel))).not.toContain('Xanthe');
    await server.winRace(game, ana);
    await server.concede(ben, '/snap leave');
    expect(game.record.status).toBe('finished');
    expect(server.ending().match(/Anonymous.*/g)).toEqual([expect.stringContaining('left')]);
    expect(tracesOf(server, xan)).toEqual([]);
    expect(rowsOf(await server.read(ben, '/leaderboard'))).toEqual(['🥇 Ana · 2💎', '🥇 Ben (you) · 2💎']);
  });

  it('ends a game that they had put away, and hands their lobby on', async () => {
    const server = await newServer();
    const { world, guild, ana } = server;
    const wim = server.member('Wilhelmina');
    const shelved = await server.snarkas([wim], 'computer:easy');
    await world.advance(HOUR, () => shelved.record.shelvedAt);
    const lobby = await world.run(wim, '/snap start', world.discord.addChannel(guild, 'cards'));
    await world.press(ana, 'Join', lobby.message);
    await forget(server, wim);
    expect(tracesOf(server, wim)).toEqual([]);
    expect(shelved.record.status).toBe('stopped');
    expect(world.game(lobby)).toMatchObject({ status: 'lobby', hostId: ana.id, seats: [{ name: 'Ana' }] });
  });

  it('lets them begin nothing until a stop’s unfinished erasure is done, so that it takes nothing newer', async () => {
    const server = await newServer();
    const { world, guild } = server;
    const vera = server.member('Veronique');
    world.store.sql.run('INSERT INTO erasures VALUES (?, ?, ?)', guild.id, vera.id, newAlias());

    expect(await server.read(vera, '/snarkas start computer:easy')).toContain('Erasing has begun');
    expect(await server.read(server.ben, '/gems')).toContain('Ben');
    await world.store.erasures.resume();
    expect(tracesOf(server, vera)).toEqual([]);
    expect((await server.snarkas([vera], 'computer:easy')).record.status).toBe('playing');
  });

  it('sends nothing to the tables of others', async () => {
    const server = await newServer();
    const { discord } = server.world;
    await server.snarkas([server.ana, server.ben]);
    const before = discord.traffic.requests;
    const readers: (string | null)[] = [];
    const noteReader = ({ onlyFor }: Message): void => void readers.push(onlyFor);
    discord.on('message', noteReader);
    await forget(server, server.cy);
    discord.off('message', noteReader);
    expect(readers).toEqual([server.cy.id, server.cy.id]);
    // The question and the answer, and an acknowledgement if the erasure took more than one slice.
    expect(discord.traffic.requests - before).toBeLessThanOrEqual(3);
  });
});
