import { describe, expect, test } from 'vitest';
import { PACES } from '../../../src/games/snap/rules/options.js';
import { SECOND } from '../../../src/lib/clock.js';
import { Rig, type Setup } from './rig.js';

/** A single pile with a pair of 7s just shown, and no other match for a while. */
function onMatch(setup: Setup = {}): Rig {
  const rig = new Rig({ variant: 'single', players: 3, cards: '7H 7S 9D KH', ...setup });
  rig.toFlip(2);
  return rig;
}

/** The same, at the moment when the 9 has covered the unclaimed pair. */
function onCover(setup: Setup = {}): Rig {
  const rig = onMatch(setup);
  rig.toFlip(3);
  return rig;
}

function outcome(rig: Rig, wait = 4 * SECOND) {
  rig.clock.advance(wait);
  return {
    winners: rig.entries('race').map(({ winner }) => winner),
    false: rig.entries('false-call').map(({ seat }) => seat),
  };
}

const NOTHING = { winners: [], false: [] };

describe('several presses on a match', () => {
  test('the earliest wins, though it arrives last', () => {
    const rig = onMatch();
    const shownAt = rig.clock.now();
    rig.press(0, 450);
    rig.press(1, 430, { delay: 100 });
    rig.press(2, 400, { delay: 399 });
    expect(outcome(rig).winners).toEqual([2]);
    expect(rig.entries('race')[0]).toMatchObject({ card: '7S', shownAt, cards: 2, takers: [2] });
    expect(rig.entries('race')[0]!.calls.map(({ seat, ms }) => [seat, ms])).toEqual([
      [2, 400],
      [1, 430],
      [0, 450],
    ]);
  });

  test('the judge waits 350 ms from the first to arrive, and no longer', () => {
    const rig = onMatch();
    rig.press(0, 450);
    rig.press(1, 400, { delay: 401 });
    expect(outcome(rig, 799)).toEqual(NOTHING);
    expect(outcome(rig)).toEqual({ winners: [0], false: [] });
  });

  test("somebody's false call doesn't shorten that wait", () => {
    const rig = onMatch();
    rig.press(0, 200, { call: 'pool' });
    rig.press(1, 540);
    rig.press(2, 500, { delay: 300 });
    expect(outcome(rig)).toEqual({ winners: [2], false: [0] });
  });

  test.each([
    [20, null],
    [21, 1],
  ])('%i ms apart, the winner is %s', (gap, winner) => {
    const rig = onMatch();
    rig.press(0, 400 + gap);
    rig.press(1, 400, { delay: 200 });
    expect(outcome(rig).winners).toEqual([winner]);
  });

  test('in Slapjack the lower id wins, within one millisecond too', () => {
    const rig = onMatch({ variant: 'slapjack', cards: '7H JS' });
    rig.press(0, 400, { order: 4_000_001 });
    rig.press(1, 400, { order: 4_000_000, delay: 200 });
    expect(outcome(rig).winners).toEqual([1]);
  });
});

describe('a press that was made while the match showed', () => {
  test('counts after the next flip was sent: that flip is taken back, and presses on it are void', () => {
    const rig = onCover({ cards: '7H 7S 7D' });
    rig.press(1, 150);
    rig.press(0, -30, { delay: 300 });
    expect(outcome(rig, SECOND)).toEqual({ winners: [0], false: [] });
    expect(rig.entries('race')[0]).toMatchObject({ card: '7S', cards: 2, calls: [{ seat: 0, ms: 2470 }] });
    expect(rig.log.map(({ type }) => type).slice(-5)).toEqual([
      'flip',
      'match',
      'take-back',
      'shuffle',
      'race',
    ]);
    rig.toFlip(5);
    expect(rig.view).toMatchObject({ lastFlipper: 2, pile: { top: '7D' } });
  });

  test('counts when it arrives before that flip is confirmed', () => {
    const rig = onMatch();
    rig.line = { up: 400, down: 400, exact: true };
    rig.press(0, 2800);
    expect(outcome(rig, 5 * SECOND).winners).toEqual([0]);
  });

  test.each([
    [100, [0]],
    [101, []],
  ])('%i ms after the covering flip, the winners are %j', (ms, winners) => {
    const rig = onCover();
    rig.press(0, ms);
    expect(outcome(rig)).toEqual({ winners, false: [] });
  });
});

test.each([
  [100, { winners: [], false: [0] }],
  [101, { winners: [0], false: [] }],
])('a press %i ms after a flip that makes a match gives %j', (ms, expected) => {
  const rig = onMatch();
  rig.press(0, ms);
  expect(outcome(rig)).toEqual(expected);
});

