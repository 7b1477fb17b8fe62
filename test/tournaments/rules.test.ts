import { describe, expect, test } from 'vitest';
import { at, range } from '../../src/lib/lists.js';
import { seededRandom, type Random } from '../../src/lib/random.js';
import type { PersonSeat, PublicRecord } from '../../src/tables/record.js';
import { newMatch, pairRound } from '../../src/features/tournaments/rules/pairing.js';
import { pointsOf, ranking } from '../../src/features/tournaments/rules/ranking.js';
import { resultOf } from '../../src/features/tournaments/rules/results.js';
import * as rules from '../../src/features/tournaments/rules/tournament.js';
import type { Both, Round, Tournament } from '../../src/features/tournaments/rules/types.js';
import { textOf } from '../../src/local-discord/message-parts.js';
import { GAMES } from '../../src/games/index.js';
import { boardView, statusView } from '../../src/features/tournaments/views/board.js';
import { t } from '../support/english.js';

const person = (number: number) => ({ userId: String(number), name: `P${number}` });
const unless = (next: Tournament | string, before: Tournament) => (typeof next === 'string' ? before : next);

function signUp(size: number, roundCount: number | null = null): Tournament {
  const given = {
    id: '1',
    guildId: '2',
    channelId: '3',
    threadsIn: 0,
    kind: 'snarkas',
    options: { goal: 50 },
  };
  const cup = rules.create({ ...given, roundCount }, person(0), 0);
  return range(size).reduce((next, number) => unless(rules.join(next, person(number)), next), cup);
}

/** `mishaps` is how many in 100 players miss a game, and a third as many leave or join in each round. */
function playOut(before: Tournament, random: Random, mishaps: number): Tournament {
  let now = 0;
  let cup = rules.start(before, now, random) as Tournament;
  for (let steps = 0; !cup.ending; steps++) {
    expect(steps).toBeLessThan(cup.roundCount!);
    const field = rules
      .matchesOf(cup)
      .flatMap(({ pair }) => pair)
      .concat(cup.rounds.at(-1)!.bye ?? []);
    expect(field.sort((a, b) => a - b)).toEqual(
      cup.entrants.flatMap((it, index) => (it.status === 'in' ? index : [])),
    );
    for (const { userId } of cup.entrants) {
      if (random.int(300) < mishaps) cup = unless(rules.leave(cup, userId), cup);
      if (random.int(300) < mishaps) cup = unless(rules.join(cup, person(random.int(80))), cup);
    }
    cup = rules.advance(cup, now, random);
    for (const [table, { pair, result }] of rules.matchesOf(cup).entries()) {
      if (result) continue;
      for (const { userId } of pair.map((it) => at(cup.entrants, it)))
        if (random.int(100) >= mishaps)
          cup = rules.ready(cup, table, { userId, id: `${steps} ${table}` }, now) as Tournament;
      const { gameId } = at(rules.matchesOf(cup), table);
      const winners = mishaps > 0 && random.int(10) === 0 ? [0, 1] : [random.int(2)];
      cup = gameId
        ? rules.gameEnded(cup, game({ id: gameId, winners }), () => true)
        : rules.timeOut(cup, table);
    }
    cup = rules.advance(cup, now, random);
    cup = rules.advance(cup, (now += rules.TIMES.break), random);
  }
  const meetings = cup.rounds.flatMap(({ matches }) => matches.map(({ pair }) => pair.toSorted().join()));
  const byes = cup.rounds.flatMap(({ bye }) => bye ?? []);
  expect(meetings).toEqual([...new Set(meetings)]);
  expect(byes).toEqual([...new Set(byes)]);
  expect(cup.entrants.length).toBeLessThanOrEqual(64);
  return cup;
}

function game(
  given: Partial<PublicRecord> & {
    presence?: Both<PersonSeat['presence']>;
    scores?: Both<number>;
    by?: number;
  },
): PublicRecord {
  const { presence = ['here', 'here'], scores = [0, 0], by = null } = given;
  const standings = scores.map((score, seat) => ({ seats: [seat], score }));
  return {
    seats: presence.map((it, seat) => ({ ...person(seat), presence: it })),
    hostId: '0',
    winners: [],
    ending: { reason: 'stopped', by, at: 0, standings },
    ...given,
  } as PublicRecord;
}

/** Each game is its winner and its loser. */
function round(...games: Both<number>[]): Round {
  return {
    matches: games.map((pair) => ({ ...newMatch(pair), result: { points: [1, 0], why: 'played' } })),
    bye: null,
  };
}

