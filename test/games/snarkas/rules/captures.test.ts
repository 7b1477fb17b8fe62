import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { captures } from '../../../../src/games/snarkas/rules/captures.js';
import { fullDeck, USUAL_BOX } from '../../../../src/games/snarkas/rules/box.js';
import { CARDS, sortCards, valueOf, type Card } from '../../../../src/games/snarkas/rules/cards.js';
import { groupsOf } from '../../../../src/games/snarkas/rules/plays.js';
import { range, sum } from '../../../../src/lib/lists.js';
import { cards } from './positions.js';

const NUMBERS = CARDS.filter((card) => valueOf(card) > 0);

const totalOf = (some: readonly Card[]) => sum(some.map((card) => valueOf(card)));
const choices = (flop: Card[], card: Card) =>
  captures(flop, card)
    .map((taken) => taken.join(' '))
    .sort();

/** Tries every subset of the Flop, as bit masks. */
function bruteForce(flop: Card[], card: Card): string[] {
  const numbers = flop.filter((other) => valueOf(other) > 0);
  const pick = (mask: number) => numbers.filter((_, index) => mask & (1 << index));
  const groups = range(2 ** numbers.length).filter((mask) => totalOf(pick(mask)) === valueOf(card));
  const unions = new Set(groups);
  for (const union of unions) for (const group of groups) if (!(union & group)) unions.add(union | group);
  const all = [...unions];
  const largest = all.filter((mask) => !all.some((other) => other !== mask && (other & mask) === mask));
  return [...new Set(largest.map((mask) => sortCards(pick(mask)).join(' ')))].sort();
}

describe('captures', () => {
  test.each<[string, Card, string[]]>([
    // Positions from the published rules of Snarkas and of its relatives Basra, Bastra and Casino.
    ['2 7 9', '2', ['2']],
    ['5 5 8', '5', ['5 5']],
    ['3 4 6 7 10', '10', ['3 4 6 7 10']],
    ['3 4 5 8', '9', ['4 5']],
    ['1 2 6', '9', ['1 2 6']],
    ['1 2 3 5 6 8', '8', ['1 2 5 8', '2 3 5 6 8']],
    ['1 2 4 5', '7', ['1 2 4', '2 5']],
    // Edge cases.
    ['2 2* 5', '7', ['2 5', '2* 5']],
    ['3 3 4', '7', ['3 4']],
    ['4 A A J', 'A', ['A A']],
    ['4 A', 'J', []],
    ['5 Z', '5', ['5']],
    ['2 9 J Z', 'Z', ['2 9 J Z']],
    ['', 'Z', []],
    ['', '4', []],
    ['5 6', '4', []],
    ['9 1 8', '9', ['1 8 9']],
    ['1 1 1 1', '1', ['1 1 1 1']],
    ['1 1 1', '2*', ['1 1']],
    ['2 2* 10*', '10', ['10*']],
    ['2 2 2*', '4', ['2 2', '2 2*']],
    ['2 2* 8 8', '10*', ['2 2* 8 8']],
    ['1 3 3 6', '7', ['1 3 3', '1 6']],
    ['4 8 8', '10', []],
    // 1 1 1 1 would leave 3 3 2, which holds no 4 but joins it when regrouped.
    ['1 1 1 1 2 3 3', '4', ['1 1 1 1 2 3 3']],
    ['3 A J Z', '3', ['3']],
    ['J 1 J A', 'J', ['J J']],
    ['Z', 'A', []],
    ['Z', 'Z', ['Z']],
    ['J 10* 2', 'Z', ['2 10* J']],
  ])('on [%s] a %s has %j', (flop, card, expected) => {
    expect(choices(cards(flop), card)).toEqual(expected);
  });

  test.each([
    ['any cards', fullDeck(USUAL_BOX)],
    ['low cards with gems on some', fullDeck({ 1: [2, 1], 2: [3, 2], 3: [1, 5], 4: [2, 2] }).slice(0, 16)],
    ['low cards', fullDeck(USUAL_BOX).filter((card) => valueOf(card) > 0 && valueOf(card) < 7)],
  ])('agrees with brute force on Flops of %s', (_, deck) => {
    const flops = fc.shuffledSubarray(deck, { maxLength: 10 });
    fc.assert(
      fc.property(flops, fc.constantFrom(...NUMBERS), (flop, card) => {
        expect(choices(flop, card)).toEqual(bruteForce(flop, card));
      }),
      { seed: 1, numRuns: 500 },
    );
  });

  test('on large Flops, every choice is distinct and splits into groups', () => {
    fc.assert(
      fc.property(
        fc.shuffledSubarray(fullDeck(USUAL_BOX), { minLength: 20, maxLength: 48 }),
        fc.constantFrom(...NUMBERS),
        (flop, card) => {
          const all = captures(flop, card);
          expect(new Set(all.map(String)).size).toBe(all.length);
          for (const taken of all) {
            const groups = groupsOf({ card, taken });
            expect(sortCards(groups.flat())).toEqual(taken);
            expect(new Set(groups.map(totalOf))).toEqual(new Set([valueOf(card)]));
          }
        },
      ),
      { seed: 2, numRuns: 60 },
    );
  });
});
