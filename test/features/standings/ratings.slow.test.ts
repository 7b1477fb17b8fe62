import { PermissionFlagsBits } from 'discord.js';
import { describe, expect, it } from 'vitest';
import { standings } from '../../../src/games/snarkas/rules/results.js';
import { DAY, HOUR } from '../../../src/lib/clock.js';
import type { Member } from '../../../src/local-discord/model.js';
import { optionsOf } from '../../../src/local-discord/message-parts.js';
import { SnarkasGame } from '../../support/snarkas.js';
import { plain, rowsOf, sharedBot, type Server } from './server.js';

const newServer = sharedBot();

const WON = { games: 1, wins: 1, rating: 1105 };
const LOST = { games: 1, wins: 0, rating: 895 };
const NOTHING = { games: 0, wins: 0, rating: null };

/** Plays Snarkas until one of two sides leads. */
async function unevenGame(server: Server, people: Member[]) {
  const game = await server.snarkas(people);
  const sides = () => standings(game.state).sort((a, b) => b.score - a.score);
  await game.playUntil(
    () => game.state.turnNumber >= 6 * people.length && sides()[0]!.score > sides()[1]!.score,
  );
  const [ahead, behind] = sides().map(({ seats }) => seats.map((seat) => people[seat]!));
  // Any of them may then stop it, whoever is host.
  for (const member of people) member.permissions |= PermissionFlagsBits.ManageMessages;
  return { game, ahead: ahead!, behind: behind! };
}

const snarkasOf = (server: Server, people: Member[]) => people.map((it) => server.profile(it).games.snarkas!);

