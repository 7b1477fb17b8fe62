import { describe, expect, it } from 'vitest';
import { cardsOf } from '../../src/games/snap/rules/cards.js';
import { snap } from '../../src/games/snap/rules/game.js';
import { DECKS, VARIANTS } from '../../src/games/snap/rules/options.js';
import { callsShowing, countOf } from '../../src/games/snap/rules/variants.js';
import { matchExamples, POOL_EXAMPLE } from '../../src/games/snap/views/examples.js';
import { captures } from '../../src/games/snarkas/rules/captures.js';
import { cardReader } from '../../src/games/snarkas/views/cards.js';
import { EXAMPLES, worked } from '../../src/games/snarkas/views/examples.js';
import { seededRandom } from '../../src/lib/random.js';
import { SNAP_DEFAULTS } from '../support/defaults.js';
import { READER } from '../support/english.js';

describe('the Snarkas examples', () => {
  it.each(Object.entries(EXAMPLES))('%s lists exactly the choices that the rules give', (_, example) => {
    expect(example.choices.toSorted()).toEqual(captures(example.flop, example.card).toSorted());
  });

  it.each([
    ['sum', 'Your 7 collects 3 + 4'],
    ['groups', 'Your 8 collects 2 + 6 and 8'],
    ['choice', 'Your 9 collects 1 + 4 + 4 · 1💎\n> or 2 + 3 + 4'],
    ['robots', 'Your Aster collects Aster and Aster'],
    ['zap', 'Your ZAP collects 2\u00a0(2\u00a0gems), 9, Jolt · 3💎'],
    ['snarkas', 'Your 9 collects 4 + 5 · **SNARKAS!** 10💎'],
  ] as const)('%s says what is collected and earned', (name, expected) => {
    expect(worked(EXAMPLES[name], cardReader(READER, {})).replace(/^> Flop.*\n> /, '')).toBe(expected);
  });
});

describe('the Snap examples', () => {
  const cases = VARIANTS.flatMap((variant) => DECKS.map((deck) => ({ ...SNAP_DEFAULTS, variant, deck })));

  it.each(cases)('of $variant with the $deck deck name the call that the rules accept', (options) => {
    const classic = options.variant === 'classic';
    const hasPool = classic || options.variant === 'single';
    for (const { cards, pool, count, call } of [
      ...matchExamples(options),
      ...(hasPool ? [POOL_EXAMPLE] : []),
    ]) {
      const dealt = snap.start(options, cards.length, seededRandom(1)).state;
      const state = {
        ...dealt,
        players: dealt.players.map((player, seat) => ({ ...player, up: classic ? [cards[seat]!] : [] })),
        pile: classic ? [] : cards,
        pool: pool ? [pool] : [],
      };
      expect(callsShowing(state)).toEqual(call ? [call] : []);
      if (options.variant === 'irish') expect(count).toBe(countOf(state));
      expect(cardsOf(options.deck)).toEqual(expect.arrayContaining([...cards, ...state.pool]));
    }
  });
});
