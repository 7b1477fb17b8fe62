import { describe, expect, test } from 'vitest';
import { snap } from '../../../src/games/snap/rules/game.js';
import { range } from '../../../src/lib/lists.js';
import { seededRandom } from '../../../src/lib/random.js';
import { SNAP_DEFAULTS } from '../../support/defaults.js';
import { Position } from './positions.js';

describe('the deal', () => {
  test.each([
    ['full', 52, 'A 2 3 4 5 6 7 8 9 10 J Q K'],
    ['short', 28, 'A 8 9 10 J Q K'],
  ] as const)('the %s deck goes round from the left of the dealer', (deck, size, ranks) => {
    const { state, entries } = snap.start({ ...SNAP_DEFAULTS, deck }, 5, seededRandom(3));
    const deal = entries.find((entry) => entry.type === 'deal')!;
    expect(new Set(deal.deck).size).toBe(size);
    expect(new Set(deal.deck.map((card) => card.slice(0, -1)))).toEqual(new Set(ranks.split(' ')));
    deal.deck.forEach((card, index) =>
      expect(state.players[(deal.dealer + 1 + index) % 5]!.down[Math.floor(index / 5)]).toBe(card),
    );
    expect(snap.view(state, null).nextFlipper).toBe((deal.dealer + 1) % 5);
  });

  test('anybody may be the dealer', () => {
    const first = range(40).map((seed) => snap.start(SNAP_DEFAULTS, 4, seededRandom(seed)).state.turn);
    expect(new Set(first).size).toBe(4);
  });
});

describe('classic', () => {
  test.each([
    [['7H', '|7S'], '', ['snap']],
    [['7H', '|7S 8H'], '', []],
    [['10H', '|AH'], '', []],
    [['7H', '|8S'], '2C 7C', ['pool']],
    [['7H', '|8S'], '7C 2C', []],
    [['7H', '|7S'], '7C', ['snap', 'pool']],
  ])('a flip in %j with the pool "%s" opens %j', (players, pool, open) => {
    expect(new Position(players, { pool }).flip().open).toEqual(open);
  });

  test('SNAP! wins every pile that matches another, to the bottom', () => {
    const game = new Position(['7H|2C', '3C|7S', '4C|KS', '5C|KD', '6C|9S']).flip().race('4@500');
    expect(game.players).toEqual(['', '3C', '4C', '5C', '6C KD KS 7S 7H 2C | 9S']);
  });

  test('a tie puts the matching piles on the pool, face up in seat order', () => {
    const game = new Position(['7H|2C', '3C|9S', '4C|5D 7S'], { pool: 'QD' }).flip().race('2@500', '1@520');
    expect([game.pool, ...game.players]).toEqual(['QD 2C 7H 5D 7S', '', '3C | 9S', '4C']);
  });

  test('SNAP POOL! wins the pool and the matching pile; a tie adds that pile to the pool', () => {
    const position = () => new Position(['7H|2C', '3C|9S'], { pool: 'QD 7D' }).flip();
    const won = position().race('1@500 pool');
    expect([won.pool, ...won.players]).toEqual(['', '', '3C 7H 2C 7D QD | 9S']);
    expect(position().race('1@500 pool', '0@505 pool').pool).toBe('QD 7D 2C 7H');
  });

  test.each([
    ['3C 4C|5D 9S', '5D 9S', '3C 4C'],
    ['3C 4C', '3C', '4C'],
  ])('a false call by "%s" pays "%s" to the pool', (player, pool, after) => {
    const game = new Position(['7H', player]).flip().falseCall(1);
    expect([game.pool, game.players[1]]).toEqual([pool, after]);
  });

  test('a player with no face-down card turns the face-up pile over, unshuffled', () => {
    expect(new Position(['|2C 3C 4C', '9S']).flip().players[0]).toBe('3C 4C | 2C');
  });

  test('the last player in wins', () => {
    const game = new Position(['', '', '9S']).flip();
    expect(game.players).toEqual(['out', 'out', '9S']);
    expect(snap.winners(game.state)).toEqual([2]);
    expect(game.flip().refused).toBe('game-over');
  });

  test('a game in which no shuffle could bring a match is counted', () => {
    const game = new Position(['KH KS KD KC', '2H 2S']).flip(61);
    expect(game.state.result).toEqual({ cause: 'deadlock', winners: [0] });
  });
});

