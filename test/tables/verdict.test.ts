import { expect, test } from 'vitest';
import type { EndReason, PublicRecord, Seat } from '../../src/tables/record.js';
import { judge, type Evidence } from '../../src/tables/verdict.js';

/**
 * A seat is its score, then `left`, `away` or `computer`, then how many of 20 plays its person made. People go in
 * the order of their seats. The outcome is W, L or - for each seat.
 */
function verdictOf(
  table: string[],
  reason: EndReason,
  by: number | null = null,
  more: Partial<Evidence> = {},
) {
  const players = table.map((text) => ({
    score: parseInt(text),
    own: Number(/\/(\d+)/.exec(text)?.[1] ?? 20),
    how: /left|away|computer/.exec(text)?.[0] ?? 'here',
    headStart: text.includes('head start') ? 500 : undefined,
  }));
  const seats = players.map(({ how, headStart }, seat) =>
    how === 'computer' ? { level: 'easy' } : { userId: `${seat}`, name: '', presence: how, headStart },
  ) as Seat[];
  const log = players.flatMap(({ own, how }, seat) => [
    ...Array.from({ length: 20 }, (_, play) => ({
      type: 'play',
      seat,
      by: play < own ? `${seat}` : 'computer:normal',
    })),
    ...(how === 'left' || how === 'away' ? [{ type: 'presence', seat, presence: how }] : []),
  ]);
  const best = players.findIndex(({ score }) => players.every((other) => other.score <= score));
  const game = { seats, winners: reason === 'played-out' ? [best] : [] } as unknown as PublicRecord;
  const ending = {
    reason,
    by,
    at: 0,
    standings: players.map(({ score }, seat) => ({ seats: [seat], score })),
  };
  const { verdict, winners } = judge(game, ending, {
    log,
    tookPart: (seat) => players[seat]!.own >= 6,
    credits: [],
    repeat: false,
    ...more,
  });
  const outcome = verdict.findings.map(({ result }) => ({ won: 'W', lost: 'L' })[result!] ?? '-').join('');
  expect(winners).toEqual([...outcome].flatMap((it, seat) => (it === 'W' ? [seat] : [])));
  return `${outcome} ${verdict.why} ${verdict.unrated ?? 'rated'}`;
}

test.each<[string, string[], EndReason, number | null, string]>([
  ['a game is played out', ['52', '30'], 'played-out', null, 'WL cards rated'],
  ['one holds back to the end', ['0 /0', '52'], 'played-out', null, 'LW cards practice'],
  ['one holds back, and has the better cards', ['30 /5', '22'], 'played-out', null, 'WL cards practice'],
  ['two of three hold back', ['0 /0', '40', '12 /1'], 'played-out', null, 'LWL cards practice'],
  [
    'one holds back beside a computer',
    ['0 /0', '9', '43 computer'],
    'played-out',
    null,
    'LLW cards practice',
  ],
  ['one holds back from a head start', ['0 /0', '52 head start'], 'played-out', null, 'LW cards practice'],
  ['both hold back to the end', ['30 /0', '22 /5'], 'played-out', null, '-- called-off no-result'],
  [
    'only a computer takes part',
    ['0 /0', '0 /0', '52 computer'],
    'played-out',
    null,
    '--- called-off no-result',
  ],
  [
    'one leaves before taking part, and the other plays it out',
    ['60 left /5', '9'],
    'played-out',
    null,
    'LW forfeit practice',
  ],
  [
    'one is away before taking part, and the other plays it out',
    ['60 away /0', '9'],
    'played-out',
    null,
    'LW forfeit practice',
  ],
  [
    'one leaves before taking part, and the other stops',
    ['0 left /5', '50'],
    'stopped',
    1,
    '-- called-off no-result',
  ],
  ['one holds back, and stops while behind', ['0 /0', '50'], 'stopped', 0, '-- called-off no-result'],
  [
    'one holds back, and the channel is lost',
    ['0 /0', '50'],
    'lost-channel',
    null,
    '-- called-off no-result',
  ],
  ['somebody has a head start', ['52 head start', '0'], 'played-out', null, 'WL cards head-start'],
  ['nobody plays a card', ['3 away /0', '0 away /0'], 'abandoned', null, '-- called-off no-result'],
  ['one stops after a card', ['0 /1', '3 /1'], 'stopped', 0, '-- called-off no-result'],
  ['the computer wins for a leaver', ['60 left /6', '9'], 'played-out', null, 'LW forfeit rated'],
  ['the leader misses the last turns', ['52 away /15', '2'], 'played-out', null, 'WL cards rated'],
  ['the leader misses more', ['52 away /14', '2'], 'played-out', null, 'LW forfeit rated'],
  ['the one behind stops when the leader is away', ['52 away /18', '2'], 'stopped', 1, 'WL forfeit rated'],
  ['the leader stops when the other is away', ['2 away /18', '40'], 'stopped', 1, 'LW cards rated'],
  ['the leader stops', ['20', '9'], 'stopped', 0, '-- undecided no-result'],
  ['the one behind stops', ['20', '9'], 'stopped', 1, 'WL forfeit rated'],
  ['both walk away', ['20 away /8', '9 away /18'], 'abandoned', null, '-- walked-away no-result'],
  ['one leaves, and then the other', ['20 left', '9 left'], 'abandoned', null, 'LW forfeit rated'],
  [
    'one of three leaves, and two walk away',
    ['9 left', '5 away', '3 away'],
    'abandoned',
    null,
    'L-- walked-away rated',
  ],
  ['a third never took part', ['50', '9', '0 left /0'], 'played-out', null, 'WLL cards rated'],
  ['a computer has a seat', ['50', '9', '3 computer'], 'played-out', null, 'WLL cards computer'],
  ['one person gives up against the computer', ['0 /1', '3 computer'], 'stopped', 0, 'LW forfeit computer'],
])('when %s', (_, table, reason, by, expected) => {
  expect(verdictOf(table, reason, by)).toBe(expected);
});

test('a game too many among the same people counts, and is not rated', () => {
  expect(verdictOf(['52', '30'], 'played-out', null, { repeat: true })).toBe('WL cards repeat');
});

test('a game that the rules end because somebody left has ended early', () => {
  const walkover = (own: number) =>
    verdictOf([`0 left /${own}`, '52'], 'played-out', null, { cutShort: true });
  expect([walkover(5), walkover(6)]).toEqual(['-- called-off no-result', 'LW forfeit rated']);
});
