import { describe, expect, test } from 'vitest';
import { snap } from '../../../src/games/snap/rules/game.js';
import { MINUTE, SECOND } from '../../../src/lib/clock.js';
import { Rig, type Setup } from './rig.js';

const FIVE_MATCHES = '7H 7S 7D 7C 9H 9S 9D';
const single = (setup: Setup = {}) => new Rig({ variant: 'single', cards: '7H 7S 9D KH', ...setup });
const gems = (rig: Rig) => rig.credits.map(({ userId, reason, gems }) => `${userId}: ${gems} for ${reason}`);

function expectReplay({ table: { record }, log }: Rig) {
  expect(snap.replay(record.options, record.seats.length, log)).toEqual(record.state);
}

test('a game starts with 3, 2, 1, and presses meanwhile cost nothing', () => {
  const rig = single();
  rig.press(0, 1500);
  const start = rig.clock.now();
  rig.toFlip(2);
  const shown = rig.frames.slice(0, 4).map(({ shown, at }) => [shown.countdown, at - start]);
  expect(shown).toEqual([
    [3, 0],
    [2, 1000],
    [1, 2000],
    [null, 3000],
  ]);
  expect(rig.entries('false-call')).toEqual([]);
});

describe('the pause', () => {
  function paused(setup: Setup = {}): Rig {
    const rig = single({ cards: FIVE_MATCHES, ...setup });
    rig.toFlip(1);
    rig.until(() => rig.view.paused !== null);
    return rig;
  }

  test('comes after five matches in a row that no person pressed for', () => {
    expect(paused().flips).toHaveLength(7);
  });

  test("comes although computers won them: they don't count as somebody", () => {
    const rig = paused({ cards: '7H 7S 8H 8S 9H 9S 4H 4S 5H 5S 6H 6S', players: [{ name: 'Ana' }, 'hard'] });
    expect(rig.flips.filter(({ view }) => view.rightCalls.length > 0)).toHaveLength(5);
    expect(rig.view.players[1]!.racesWon).toBeGreaterThan(3);
  });

  test.each([
    ['too late', 5, 500, 0],
    ['still on its way when the fifth has had its time', 7, 2450, 300],
  ])('is put off by a press that was %s', (_, flip, after, delay) => {
    const rig = single({ cards: FIVE_MATCHES });
    rig.toFlip(flip);
    rig.press(0, after, { delay });
    rig.toFlip(9);
    expect(rig.entries('pause')).toEqual([]);
  });

  test('holds the cards and the clock until a player resumes, with a countdown', () => {
    const rig = paused();
    const { msLeft } = rig.view;
    rig.press(0, 500);
    rig.clock.advance(9 * MINUTE);
    expect([rig.table.resume('user 9'), rig.flips.length]).toEqual(['not-seated', 7]);
    expect([rig.table.resume('user 1'), rig.table.resume('user 0')]).toEqual([null, null]);
    expect(rig.requests.at(-1)).toEqual({ naturalBreak: true });
    const resumed = rig.clock.now();
    expect(rig.toFlip(8) - resumed).toBe(3 * SECOND);
    expect(rig.view.msLeft).toBe(msLeft);
    rig.clock.advance(MINUTE + SECOND);
    expect(rig.entries('resume')).toHaveLength(1);
    expect(rig.entries('false-call')).toEqual([]);
    expect(rig.table.record.status).not.toBe('stopped');
  });

  test('stops the game after 10 minutes', () => {
    const rig = paused();
    expect(rig.table.view().stopsAt).toBe(rig.clock.now() + 10 * MINUTE);
    rig.clock.advance(10 * MINUTE - 1);
    expect(rig.isOver).toBe(false);
    rig.clock.advance(1);
    expect(rig.table.record).toMatchObject({ status: 'stopped', ending: { reason: 'abandoned' } });
    expect(rig.clock.pendingTimers).toBe(0);
  });
});