describe('single pile', () => {
  const single = (players: string[], pile = '', pool = '') =>
    new Position(players, { variant: 'single', pile, pool });

  test.each([
    ['2C 7S', '', ['snap']],
    ['7S 2C', '', []],
    ['2C', '7D', ['pool']],
    ['', '7D', ['pool']],
  ])('7H on "%s" with the pool "%s" opens %j', (pile, pool, open) => {
    expect(single(['7H', '3C'], pile, pool).flip().open).toEqual(open);
  });

  test('SNAP! wins the pile, and SNAP POOL! both', () => {
    const position = () => single(['7H', '3C'], '7S', '7D').flip();
    const [pile, both] = [position().race('1@500'), position().race('1@500 pool')];
    expect([pile.players[1], pile.pile, pile.pool]).toEqual(['3C 7H 7S', '', '7D']);
    expect([both.players[1], both.pile, both.pool]).toEqual(['3C 7H 7S 7D', '', '']);
  });

  test('a tie pushes the pile onto the pool', () => {
    const game = single(['7H', '3C'], '7S', 'QD').flip().race('0@500', '1@500');
    expect([game.pile, game.pool]).toEqual(['', 'QD 7S 7H']);
  });

  test('a false call costs one card, which goes under the pile unseen', () => {
    const game = single(['7H', '7C 4C']).flip().falseCall(1);
    expect([game.pile, game.players[1], game.open]).toEqual(['7C 7H', '4C', []]);
    expect(snap.view(game.state, null).pile).toEqual({ top: '7H', under: null, size: 2 });
  });

  test('a player with no card is out, and the last one in wins', () => {
    expect(single(['7H', '3C 4C']).flip(3).state.result).toEqual({ cause: 'won', winners: [1] });
  });
});