describe('too late', () => {
  const endings = {
    covered: () => {},
    won: (rig: Rig) => rig.press(1, 400),
    'removed by a penalty': (rig: Rig) => rig.press(1, 400, { call: 'pool' }),
  };

  describe.each(Object.entries(endings))('after a match was %s', (_, end) => {
    test.each([
      [1000, false],
      [1001, true],
    ])('%i ms into the next flip, a press is false: %s', (ms, isFalse) => {
      const rig = onMatch({ variant: 'classic', players: 2, cards: '7H 7S 9D' });
      end(rig);
      rig.toFlip(3);
      rig.press(0, ms);
      expect(outcome(rig).false.includes(0)).toBe(isFalse);
    });
  });

  test('either button, from the moment when the match was won', () => {
    const rig = onMatch();
    rig.press(0, 400);
    rig.press(1, 450, { call: 'pool' });
    rig.press(2, 1500);
    expect(outcome(rig)).toEqual({ winners: [0], false: [] });
  });
});

describe('a false call', () => {
  test('is any other press without a match, and shows at once', () => {
    const rig = new Rig({ variant: 'single', cards: '7H' });
    rig.toFlip(1);
    rig.press(1, 300);
    expect(outcome(rig, 700).false).toEqual([1]);
    expect(rig.view.players[1]).toMatchObject({ cards: 25, lockedOut: true, falseCalls: 1 });
  });

  test('is SNAP POOL! when only the piles match, and the match stays open', () => {
    const rig = onMatch();
    rig.press(0, 300, { call: 'pool' });
    rig.press(1, 1500);
    expect(outcome(rig)).toEqual({ winners: [1], false: [0] });
  });

  test('is SNAP! when only the pool matches', () => {
    const rig = onMatch({ cards: '7H 7S 7D' });
    rig.press(0, 400);
    rig.press(1, 400);
    rig.toFlip(3);
    expect(rig.view.rightCalls).toEqual(['pool']);
    rig.press(0, 1100);
    rig.press(1, 1900, { call: 'pool' });
    expect(outcome(rig)).toEqual({ winners: [null, 1], false: [0] });
  });

  test('does not show by itself when its card would look like a match', () => {
    const rig = new Rig({ cards: '7H 7S' });
    rig.toFlip(1);
    rig.press(1, 300);
    expect(outcome(rig, 1100).false).toEqual([1]);
    expect(rig.view.pool.top).toBeNull();
    rig.toFlip(2);
    expect(rig.view).toMatchObject({ pool: { top: '7S' }, rightCalls: ['pool'] });
  });

  test('locks out a right call that overtakes it', () => {
    const rig = onMatch();
    rig.press(0, 150);
    rig.press(0, -50, { delay: 300 });
    rig.press(1, 700);
    expect(outcome(rig)).toEqual({ winners: [1], false: [0] });
  });
});

describe('a press while locked out', () => {
  function lockedOut(): Rig {
    const rig = new Rig({ variant: 'single', cards: '2H 4H 6H 8H 8S' });
    rig.toFlip(1);
    rig.press(0, 300);
    return rig;
  }

  test('if false, brings the penalty and a new lockout', () => {
    const rig = lockedOut();
    rig.toFlip(2);
    rig.press(0, 300);
    expect(outcome(rig, SECOND).false).toEqual([0, 0]);
    expect(rig.table.record.state!.players[0]!.lockedThrough).toBe(4);
  });

  test('if right, does nothing', () => {
    const rig = lockedOut();
    rig.until(() => rig.view.rightCalls.length > 0);
    rig.press(0, 300);
    rig.press(1, 2000);
    expect(outcome(rig)).toEqual({ winners: [1], false: [0] });
  });
});

describe('a second press by one player on one flip', () => {
  test('is ignored, and writes and sends nothing', () => {
    const rig = new Rig({ variant: 'single', cards: '7H' });
    rig.toFlip(1);
    rig.press(0, 200);
    rig.clock.advance(600);
    const before = [rig.saves, rig.requests.length];
    rig.press(0, 0);
    rig.press(0, 10, { call: 'pool' });
    expect(outcome(rig, 500).false).toEqual([0]);
    expect([rig.saves, rig.requests.length]).toEqual(before);
  });

  test('is the one stamped later, whichever arrives first', () => {
    const rig = onMatch();
    rig.press(0, 400, { delay: 250 });
    rig.press(0, 500);
    rig.press(1, 450);
    expect(outcome(rig).winners).toEqual([0]);
  });

  test('is fresh on each flip of a match that goes on showing, and timed from its first', () => {
    const rig = onMatch({ variant: 'classic' });
    rig.toFlip(3);
    rig.press(2, 300);
    expect(outcome(rig).winners).toEqual([2]);
    expect(rig.entries('race')[0]).toMatchObject({ card: '7S', calls: [{ ms: 2800 }] });
  });
});

