import { describe, expect, test } from 'vitest';
import { at, range } from '../../../src/lib/lists.js';
import { seededRandom, type Random } from '../../../src/lib/random.js';
import type { EndReason, PersonSeat, PublicRecord } from '../../../src/tables/record.js';
import type { LogEntry } from '../../../src/tables/rules.js';
import { judge } from '../../../src/tables/verdict.js';
import { newMatch, pairRound } from '../../../src/features/tournaments/rules/pairing.js';
import { pointsOf, ranking } from '../../../src/features/tournaments/rules/ranking.js';
import { disagreementOf, resultOf } from '../../../src/features/tournaments/rules/results.js';
import * as rules from '../../../src/features/tournaments/rules/tournament.js';
import type { Both, Result, Round, Tournament } from '../../../src/features/tournaments/rules/types.js';
import { textOf } from '../../../src/local-discord/message-parts.js';
import { GAMES } from '../../../src/games/index.js';
import { boardView, statusView } from '../../../src/features/tournaments/views/board.js';
import { t } from '../../support/english.js';
import { fitted } from '../../../src/views/fit/forms.js';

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
    reason?: EndReason;
  },
): PublicRecord {
  const { presence = ['here', 'here'], scores = [0, 0], by = null, reason = 'stopped' } = given;
  const standings = scores.map((score, seat) => ({ seats: [seat], score }));
  return {
    seats: presence.map((it, seat) => ({ ...person(seat), presence: it })),
    hostId: '0',
    winners: [],
    ending: { reason, by, at: 0, standings },
    ...given,
  } as PublicRecord;
}

/** Each game is its winner and its loser. */
function round(...games: Both<number>[]): Round {
  return {
    matches: games.map((pair) => ({
      ...newMatch(pair),
      gameId: '7',
      result: { points: [1, 0], why: 'played' },
    })),
    bye: null,
  };
}