describe('Irish Snap', () => {
  const irish = (players: string[], pile = '') => new Position(players, { variant: 'irish', pile });
  const four = () => irish(['3H 9H', '9S', '9D', '9C'], 'KC 8C').flip();

  test.each([
    ['full', 'A 2 3 4 5 6 7 8 9 10 J Q K A'],
    ['short', 'A 8 9 10 J Q K A 8'],
  ] as const)('the count runs over the %s deck, and round again', (deck, expected) => {
    const counts = expected.split(' ').map((_, under) => {
      const game = new Position(['QH', 'QS'], { variant: 'irish', deck, pile: 'KC '.repeat(under) });
      return snap.view(game.flip().state, null).count;
    });
    expect(counts.join(' ')).toBe(expected);
  });

  test.each([
    ['3H', ['snap']],
    ['8H', ['snap']],
    ['2H', []],
    ['KH', []],
  ])('%s on the count of three and an 8 opens %j', (card, open) => {
    expect(irish([card, '9S'], 'KC 8C').flip().open).toEqual(open);
  });

  test('no card is flipped during a race', () => {
    expect(four().flip().refused).toBe('race-open');
  });

  test.each([
    ['the last to press', ['0@400', '1@500', '2@700', '3@600'], ['9H', '9S', '9D 3H 8C KC', '9C'], 2],
    ['a tie for last', ['0@700', '1@500', '2@680', '3@679'], ['9H 8C', '9S', '9D 3H KC', '9C'], 2],
    ['whoever did not press', ['1@500', '2@2900'], ['9H 8C', '9S', '9D', '9C 3H KC'], 3],
    ['everybody, when nobody pressed', [], ['9H', '9S 3H', '9D 8C', '9C KC'], 1],
  ])('the pile goes to %s, from the left of the flipper', (_, calls, players, next) => {
    const game = four().race(...calls);
    expect([game.players, game.state.turn]).toEqual([players, next]);
    expect(snap.view(game.flip().state, null).count).toBe('A');
  });

  test('a player who is locked out takes the pile, however quick', () => {
    const game = irish(['AH 9H', '9S']).falseCall(1).flip().race('1@200', '0@900');
    expect(game.players).toEqual(['9H', '9S AH']);
  });

  test('the quickest wins the race, unless it is a tie', () => {
    const won = (game: Position) => game.state.players.map((player) => player.racesWon);
    expect(won(four().race('1@500', '2@521'))).toEqual([0, 1, 0, 0]);
    expect(won(four().race('1@500', '2@520'))).toEqual([0, 0, 0, 0]);
  });

  test('a false call takes the pile, and the player left of the caller flips', () => {
    const game = irish(['7H 9H', '9S', '9D'], 'KC').flip().falseCall(2);
    expect([game.players[2], game.state.turn]).toEqual(['9D 7H KC', 0]);
  });

  test('a last card that starts no race wins at once, and is logged', () => {
    const game = irish(['7H', '9S 4S']).flip();
    expect(game.log).toMatchObject([
      { type: 'flip', card: '7H' },
      { type: 'end', winners: [0] },
    ]);
  });

  test.each([
    [['0@400', '1@500'], [0]],
    [['1@400', '0@500'], null],
    [[], null],
  ])('a last card that starts a race, with the calls %j, gives the winners %j', (calls, winners) => {
    const game = irish(['7H', '9S 4S'], '7C').flip();
    expect(snap.winners(game.state)).toBeNull();
    expect(snap.winners(game.race(...calls).state)).toEqual(winners);
  });

  test('a last card wins although its race is called off, or somebody leaves during it', () => {
    const position = () => irish(['7H', '9S 4S', '5D 6D'], '7C').flip();
    expect(snap.winners(position().act({ type: 'no-race' }).flip().state)).toEqual([0]);
    expect(snap.winners(position().leave(2).race('0@400', '1@500').state)).toEqual([0]);
  });

  test('in a game dealt under version 1, winners are looked for after the pile is taken, and may be several', () => {
    const game = new Position(['7H', '9S', 'KD 4D'], { variant: 'irish', version: 1 }).flip(4);
    expect([game.players, snap.winners(game.state)]).toEqual([['', '', ''], null]);
    expect(snap.winners(game.race('0@400', '1@500', '2@600').state)).toEqual([0, 1]);
  });
});

describe('Slapjack', () => {
  const slapjack = (players: string[], pile = '') => new Position(players, { variant: 'slapjack', pile });

  test('only a Jack on top can be slapped', () => {
    const game = slapjack(['7H 4H', 'JS 5H'], '7C');
    expect([game.flip().open, game.flip().open, game.flip().open]).toEqual([[], ['snap'], []]);
  });

  test('there are no ties, and whoever has all the cards wins', () => {
    const game = slapjack(['JH', '9S'], '7C').flip().race('1@500', '0@500');
    expect([game.players, snap.winners(game.state)]).toEqual([['out', '9S JH 7C'], [1]]);
  });

  test('a false slap pays the last flipper, or the pile if that is the caller', () => {
    const position = () => slapjack(['7H 2H 3H', '9S 8S']).flip();
    expect(position().falseCall(1).players).toEqual(['2H 3H 9S', '8S']);
    expect(position().falseCall(0).pile).toBe('2H 7H');
  });

  test('a player with no cards may still slap, and is out when somebody else wins a Jack', () => {
    const position = () => slapjack(['', 'JH 2H', '9S']).flip();
    expect(position().race('0@500').players).toEqual(['JH', '2H', '9S']);
    expect(position().race('1@500').players).toEqual(['out', '2H JH', '9S']);
  });
});
