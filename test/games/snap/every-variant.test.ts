import { describe, expect, test } from 'vitest';
import { snap } from '../../../src/games/snap/rules/game.js';
import { VARIANTS } from '../../../src/games/snap/rules/options.js';
import { MINUTE, SECOND } from '../../../src/lib/clock.js';
import { Position } from './positions.js';

const locked = (game: Position, seat: number) => snap.view(game.state, null).players[seat]!.lockedOut;

describe('matches', () => {
  test('a penalty never opens one; the next flip does, if it still shows', () => {
    const game = new Position(['7H 2H', '7S 3S 4S']).flip().falseCall(1);
    expect([game.pool, game.open]).toEqual(['7S', []]);
    expect(game.race('0@500 pool').refused).toBe('no-match');
    expect(game.flip().open).toEqual(['pool']);
  });

  test('a penalty can remove one', () => {
    expect(new Position(['7H', '2S|7S']).flip().falseCall(1, 'pool').open).toEqual([]);
  });

  test('one that goes on showing stays open', () => {
    const game = new Position(['7H 2H', '3S', '4D|7D']);
    expect([game.flip().open, game.flip().open, game.flip().open]).toEqual([['snap'], ['snap'], []]);
  });

  test.each([
    [['1@500', '0@505 pool'], ['', '3C 7S 7H'], '7D'],
    [['1@505', '0@500 pool'], ['7S 7H 7D', '3C'], ''],
  ])('when both calls are valid, the earliest of %j takes its own piles', (calls, players, pool) => {
    const game = new Position(['7H', '3C|7S'], { pool: '7D' }).flip().race(...calls);
    expect([game.players, game.pool, game.open]).toEqual([players, pool, []]);
  });
});

describe('the order of play', () => {
  const position = () => new Position(['7H 2H', '3S', '4D|7D', '5C']).flip();

  test.each([
    ['a win: left of the winner', position().race('2@500'), 3],
    ['a tie: as it was', position().race('2@500', '3@510'), 1],
    ['a false call: as it was', position().falseCall(2, 'pool'), 1],
  ])('after %s', (_, game, next) => {
    expect(game.flip().state.lastFlipper).toBe(next);
  });
});

test('won cards are shuffled before they go under', () => {
  const game = new Position(['JH 2H', '3S'], { variant: 'slapjack', pile: '4D 5D' }).flip().race('1@500');
  expect(game.players[1]).toBe('3S JH 5D 4D');
  expect(game.log).toContainEqual({ type: 'shuffle', cards: ['JH', '5D', '4D'] });
});

describe('the lockout', () => {
  test.each(['classic', 'single', 'slapjack'] as const)(
    'is all that %s costs a caller with nothing',
    (variant) => {
      const game = new Position(['7H 2H', '3S', ''], { variant }).flip().falseCall(2);
      expect(game.log.at(-1)).toMatchObject({ type: 'false-call', cards: 0 });
      expect(locked(game, 2)).toBe(true);
    },
  );

  const called = (players: string[]) => new Position(players, { variant: 'slapjack' }).flip().falseCall(1);

  test('lasts two flips, even if a match is over sooner', () => {
    const game = called(['2H 3H 4H', 'AS JH 5S 6S']).flip().race('0@500');
    expect([locked(game.flip(), 1), locked(game.flip(), 1)]).toEqual([true, false]);
  });

  test('lasts until the next match has been covered', () => {
    const game = called(['2H 3H 4H 5H JH JS', 'AS']).flip(4);
    expect(game.race('1@500').refused).toBe('no-match');
    expect(game.flip().race('1@500').players[1]).toContain('JS');
  });
});

describe('going out', () => {
  test("waits for the player's turn", () => {
    const game = new Position(['7H 2H', '3S 4S', '']);
    expect([game.flip().players[2], game.flip().players[2], game.flip().players[2]]).toEqual(['', '', 'out']);
  });

  test('never happens while a race is open', () => {
    const position = () => new Position(['7H 2H 3H', ''], { variant: 'single', pile: '7S' }).flip();
    expect(position().race('1@500').players[1]).toBe('7H 7S');
    const unclaimed = position();
    expect([unclaimed.flip().players[1], unclaimed.flip().players[1]]).toEqual(['', 'out']);
  });
});

describe('a game that cannot go on', () => {
  test.each(VARIANTS)('%s deals the middle back when no card is left to flip', (variant) => {
    const middle = { [variant === 'classic' ? 'pool' : 'pile']: '2H 3H 4H 2S 2D 6H' };
    const game = new Position(['', '', ''], { variant, version: 1, ...middle }).flip();
    expect(game.log[0]).toEqual({ type: 'unstick' });
    expect(game.state.players.map(({ down }) => down.length)).toEqual([1, 2, 2]);
    expect(game.players[2]).toBe('6H 4H');
  });

  test('after 60 flips without a match, everybody shuffles', () => {
    const game = new Position(['2H 3H 4H 5H', '4S 8S 9S 10S']);
    expect(game.flip(60).log.some(({ type }) => type === 'unstick')).toBe(false);
    expect(
      game
        .flip()
        .log.slice(-3)
        .map(({ type }) => type),
    ).toEqual(['unstick', 'shuffle', 'shuffle']);
  });

  test('is unstuck before anybody goes out', () => {
    const game = new Position(['', '2S 9S'], { variant: 'single', pile: '4H 5H 6H' });
    game.state.flipsWithoutMatch = 60;
    expect(game.flip().players).toEqual(['4H', '5H 9S 2S']);
  });
});

describe('the time limit', () => {
  const played = (game: Position, ms: number) => {
    game.state.playedMs = ms - SECOND;
    game.state.playedUntil = 0;
    return game.flip(1, SECOND).state.result;
  };

  test.each([
    ['classic', ['2H|3H 4H', '5S 6S', '7D'], [0]],
    ['single', ['2H 3H', '5S 6S', '7D'], [0, 1]],
    ['slapjack', ['2H', '5S 6S', '7D'], [1]],
    ['irish', ['2H', '5S 6S', '7D'], [0, 2]],
  ] as const)('ends %s with %j by the count', (variant, players, winners) => {
    expect(played(new Position([...players], { variant }), 5 * MINUTE - 1)?.cause).not.toBe('time');
    expect(played(new Position([...players], { variant }), 5 * MINUTE)).toEqual({ cause: 'time', winners });
  });

  test('is off with 0 minutes', () => {
    expect(played(new Position(['2H', '5S'], { minutes: 0 }), 999 * MINUTE)).toBeNull();
  });
});

describe('leaving', () => {
  test('deals the cards to the others', () => {
    const game = new Position(['2H', '3S 4S|5S', '7D', '8C']).leave(1);
    expect(game.players).toEqual(['2H 5S', 'left', '7D 3S', '8C 4S']);
    expect(game.flip(2).state.lastFlipper).toBe(2);
  });

  test('a win because everybody else left earns no 10', () => {
    const game = new Position(['7H 2H', '3S|7S']).flip().race('0@500').leave(1);
    expect(snap.winners(game.state)).toEqual([0]);
    const progress = {
      before: game.state,
      state: game.state,
      seats: [],
      ends: true,
      winners: [0],
      log: () => game.log,
    };
    expect(snap.earnings(progress)).toEqual([{ seat: 0, gems: 1, reason: 'races' }]);
  });
});
