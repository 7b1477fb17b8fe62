import { PermissionFlagsBits } from 'discord.js';
import { rate, rating, type Rating } from 'openskill';
import { expect, it } from 'vitest';
import type { Tally } from '../../../src/features/standings/rules/profile.js';
import type { SnapEntry } from '../../../src/games/snap/rules/types.js';
import { replaySteps } from '../../../src/games/snarkas/rules/replay.js';
import type { SnarkasEntry } from '../../../src/games/snarkas/rules/types.js';
import { DAY } from '../../../src/lib/clock.js';
import { sum } from '../../../src/lib/lists.js';
import { seededRandom } from '../../../src/lib/random.js';
import type { Member } from '../../../src/local-discord/model.js';
import { playerId, type Credit, type TableRecord } from '../../../src/tables/record.js';
import { exportOf } from '../../support/sample-games.js';
import { sharedBot, type Server } from './server.js';

const newServer = sharedBot();

/** Games of both kinds, alone, in pairs and in teams, over some weeks. Each is played out or left by all but one. */
async function playAtRandom(server: Server, people: Member[]): Promise<TableRecord[]> {
  const random = seededRandom(6);
  const any = <T>(items: readonly T[]) => items[random.int(items.length)]!;
  const records: TableRecord[] = [];
  for (const [kind, count, toTheEnd] of [
    ['snarkas', 2, true],
    ['snap', 3, true],
    ['snarkas', 1, true],
    ['snarkas', 3, false],
    ['snap', 1, true],
    ['snarkas', 4, true],
    ['snap', 2, true],
    ['snap', 4, false],
  ] as const) {
    const seated = people
      .map((it) => [random.int(1000), it] as const)
      .sort(([a], [b]) => a - b)
      .map(([, it]) => it)
      .slice(0, count);
    const computer = count === 1 ? 'computer:easy' : '';
    let id: string;
    if (kind === 'snarkas') {
      const game = await server.snarkas(seated, computer);
      const pick = (plays: string[]) => (random.int(4) === 0 ? any(plays) : plays[0]!);
      await game.skip(({ turnNumber }) => !toTheEnd && turnNumber > 55, pick);
      id = game.id;
    } else {
      const game = await server.snap(seated, `minutes:1 ${computer}`);
      game.callMatches(() => (random.int(4) === 0 ? null : 300 + random.int(300)));
      await game.playUntil(() => !toTheEnd && game.flips.length > 20);
      id = game.id;
    }
    if (!toTheEnd) {
      for (const member of seated.slice(1)) await server.concede(member, `/${kind} leave`);
      await server.concede(seated[0]!, `/${kind} stop`);
    }
    records.push(server.world.game({ id }));
    server.world.clock.advance(random.int(6 * DAY));
  }
  return records;
}