describe('Pause', () => {
  test('stops the cards and the clock, twice for each player', () => {
    const rig = single({ cards: '2H 3H 4H 5H 6H 7H 8H' });
    const pauses = [0, 0, 0, 1].map((seat) => {
      rig.toFlip(rig.flips.length + 1);
      rig.clock.advance(500);
      const [{ msLeft }, flips] = [rig.view, rig.flips.length];
      rig.table.pause(`user ${seat}`);
      if (!rig.table.view().game.paused) return false;
      rig.clock.advance(MINUTE);
      expect(rig.flips).toHaveLength(flips);
      rig.table.resume('user 1');
      rig.toFlip(flips + 1);
      expect(rig.view.msLeft).toBe(msLeft);
      return true;
    });
    expect([pauses, rig.table.pause('user 9')]).toEqual([[true, true, false, true], 'not-seated']);
    rig.table.stop('stopped', 0);
    expectReplay(rig);
  });

  test.each([
    ['on the match', 200, 600, 0],
    ['before the match is confirmed', 0, 600, 0],
    ['while a press on the covered match is on its way', 2650, 2450, 300],
  ])('waits for the race when it is pressed %s', (_, pauseAfter, callAfter, delay) => {
    const rig = single();
    rig.line = { up: 0, down: 50, exact: true };
    rig.toFlip(2);
    rig.press(1, callAfter, { delay });
    rig.clock.advance(pauseAfter);
    rig.table.pause('user 0');
    expect(rig.table.view()).toMatchObject({ pauseComing: true, game: { paused: null } });
    rig.until(() => rig.view.paused !== null);
    expect([rig.entries('race'), rig.view.pausedBy]).toMatchObject([[{ winner: 1 }], 0]);
    expectReplay(rig);
  });

  test('lets a match that nobody calls have all its time', () => {
    const rig = single({ variant: 'classic', players: 3 });
    rig.toFlip(2);
    rig.table.pause('user 0');
    rig.until(() => rig.view.paused !== null);
    expect(rig.flips.map(({ view }) => view.rightCalls.length)).toEqual([0, 1, 1, 0]);
  });

  test('spares nobody a penalty, or the pile in Irish Snap', () => {
    const rig = single();
    rig.toFlip(1);
    rig.press(0, 300);
    rig.clock.advance(310);
    rig.table.pause('user 0');
    expect(rig.log.slice(-2)).toMatchObject([{ type: 'false-call' }, { type: 'pause' }]);

    const irish = single({ variant: 'irish' });
    irish.toFlip(2);
    irish.table.pause('user 0');
    irish.press(1, 400);
    irish.until(() => irish.view.paused !== null);
    expect(irish.entries('race')).toMatchObject([{ takers: [0] }]);
  });
});

describe('a double tap', () => {
  test.each([
    [250, 0],
    [320, 1],
  ])('on Flip: SNAP! after %i ms makes %i calls, right or wrong', (gap, calls) => {
    for (const cards of ['7H 7S', '7H 8S']) {
      const rig = single({ flip: 'manual', cards });
      rig.toFlip(1);
      rig.clock.advance(500);
      rig.table.flip('user 1');
      rig.press(1, gap);
      rig.toFlip(3);
      expect([...rig.entries('race'), ...rig.entries('false-call')]).toHaveLength(calls);
    }
  });

  test('on SNAP! is one false call, though a flip comes between its taps', () => {
    const rig = single({ flip: 'manual', cards: '7H 8S 9D' });
    rig.toFlip(1);
    rig.press(0, 500);
    rig.clock.advance(550);
    rig.table.flip('user 1');
    rig.press(0, 200);
    rig.toFlip(3);
    expect(rig.entries('false-call')).toHaveLength(1);
  });
});