describe('seeded tournaments', () => {
  const sizes = range(61).map((index) => index + 4);

  test('run their rounds and leave at most one player unbeaten, who is the champion', () => {
    for (const size of [...sizes.slice(0, 14), 33, 64]) {
      const { rounds, ending, entrants } = playOut(signUp(size), seededRandom(size), 0);
      expect([rounds.length, ending!.reason]).toEqual([Math.ceil(Math.log2(size)), 'played-out']);
      const points = entrants.map((_, entrant) => pointsOf(rounds, entrant));
      expect(points.filter((it) => it === rounds.length).length).toBeLessThanOrEqual(1);
      expect(points[ending!.champion!]).toBe(Math.max(...points));
    }
  });

  test('of every size from 4 to 64 end and keep the pairing rules with no-shows, late joins and leavers', () => {
    const cups = sizes.map((size) =>
      playOut(signUp(size, size % 3 || size > 24 ? null : 10), seededRandom(size), 10 + (size % 4) * 15),
    );
    const statuses = new Set(cups.flatMap(({ entrants }) => entrants.map(({ status }) => status)));
    expect([...statuses].sort()).toEqual(['dropped', 'in', 'left']);
    expect(new Set(cups.map(({ ending }) => ending!.reason))).toEqual(new Set(['played-out', 'no-pairing']));
    expect(cups.some((cup, index) => cup.entrants.length > at(sizes, index))).toBe(true);
  });
});

test.each([4, 5, 6, 7, 8, 9, 10])('%i players who ask for the most rounds all meet each other', (size) => {
  for (const seed of range(4))
    expect(playOut(signUp(size, 10), seededRandom(seed), 0).rounds.length).toBe(size - 1 + (size % 2));
});

test('winners meet winners at the first table, and the bye goes to the lowest who has had none', () => {
  const first = { ...round([0, 1], [2, 3], [4, 5]), bye: 6 };
  for (const seed of range(10)) {
    const { matches, bye } = pairRound(range(7), [first], 0, seededRandom(seed))!;
    expect(matches.map(({ pair }) => pair.map((it) => it % 2))).toEqual([
      [0, 0],
      [0, 0],
      [1, 1],
    ]);
    expect([1, 3, 5]).toContain(bye);
  }
});

test.each([
  [
    'the opponents’ points',
    [round([0, 1], [2, 3], [4, 5]), round([2, 0], [1, 5], [3, 4])],
    [2, 0, 3, 1, 4, 5],
  ],
  [
    'the game between those who are level',
    [round([1, 0], [3, 2]), round([0, 2], [1, 3]), round([0, 3], [2, 1])],
    [1, 0, 3, 2],
  ],
  ['who joined first', [round([1, 0], [3, 2])], [1, 3, 0, 2]],
])('a tie is broken by %s', (_, rounds, order) => {
  expect(ranking({ ...signUp(order.length), rounds }).map(({ entrant }) => entrant)).toEqual(order);
});

test.each<[string, Parameters<typeof game>[0], number[], number[]]>([
  ['has a winner', { winners: [1], scores: [9, 0] }, [0, 1], [0, 1]],
  ['has two', { winners: [0, 1] }, [0, 1], [0.5, 0.5]],
  ['was stopped by the player who led', { by: 0, scores: [9, 0] }, [0, 1], [0, 1]],
  ['was called off after one had gone', { presence: ['away', 'here'], hostId: '1' }, [1], [0, 1]],
  ['was left by one and then the other', { presence: ['left', 'left'], hostId: '1' }, [], [0, 1]],
  ['both walked away from', { presence: ['away', 'away'] }, [0, 1], [0, 0]],
  ['only one took part in', { scores: [0, 9] }, [0], [1, 0]],
  ['neither took part in', {}, [], [0, 0]],
  ['was cut short', { scores: [3, 9] }, [0, 1], [0, 1]],
  ['was cut short when level', { scores: [3, 3] }, [0, 1], [0.5, 0.5]],
])('a game that %s', (_, given, tookPart, points) => {
  expect(resultOf(game(given), (seat) => tookPart.includes(seat)).points).toEqual(points);
});

test('a sign-up takes 64, starts with 4, and lapses', () => {
  const random = seededRandom(1);
  expect(rules.join(signUp(64), person(64))).toBe('full');
  expect(rules.start(signUp(3), 0, random)).toBe('too-few');
  expect(rules.advance(signUp(4), rules.TIMES.signUp, random).ending).toMatchObject({ reason: 'expired' });
  expect(rules.join(rules.start(signUp(4, 1), 0, random) as Tournament, person(9))).toBe('too-late');
});

test('one round of an odd field has a champion, though its bye joined first', () => {
  const rounds = [{ ...round([1, 2], [3, 4]), bye: 0 }];
  expect(rules.end({ ...signUp(5), rounds }, 'played-out', 0).ending!.champion).toBe(1);
});

test('a bye alone wins no title', () => {
  expect(
    rules.end({ ...signUp(5), rounds: [{ matches: [], bye: 0 }] }, 'played-out', 0).ending!.champion,
  ).toBeNull();
});

test('64 of the longest names, each pair in a thread, fit in one message', () => {
  const started = rules.start(signUp(64), 0, seededRandom(1)) as Tournament;
  const entrants = started.entrants.map((it) => ({ ...it, name: '*\u0301'.repeat(16) }));
  const cup = range(32).reduce<Tournament>(
    (it, table) => rules.withMatch(it, table, { channelId: '9'.repeat(19) }),
    { ...started, entrants },
  );
  const offer = { t, games: GAMES };
  for (const view of [
    boardView(cup, offer),
    boardView({ ...cup, rounds: [] }, offer),
    statusView(cup, '1', offer),
  ])
    expect(textOf(view as never).length).toBeLessThan(4000);
});