it('every figure on a profile follows from the games and the ledger, after random play', async () => {
  const server = await newServer();
  const { world, guild } = server;
  const people = [server.ana, server.ben, server.cy, server.di];
  for (const member of people) member.permissions |= PermissionFlagsBits.ManageMessages;
  const records = await playAtRandom(server, people);
  const ledger = (JSON.parse(exportOf(world.store, [guild.id])) as { gems: (Credit & { gameId: string })[] })
    .gems;

  const games = records.map((record) => {
    const log = world.store.games.log(record.id);
    const players = record.seats.map(playerId);
    const leavers = log.flatMap((entry) =>
      entry.type === 'presence' && 'seat' in entry ? [entry.seat] : [],
    );
    const sides = record.ending!.standings;
    const meritOf = ({ seats, score }: (typeof sides)[number]) =>
      leavers.length > 0 ? (leavers.includes(seats[0]) ? leavers.indexOf(seats[0]) : 9) : score;
    const best = Math.max(...sides.map(meritOf));
    const winners = sides
      .filter((side) => meritOf(side) === best)
      .flatMap(({ seats }) => seats.map((seat) => players[seat]));
    const practice = players.includes('computer:easy');
    return { record, log, players, winners, practice, sides, merits: sides.map(meritOf) };
  });

  const ratings = new Map<string, Rating>();
  for (const { record, players, sides, merits } of games.filter((game) => !game.practice)) {
    const keys = sides.map(({ seats }) => seats.map((seat) => `${record.kind} ${players[seat]}`));
    const after = rate(
      keys.map((side) => side.map((key) => ratings.get(key) ?? rating())),
      { rank: merits.map((it) => -it) },
    );
    keys.flat().forEach((key, index) => ratings.set(key, after.flat()[index]!));
  }

  const snarkasMakers = games.flatMap(({ record, log }) => {
    if (record.kind !== 'snarkas') return [];
    const steps = replaySteps(record.options, record.seats.length, log);
    const entries = (log as SnarkasEntry[]).filter(({ type }) => type === 'round' || type === 'play');
    return entries.flatMap((entry, step) =>
      entry.type === 'play' && steps[step]!.plays.at(-1)!.snarkas ? entry.by : [],
    );
  });
  expect(snarkasMakers.length).toBeGreaterThan(3);

  const gemsOf = (id: string, from: typeof games) =>
    sum(
      ledger
        .filter((row) => row.userId === id && from.some(({ record }) => record.id === row.gameId))
        .map((row) => row.gems),
    );
  const real = games.filter((game) => !game.practice);

  const expected = people.map(({ id }) => {
    const theirs = games.filter((game) => game.players.includes(id));
    const tally = (kind: string, practice: boolean) => {
      const of = theirs.filter((game) => game.record.kind === kind && game.practice === practice);
      return {
        gems: gemsOf(id, of),
        games: of.length,
        wins: of.filter((game) => game.winners.includes(id)).length,
      };
    };
    // Each kind has one practice game.
    const levels = ({ games, wins }: Tally) =>
      games > 0 ? [{ level: 'easy', wins, losses: games - wins, streak: wins }] : [];
    const figures = (kind: string) => ({
      levels: levels(tally(kind, true)),
      ...tally(kind, false),
      practice: tally(kind, true),
      provisional: expect.any(Boolean),
      rating: Math.round(ratings.get(`${kind} ${id}`)!.mu * 40),
    });
    const times = theirs.flatMap(({ log, players }) =>
      (log as SnapEntry[])
        .flatMap((entry) => (entry.type === 'race' ? entry.calls : []))
        .filter(({ seat }) => players[seat] === id)
        .map(({ ms }) => ms),
    );
    const wins = theirs.filter((game) => !game.practice).map((game) => game.winners.includes(id));
    const score = gemsOf(id, real);
    const snarkas = {
      ...figures('snarkas'),
      feats: snarkasMakers.filter((by) => by === id).length,
      bestMs: null,
    };
    const snap = { ...figures('snap'), feats: 0, bestMs: times.length > 0 ? Math.min(...times) : null };
    const added = (a: Tally, b: Tally) => ({
      gems: a.gems + b.gems,
      games: a.games + b.games,
      wins: a.wins + b.wins,
    });
    return {
      games: { snarkas, snap },
      total: {
        ...added(snarkas, snap),
        practice: added(snarkas.practice, snap.practice),
        rating: Math.max(snarkas.rating, snap.rating),
        provisional: false,
        levels: expect.any(Array),
        feats: snarkas.feats,
        bestMs: snap.bestMs,
      },
      streak: wins.length - 1 - wins.lastIndexOf(false),

      season: 1,
      hidden: false,
      practiceCounts: false,
      place: {
        by: 'gems',
        score,
        rank: 1 + people.filter((other) => gemsOf(other.id, real) > score).length,
        of: 4,
      },
    };
  });
  expect(people.map((it) => server.profile(it))).toEqual(expected);
  for (const [index, member] of people.entries())
    expect(await server.read(member, '/gems')).toContain(`SNARKAS count: ${expected[index]!.total.feats}\n`);

  const derived = () => ['results', 'tallies'].map((table) => world.store.sql.rows(`SELECT * FROM ${table}`));
  const kept = derived();
  world.store.rebuild(guild.id);
  expect(derived()).toEqual(kept);
});