test('after a restart the game is paused, with every card that was shown, and goes on', () => {
  const rig = single();
  rig.toFlip(3);
  rig.clock.advance(200);
  rig.restart();
  rig.clock.advance(MINUTE);
  expect(rig.view).toMatchObject({ paused: 'restart', pile: { top: '9D', size: 3 } });
  expect(rig.entries('flip').map(({ card }) => card)).toEqual(['7H', '7S', '9D']);
  expectReplay(rig);
  rig.restart();
  rig.table.resume('user 0');
  rig.toFlip(4);
  expect(rig.view.pile).toEqual({ top: 'KH', under: '9D', size: 4 });
});

describe('manual flips', () => {
  const manual = (setup: Setup = {}) => single({ flip: 'manual', ...setup });

  test('are for the player in turn', () => {
    const rig = manual();
    const first = rig.toFlip(1);
    rig.clock.advance(700);
    expect([rig.table.flip('user 0'), rig.table.flip('user 7')]).toEqual([null, 'not-seated']);
    expect([rig.table.flip('user 1'), rig.table.flip('user 1')]).toEqual([null, null]);
    expect(rig.toFlip(2) - first).toBe(700);
    expect(rig.toFlip(3) - first).toBe(5700);
  });

  test('happen by themselves after 5 s', () => {
    const rig = manual();
    expect(rig.toFlip(4) - rig.toFlip(1)).toBe(15 * SECOND);
  });

  test('cannot cover a match before its 2.5 s', () => {
    const rig = manual();
    const match = rig.toFlip(2);
    rig.clock.advance(200);
    rig.table.flip('user 0');
    expect(rig.toFlip(3) - match).toBe(2500);
  });

  test('are made at the pace by a computer', () => {
    const rig = manual({ players: [{ name: 'Ana' }, 'normal'] });
    expect(rig.toFlip(2) - rig.toFlip(1)).toBeLessThanOrEqual(1800);
  });
});

describe('the end', () => {
  test('by the time limit waits for an open race, and for a press on its way', () => {
    const rig = single({ minutes: 1 });
    rig.toFlip(2);
    rig.table.record.state!.playedMs = MINUTE - 1;
    rig.press(1, 2450, { delay: 300 });
    rig.press(0, 2490, { delay: 300 });
    rig.until(() => rig.isOver);
    expect(rig.table.record).toMatchObject({ status: 'finished', winners: [1] });
    expect(gems(rig)).toEqual(['user 1: 1 for races', 'user 1: 10 for win']);
    expect(rig.credits.map(({ practice }) => practice)).toEqual([false, false]);
    expect(rig.pressed(0)).toBe('game-over');
  });

  test('by a stop credits the races, as practice without another person, and logs an unconfirmed flip', () => {
    const rig = single({ players: [{ name: 'Ana' }, 'easy'] });
    rig.toFlip(2);
    rig.press(0, 400);
    rig.line = { up: 0, down: 500, exact: true };
    rig.toFlip(3);
    rig.table.stop('stopped', 0);
    expect(rig.credits).toMatchObject([{ userId: 'user 0', gems: 1, reason: 'races', practice: true }]);
    expect(rig.log.slice(-2)).toMatchObject([{ type: 'flip', unconfirmed: true }, { type: 'stop' }]);
    expectReplay(rig);
  });

  test('comes at once when only computers are still in', () => {
    const rig = new Rig({ variant: 'single', players: [{ name: 'Ana' }, 'hard', 'hard'], minutes: 0 });
    rig.onFrame = ({ isFlip }) => isFlip && rig.press(0, 1100, { call: 'pool' });
    rig.until(() => rig.isOver);
    expect(rig.entries('out')).toEqual([{ type: 'out', seat: 0 }]);
    expect(rig.table.record.state!.result!.cause).toBe('counted');
    expectReplay(rig);
  });
});

