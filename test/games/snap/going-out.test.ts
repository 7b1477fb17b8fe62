import { expect, test } from 'vitest';
import { cardsHeld } from '../../../src/games/snap/rules/draft.js';
import { snap } from '../../../src/games/snap/rules/game.js';
import { VARIANTS } from '../../../src/games/snap/rules/options.js';
import type { SnapAction } from '../../../src/games/snap/rules/types.js';
import { range } from '../../../src/lib/lists.js';
import { seededRandom } from '../../../src/lib/random.js';
import { SNAP_DEFAULTS } from '../../support/defaults.js';
import { Position } from './positions.js';

/** Each seat's place, from 0. */
function places({ state }: Pick<Position, 'state'>): number[] {
  const sides = snap.standings(
    state,
    state.players.map(() => ({ level: 'easy' })),
  );
  return sides.map(({ score }) => sides.filter((other) => other.score > score).length);
}

const slapjack = (players: string[], version?: number) =>
  new Position(players, { variant: 'slapjack', version });

test.each<[string, () => Position, number[]]>([
  [
    'Slapjack: the earlier seat ran out later',
    () => slapjack(['2H 3H JH', '4S 5S', '6D']).flip(6).race('0@500'),
    [0, 1, 2],
  ],
  [
    'Slapjack: the later seat ran out later',
    () => slapjack(['2H 3H JH', '4S', '5D 6D']).flip(6).race('0@500'),
    [0, 2, 1],
  ],
  [
    'Slapjack: the Jack was a last card',
    () => slapjack(['2H 3H', '4S JS', '6D']).flip(5).race('0@500'),
    [0, 1, 2],
  ],
  [
    'Slapjack: a false slap paid a last card',
    () => slapjack(['2H 3H JH', '4S 5S', '6D']).flip(4).falseCall(1).flip().race('0@500'),
    [0, 1, 2],
  ],
  [
    'Slapjack: a false slap gave one a card again',
    () => slapjack(['2H 3H 7H JH', '4S', '6D 8D']).flip(2).falseCall(2).flip(5).race('0@500'),
    [0, 1, 2],
  ],
  [
    'Slapjack dealt by an earlier release',
    () => slapjack(['2H 3H JH', '4S 5S', '6D'], 2).flip(6).race('0@500'),
    [0, 2, 1],
  ],
  [
    'Classic: one race took the last cards of two',
    () => new Position(['7H 2H', '|7S', '|7D']).flip().race('0@500').flip(),
    [0, 1, 1],
  ],
  [
    'Classic: false calls took them in turn',
    () => new Position(['7H 2H', '|8S', '|9D']).flip().falseCall(2).falseCall(1).flip(),
    [0, 1, 2],
  ],
  [
    'Single Pile: false calls took them in turn',
    () => new Position(['7H 2H', '8S', '9D'], { variant: 'single' }).flip().falseCall(2).falseCall(1).flip(),
    [0, 1, 2],
  ],
])('those who go out together are placed by who ran out last. %s', (_, play, expected) => {
  const game = play();
  expect(game.state.result?.winners).toEqual([0]);
  expect(places(game)).toEqual(expected);
});

test.each(VARIANTS.filter((it) => it !== 'irish'))(
  'in random games of %s, no seat is placed by its number',
  (variant) => {
    let compared = 0;
    for (const seed of range(25)) {
      const random = seededRandom(seed);
      const options = { ...SNAP_DEFAULTS, variant, deck: 'short', minutes: 0 } as const;
      const { state: dealt, entries } = snap.start(options, 6, random);
      const log = [...entries];
      const lastHeld = range(6);
      const together: number[][] = [];
      let state = dealt;
      for (let step = 0; !state.result && step < 400; step++) {
        const press = { seat: random.int(2) * random.int(6), call: state.match?.calls[0] ?? 'snap', at: 0 };
        const action: SnapAction = state.match
          ? { type: 'race', shownAt: 0, at: 0, calls: [press] }
          : random.int(5) > 0
            ? { type: 'flip', at: 0 }
            : { type: 'false-call', flip: -9, ...press, seat: random.int(6) };
        const tried = snap.apply(state, action, random);
        const next = 'refused' in tried ? snap.apply(state, { type: 'flip', at: 0 }, random) : tried;
        if ('refused' in next) throw new Error(next.refused);
        state = next.state;
        log.push(...next.entries);
        for (const [seat, player] of state.players.entries())
          if (cardsHeld(player) > 0) lastHeld[seat] = 6 + step;
        together.push(next.entries.flatMap((it) => (it.type === 'out' ? it.seat : [])));
      }
      const place = places({ state });
      for (const [one = 0, ...others] of together)
        for (const other of others) {
          expect(Math.sign(place[one]! - place[other]!)).toBe(Math.sign(lastHeld[other]! - lastHeld[one]!));
          compared++;
        }
      if (state.result) expect(places({ state: snap.replay(options, 6, log) })).toEqual(place);
    }
    expect(compared).toBeGreaterThan(0);
  },
);

test('somebody who gets a card again leaves a state that is stored as it is', () => {
  const { state } = slapjack(['2H 3H 7H JH', '4S', '6D 8D']).flip(2).falseCall(2);
  expect(cardsHeld(state.players[1]!)).toBe(1);
  expect(state.players[1]).not.toHaveProperty('ranOut');
});