describe('Snarkas', () => {
  it('rates both partners of a team, and shows each change at the end', async () => {
    const server = await newServer();
    const people = [server.ana, server.ben, server.cy, server.di];
    const game = await server.snarkas(people);
    await game.skip();
    expect(game.record.winners).toHaveLength(2);
    expect(server.ending()).toMatch(/RATING$/m);
    for (const [seat, member] of people.entries()) {
      const won = game.record.winners.includes(seat);
      expect(server.ending()).toContain(`${member.name} 1,000 → ${won ? '1,079? (+79)' : '921? (−79)'}`);
      expect(server.profile(member).games).toMatchObject({
        snarkas: { games: 1, wins: Number(won), rating: won ? 1079 : 921 },
        snap: NOTHING,
      });
    }
  });

  it.each([
    ['the one behind stops', ['behind stop'], WON, LOST],
    ['the one behind leaves, and the other stops', ['behind leave', 'ahead stop'], WON, LOST],
    ['the one behind leaves, and then the other', ['behind leave', 'ahead leave'], WON, LOST],
    ['the one behind leaves, and then stops it as a moderator', ['behind leave', 'behind stop'], WON, LOST],
    ['the one ahead leaves, and the other stops', ['ahead leave', 'behind stop'], LOST, WON],
    ['the one ahead stops, which banks no win', ['ahead stop'], NOTHING, NOTHING],
    [
      'the one ahead leaves, comes back and stops',
      ['ahead leave', 'ahead hand', 'ahead stop'],
      NOTHING,
      NOTHING,
    ],
    ['a moderator who isn’t playing stops', ['moderator stop'], NOTHING, NOTHING],
  ])('when %s', async (_, steps, forAhead, forBehind) => {
    const server = await newServer();
    const { game, ahead, behind } = await unevenGame(server, [server.ana, server.ben]);
    server.cy.permissions |= PermissionFlagsBits.ManageMessages;
    const cast: Record<string, Member> = { ahead: ahead[0]!, behind: behind[0]!, moderator: server.cy };
    for (const [who, command] of steps.map((step) => step.split(' ')))
      if (command === 'hand') await server.world.press(cast[who!]!, 'My hand', server.channel);
      else await server.concede(cast[who!]!, `/snarkas ${command}`);
    expect(game.record.status).toBe('stopped');
    expect(snarkasOf(server, [...ahead, ...behind])).toMatchObject([forAhead, forBehind]);
    expect(server.ending().includes('1,000 → 895? (−105)')).toBe(forAhead !== NOTHING);
  });

  it('judges by the cards a game that is stopped after somebody walked away late', async () => {
    const server = await newServer();
    const { game, ahead } = await unevenGame(server, [server.ana, server.ben]);
    const isAway = () => JSON.stringify(game.record.seats).includes('"away"');
    while (!isAway()) {
      await server.world.advance(HOUR, () => isAway() || game.turn?.member === ahead[0]);
      if (!isAway()) await game.play();
    }
    await server.concede(ahead[0]!, '/snarkas stop');
    const byScore = standings(game.state)
      .sort((a, b) => b.score - a.score)
      .map(({ seats }) => game.people[seats[0]!]!);
    expect(snarkasOf(server, byScore)).toMatchObject([WON, LOST]);
  });

  it('gives a team that is behind the loss when either partner stops', async () => {
    const server = await newServer();
    const { ahead, behind } = await unevenGame(server, [server.ana, server.ben, server.cy, server.di]);
    await server.concede(behind[1]!, '/snarkas stop');
    expect(snarkasOf(server, [...ahead, ...behind]).map(({ rating }) => rating)).toEqual([
      1079, 1079, 921, 921,
    ]);
  });

  it('gives a deserter the loss, and the partner who stayed the team’s win', async () => {
    const server = await newServer();
    const { ahead, behind } = await unevenGame(server, [server.ana, server.ben, server.cy, server.di]);
    await server.concede(ahead[0]!, '/snarkas leave');
    await server.concede(behind[0]!, '/snarkas stop');
    expect(snarkasOf(server, [...ahead, ...behind]).map(({ rating }) => rating)).toEqual([
      921, 1079, 921, 921,
    ]);
  });

  it('counts a game with a computer in it, and rates nobody', async () => {
    const server = await newServer();
    const { world, ana, ben } = server;
    const lobby = await server.run(ana, '/snarkas start');
    for (const [member, label] of [
      [ben, 'Join'],
      [ana, 'Add computer'],
      [ana, 'Start'],
    ] as const)
      await world.press(member, label, lobby);
    const game = new SnarkasGame(world, world.store.games.awake().at(-1)!.id, [ana, ben], server.channel);
    await game.playUntil(() => game.state.turnNumber >= 18);
    await server.concede(ben, '/snarkas leave');
    await server.concede(ana, '/snarkas stop');
    expect(snarkasOf(server, [ana, ben])).toMatchObject([{ rating: null }, { ...LOST, rating: null }]);
    expect(server.ending()).toContain('Not rated: a computer had a seat.');
  });

  it('asks before a stop that concedes, says what it costs, and gives the reason and a replay', async () => {
    const server = await newServer();
    const { game, ahead, behind } = await unevenGame(server, [server.ana, server.ben]);
    const question = await server.run(behind[0]!, '/snarkas stop');
    expect([plain(question), game.record.status]).toEqual([
      expect.stringContaining('about 105 rating points'),
      'playing',
    ]);
    await server.world.press(behind[0]!, 'Yes, stop', question);
    expect(server.ending()).toMatch(
      new RegExp(`🏆 ${ahead[0]!.name} wins![^]*${behind[0]!.name} gave up while behind`),
    );
    expect(plain((await server.world.press(server.cy, 'Replay', server.channel)).message)).toContain(
      'Replay · round 1',
    );
    expect(optionsOf(await server.run(server.cy, '/replay'))).toHaveLength(1);
  });

  it('calls a game off, without asking, that is stopped after somebody left before taking part', async () => {
    const server = await newServer();
    const game = await server.snarkas([server.ana, server.ben]);
    await game.playUntil(() => game.state.turnNumber === 10);
    await server.concede(server.ben, '/snarkas leave');
    await game.playUntil(() => game.state.rounds.length > 0);
    await server.run(server.ana, '/snarkas stop');
    expect(server.ending()).toMatch(/called off[^]*Ana · counts as practice\n.*Ben · no gems/);
    expect(snarkasOf(server, [server.ana, server.ben])).toMatchObject([{ ...NOTHING, gems: 0 }, NOTHING]);
  });

  it('rates three games a day among the same people, and establishes a rating against three rivals', async () => {
    const server = await newServer();
    const { ana, ben, cy, di } = server;
    const beat = (winner: Member, loser: Member) => {
      server.past([
        [winner, 1],
        [loser, 1],
      ]);
      return server.profile(winner).games.snarkas!;
    };
    const farmed = [1, 2, 3, 4].map(() => beat(ana, ben));
    expect(farmed[3]).toMatchObject({ wins: 4, rating: farmed[2]!.rating, provisional: true });
    server.world.clock.advance(DAY);
    expect(beat(ana, ben).rating).toBeGreaterThan(farmed[3]!.rating!);
    beat(di, cy);
    expect(beat(cy, ben).provisional).toBe(true);
    beat(ana, cy);
    expect(rowsOf(await server.read(di, '/leaderboard by:rating')).slice(0, 2)).toEqual([
      expect.stringMatching(/Cy · [\d,]+$/),
      expect.stringMatching(/Ana · 1,\d+\?$/),
    ]);
  });

  it('establishes a rating on the seventh different day of rated games, in that game alone', async () => {
    const server = await newServer();
    const { ana, ben } = server;
    const playOn = (daysAgo: number, kind = 'snarkas') => {
      server.past(
        [
          [ana, 1],
          [ben, 1],
        ],
        { ago: daysAgo * DAY, kind },
      );
      return server.profile(ben).games[kind]!.provisional;
    };
    expect([30, 30, 30, 20, 19, 10, 9, 8, 8].map((day) => playOn(day))).not.toContain(false);
    expect([playOn(7, 'snap'), playOn(6), playOn(5), playOn(4, 'snap')]).toEqual([true, false, false, true]);
  });

  it('explains the ? on the ending of somebody’s first rated game, and on no other', async () => {
    const server = await newServer();
    const { ana, ben, cy } = server;
    const explained = [];
    for (const guest of [ben, ben, cy]) {
      await unevenGame(server, [ana, guest]);
      await server.concede(guest, '/snarkas leave');
      await server.concede(ana, '/snarkas stop');
      await server.world.advance(HOUR);
      expect(server.ending()).toMatch(/\d\? \(/);
      explained.push(server.ending().includes('is provisional'));
    }
    expect(explained).toEqual([true, false, true]);
  });

  it('counts nothing for a lobby that is stopped', async () => {
    const server = await newServer();
    await server.world.press(server.ben, 'Join', await server.run(server.ana, '/snarkas start'));
    await server.run(server.ana, '/snarkas stop');
    expect(snarkasOf(server, [server.ana, server.ben])).toMatchObject([NOTHING, NOTHING]);
  });
});

describe('Snap', () => {
  it.each(['leave', 'stop'])('gives the loss to a host who is behind and uses %s', async (command) => {
    const server = await newServer();
    const { ana, ben } = server;
    const game = await server.snap([ana, ben]);
    // A press that comes too late is taking part too.
    for (let race = 0; race < 2; race++) {
      await server.winRace(game, ben);
      await server.world.settled(game.press(0, 'SNAP!'));
    }
    await server.concede(ana, `/snap ${command}`);
    expect([ben, ana].map((it) => server.profile(it))).toMatchObject([
      { games: { snap: { ...WON, bestMs: 400 }, snarkas: NOTHING } },
      { games: { snap: { ...LOST, bestMs: null } } },
    ]);
    expect(server.ending()).toContain('Ben 1,000 → 1,105? (+105) · +2💎');
    expect(server.ending()).toContain('RATING AND GEMS');
  });

  it('ranks those who leave last, the first to go lowest', async () => {
    const server = await newServer();
    const { ana, ben, cy } = server;
    const game = await server.snap([ana, ben, cy]);
    game.callMatches();
    await game.playUntil(() => game.entries('race').length === 2);
    await server.concede(ben, '/snap leave');
    await server.concede(ana, '/snap leave');
    const [first, second, third] = [cy, ana, ben].map((it) => server.profile(it).games.snap!.rating!);
    expect(first).toBeGreaterThan(second!);
    expect(second).toBeGreaterThan(third!);
    expect([cy, ana, ben].map((it) => server.profile(it).games.snap!.wins)).toEqual([1, 0, 0]);
  });
});