describe('leaving', () => {
  test('lets the others play on, and puts the leaver last', () => {
    const rig = single({ players: 3, variant: 'irish', cards: '7H 9S' });
    rig.toFlip(1);
    expect([rig.table.leave('user 1'), rig.table.leave('user 1')]).toEqual([null, 'not-seated']);
    rig.toFlip(2);
    expect(rig.view).toMatchObject({ lastFlipper: 2, players: [{}, { status: 'left', cards: 0 }, {}] });
    rig.table.stop('stopped', 0);
    const scores = rig.table.record.ending!.standings.map(({ score }) => score);
    expect(scores[1]).toBeLessThan(Math.min(scores[0]!, scores[2]!));
    expectReplay(rig);
  });

  test('with half of a match robs nobody who has called it', () => {
    const rig = single({ players: 3, variant: 'classic' });
    rig.toFlip(2);
    rig.press(2, 400);
    rig.clock.advance(500);
    rig.table.leave('user 1');
    expect(rig.entries('race')).toMatchObject([{ winner: 2, cards: 2 }]);
    rig.toFlip(4);
  });

  test('with half of a match makes later calls too late, not false', () => {
    const rig = single({ players: 3, variant: 'classic' });
    rig.line = { up: 100, down: 100, exact: true };
    rig.toFlip(2);
    rig.table.leave('user 1');
    rig.press(2, 400);
    rig.toFlip(4);
    expect([rig.entries('race'), rig.entries('false-call')]).toEqual([[], []]);
  });

  test('ends a game of two, with no gems for the win', () => {
    const rig = single({ cards: '7H 7S 9D 9H' });
    for (const flip of [2, 4]) {
      rig.toFlip(flip);
      for (const seat of [0, 1]) rig.press(seat, 400);
    }
    rig.toFlip(5);
    rig.table.leave('user 0');
    expect(rig.table.record).toMatchObject({ status: 'finished', winners: [1] });
    expect(gems(rig)).toEqual([]);
  });
});

describe('while the gateway is down', () => {
  function cutOff(setup: Setup): Rig {
    const rig = single(setup);
    rig.toFlip(2);
    rig.connectedAt = Infinity;
    rig.clock.advance(30 * SECOND);
    expect([rig.flips.length, rig.table.view().waitingForDiscord]).toEqual([2, true]);
    rig.connectedAt = rig.clock.now();
    return rig;
  }

  test.each(['irish', 'single'] as const)('nobody loses cards to a computer in %s', (variant) => {
    const rig = cutOff({ variant, players: [{ name: 'Ana' }, 'hard'] });
    rig.toFlip(3);
    expect([rig.entries('race'), rig.entries('no-race').length, rig.view.pile.size]).toEqual([[], 1, 3]);
    expect(rig.table.view().waitingForDiscord).toBe(false);
  });

  test('a press that Discord kept back still wins', () => {
    const rig = cutOff({ players: [{ name: 'Ana' }, 'hard'] });
    rig.pressed(0, 'snap', rig.flips[1]!.at + 300);
    rig.toFlip(3);
    expect(rig.entries('race')).toMatchObject([{ winner: 0 }]);
  });
});

test('while nothing can be stored, nothing is shown or lost', () => {
  const rig = single();
  rig.toFlip(2);
  rig.diskFull = true;
  rig.press(1, 400);
  rig.clock.advance(20 * SECOND);
  expect([rig.view.pile.size, rig.flips.length]).toEqual([2, 2]);
  expect(() => rig.table.leave('user 0')).toThrow('disk is full');
  rig.diskFull = false;
  rig.until(() => rig.view.pile.size === 0);
  rig.diskFull = true;
  rig.clock.advance(20 * SECOND);
  rig.diskFull = false;
  rig.toFlip(3);
  rig.table.stop('stopped', null);
  expect(rig.entries('race')).toMatchObject([{ winner: 1 }]);
  expect(rig.entries('flip').map(({ card }) => card)).toEqual(['7H', '7S', '9D']);
  expectReplay(rig);
});