describe('seeded tournaments', () => {
  const sizes = range(62).map((index) => index + 3);

  test('run their rounds and leave at most one player unbeaten, who is the champion', () => {
    for (const size of [...sizes.slice(0, 14), 33, 64]) {
      const { rounds, ending, entrants } = playOut(signUp(size), seededRandom(size), 0);
      expect([rounds.length, ending!.reason]).toEqual([Math.ceil(Math.log2(size)), 'played-out']);
      const points = entrants.map((_, entrant) => pointsOf(rounds, entrant));
      expect(points.filter((it) => it === rounds.length).length).toBeLessThanOrEqual(1);
      expect(points[ending!.champion!]).toBe(Math.max(...points));
    }
  });

  test('of every size from 3 to 64 end and keep the pairing rules with no-shows, late joins and leavers', () => {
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

describe('a match goes by its game’s verdict', () => {
  const went = (seat: number, presence: string) => ({ type: 'presence', seat, presence });
  const missed = (seat: number) => [{ type: 'play', seat, by: 'computer:normal' }, went(seat, 'away')];

  test.each<[string, Parameters<typeof game>[0], LogEntry[], number[], number[]]>([
    ['is won', { reason: 'played-out', winners: [1], scores: [9, 0] }, [], [0, 1], [0, 1]],
    ['is shared', { reason: 'played-out', winners: [0, 1] }, [], [0, 1], [0.5, 0.5]],
    ['runs out with nobody taking part', { reason: 'played-out', winners: [1] }, [], [], [0, 0]],
    ['is stopped by who leads', { by: 0, scores: [9, 0] }, [], [0, 1], [0, 1]],
    ['is stopped before anybody took part', { by: 1 }, [], [], [1, 0]],
    ['is left by who leads', { presence: ['left', 'here'], scores: [9, 0] }, [went(0, 'left')], [], [0, 1]],
    ['is left, and then stopped', { presence: ['left', 'here'], by: 1 }, [went(0, 'left')], [], [0, 1]],
    ['is left by both', { presence: ['left', 'left'] }, [went(1, 'left'), went(0, 'left')], [], [1, 0]],
    [
      'is walked away from, and then left',
      { presence: ['away', 'left'] },
      [...missed(0), went(1, 'left')],
      [1],
      [0, 1],
    ],
    [
      'both walk away from',
      { presence: ['away', 'away'], scores: [9, 0] },
      [0, 1].flatMap(missed),
      [0, 1],
      [0, 0],
    ],
    ['is cut short before anybody took part', { scores: [3, 9] }, [], [], [0, 0]],
    ['is cut short as one has made one play more', { scores: [3, 9] }, [], [0], [0, 1]],
    ['is cut short when level', { reason: 'overtime', scores: [3, 3] }, [], [0, 1], [0.5, 0.5]],
  ])('when it %s', (_, given, log, takers, points) => {
    const record = game(given);
    const tookPart = (seat: number) => takers.includes(seat);
    const judged = judge(record, record.ending!, {
      log,
      tookPart,
      credits: [],
      repeat: false,
      decisive: true,
    });
    expect(resultOf({ ...record, ...judged }, tookPart).points).toEqual(points);
    expect(judged.verdict.findings.map(({ result }) => result)).toEqual(
      points.map((it) => (it > 0 ? 'won' : points.includes(1) ? 'lost' : null)),
    );
  });

  test('and a check finds one that doesn’t', () => {
    const result = resultOf(game({ winners: [0] }), () => true);
    const cup = {
      ...signUp(4),
      rounds: [{ matches: [{ ...newMatch([0, 1]), gameId: '7', result }], bye: null }],
    };
    const against = (given: Partial<PublicRecord>) => disagreementOf(cup, (id) => game({ id, ...given }));
    expect(against({ winners: [0] })).toBeUndefined();
    expect(against({ winners: [] })).toContain('a match is 1–0 and its game 7 is 0–0');
    expect(against({ ending: null })).toContain('not over');
  });
});

test('a sign-up takes 64, starts with 3, and lapses', () => {
  const random = seededRandom(1);
  expect(rules.join(signUp(64), person(64))).toBe('full');
  expect(rules.start(signUp(2), 0, random)).toBe('too-few');
  expect(rules.advance(signUp(4), rules.TIMES.signUp, random).ending).toMatchObject({ reason: 'expired' });
  expect(rules.join(rules.start(signUp(4, 1), 0, random) as Tournament, person(9))).toBe('too-late');
});

test('one round of an odd field has a champion, though its bye joined first', () => {
  const rounds = [{ ...round([1, 2], [3, 4]), bye: 0 }];
  expect(rules.end({ ...signUp(5), rounds }, 'played-out', 0).ending!.champion).toBe(1);
});

test.each<[string, Result, number]>([
  ['took part in a game', { why: 'forfeit', points: [0, 1], played: [true, true] }, 0],
  ['left their only game unplayed', { why: 'forfeit', points: [0, 1], played: [false, true] }, 1],
])('the leader by a bye and a no-show who %s', (_, result, champion) => {
  const noShow = { ...newMatch([0, 2]), result: { why: 'no-show', points: [1, 0] } } as const;
  const rounds = [
    { matches: [], bye: 0 },
    { matches: [noShow], bye: null },
    { matches: [{ ...newMatch([0, 1]), gameId: '7', result }], bye: null },
  ];
  expect(rules.end({ ...signUp(5), rounds }, 'played-out', 0).ending!.champion).toBe(champion);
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
    expect(textOf(fitted(view) as never).length).toBeLessThan(4000);
});

describe('with the default number of rounds', () => {
  /** How many have won every round at the end. */
  function unbeaten(size: number, random: Random, firstWins: (pair: Both<number>) => boolean): number {
    const count = rules.roundsFor(signUp(size));
    const rounds: Round[] = [];
    while (rounds.length < count) {
      const { matches, bye } = pairRound(range(size), rounds, count - rounds.length - 1, random)!;
      const games = matches.map(({ pair }): Both<number> => (firstWins(pair) ? pair : [pair[1], pair[0]]));
      rounds.push({ ...round(...games), bye });
    }
    return range(size).filter((entrant) => pointsOf(rounds, entrant) === count).length;
  }

  test.each(['the stronger', 'anybody'])('at most one of 4 to 64 ends unbeaten when %s wins', (who) => {
    const failures = range(61).flatMap((index) => {
      const size = index + 4;
      // Small fields have the least room.
      return range(size <= 8 ? 100 : size <= 16 ? 10 : 1).flatMap((seed) => {
        const random = seededRandom(seed * 100 + size);
        const firstWins = ([a, b]: Both<number>) => (who === 'anybody' ? random.int(2) === 0 : a < b);
        return unbeaten(size, random, firstWins) > 1 ? `${size} players, seed ${seed}` : [];
      });
    });
    expect(failures).toEqual([]);
  });
});

test('a bye counts in the tie-break as an opponent like one’s others', () => {
  const rounds = [
    { ...round([1, 2], [3, 4]), bye: 0 },
    { ...round([0, 3], [1, 4]), bye: 2 },
  ];
  // 0 beat somebody with a point; 1 beat somebody with a point, and somebody with none.
  expect(ranking({ ...signUp(5), rounds }).slice(0, 2)).toEqual([
    { entrant: 0, points: 2, opposition: 2 },
    { entrant: 1, points: 2, opposition: 1 },
  ]);
});