test("a press by somebody who isn't in the game is refused, and changes nothing", () => {
  const rig = onMatch();
  rig.table.leave('user 2');
  rig.clock.advance(400);
  expect([rig.pressed(2), rig.pressed(5)]).toEqual(['not-seated', 'not-seated']);
  expect(outcome(rig)).toEqual(NOTHING);
});

describe('when it is not known exactly when a flip was shown', () => {
  function slowlyConfirmed(cards: string, flip: number): Rig {
    const rig = new Rig({ variant: 'single', cards });
    rig.toFlip(flip - 1);
    rig.clock.advance(1);
    rig.line = { up: 50, down: 3000, exact: false };
    rig.toFlip(flip);
    rig.line = { up: 0, down: 0, exact: false };
    return rig;
  }

  test('a press on a card that was visible long before its confirmation wins, with no flattering time', () => {
    const rig = slowlyConfirmed('7H 7S', 2);
    rig.press(0, 500);
    rig.press(1, 3200);
    expect(outcome(rig)).toEqual({ winners: [0], false: [] });
    expect(rig.entries('race')[0]!.calls[0]!.ms).toBe(400);
  });

  test('a press that may have been made on the match before still counts for it', () => {
    const rig = slowlyConfirmed('7H 7S 9D', 3);
    rig.press(0, 500);
    expect(outcome(rig)).toEqual({ winners: [0], false: [] });
  });

  test('but when Discord gives the time, a press before it is no call on that card', () => {
    const rig = new Rig({ variant: 'single', cards: '7H 7S' });
    rig.toFlip(1);
    rig.line = { up: 3000, down: 0, exact: true };
    rig.press(0, 3000);
    expect(outcome(rig, 6 * SECOND)).toEqual({ winners: [], false: [0] });
  });
});

describe('an Irish race', () => {
  const irish = () => onMatch({ variant: 'irish' });

  test('ends when all have pressed', () => {
    const rig = irish();
    [400, 1500, 900].forEach((ms, seat) => rig.press(seat, ms));
    expect(outcome(rig, 1499)).toEqual(NOTHING);
    expect(outcome(rig, 351).winners).toEqual([0]);
    expect(rig.entries('race')[0]!.takers).toEqual([1]);
  });

  test('or after 3 s, by the stamps', () => {
    const rig = irish();
    rig.press(0, 400);
    rig.press(1, 3000, { delay: 300 });
    rig.press(2, 3001);
    rig.clock.advance(3400);
    expect(rig.entries('race')).toMatchObject([{ calls: [{ seat: 0 }, { seat: 1 }], takers: [2] }]);
    expect(rig.flips).toHaveLength(2);
  });
});

describe('the pace', () => {
  test.each(PACES)('%s is varied by up to a fifth', (pace) => {
    const rig = new Rig({ variant: 'single', cards: '2H', pace });
    rig.toFlip(45);
    const beat = { fast: 1200, normal: 1500, slow: 2500, gentle: 4000 }[pace];
    const gaps = rig.flips.slice(1).map(({ at }, index) => (at - rig.flips[index]!.at) / beat);
    expect(Math.min(...gaps)).toSatisfy((gap: number) => gap >= 0.8 && gap < 0.85);
    expect(Math.max(...gaps)).toSatisfy((gap: number) => gap <= 1.2 && gap > 1.15);
  });

  test('an unclaimed match stays up for 2.5 s, and a result for 2 s, from their confirmation', () => {
    const rig = new Rig({ variant: 'single', cards: '7H 7S 7D', pace: 'fast' });
    rig.line = { up: 100, down: 200, exact: true };
    expect(rig.toFlip(3) - rig.toFlip(2)).toBe(2800);
    rig.press(0, 400);
    rig.until(() => rig.view.pile.size === 0);
    const result = rig.clock.now();
    expect(rig.toFlip(4) - result).toBe(2300);
  });

  test('a flip takes one write and one request', () => {
    const rig = new Rig({ variant: 'single', cards: '2H' });
    rig.toFlip(1);
    const [saves, requests] = [rig.saves, rig.requests.length];
    rig.toFlip(11);
    expect([rig.saves - saves, rig.requests.length - requests]).toEqual([10, 10]);
  });
});
