// The first puzzles are composed, so that each shows no card and needs no rule that a later one brings in.
import { COMPUTER, type Setup } from '../../src/features/puzzles/analysis/puzzle.js';
import type { Lesson } from '../../src/features/puzzles/analysis/themes.js';
import { fullDeck, USUAL_BOX } from '../../src/games/snarkas/rules/box.js';
import { DECK_SIZE, without, type Card } from '../../src/games/snarkas/rules/cards.js';

const CARDS: Record<Lesson, [flop: Card[], hand: Card[], theirs: Card[]]> = {
  match: [
    ['7', '10*'],
    ['6', '10'],
    ['9', '10'],
  ],
  sum: [
    ['2*', '6', '9'],
    ['4', '8'],
    ['8', '10'],
  ],
  snarkas: [
    ['3', '4'],
    ['3', '7'],
    ['5', '9'],
  ],
  zap: [
    ['1', '5', '10*'],
    ['5', 'Z'],
    ['9', '10'],
  ],
  robots: [
    ['6', 'A', 'A'],
    ['9', 'A'],
    ['8', 'Z'],
  ],
};

/** The solver has the other robots, and over half the deck, which leaves the most cards out of it. */
export function lessonSetup(lesson: Lesson): Setup {
  const [flop, ...hands] = CARDS[lesson];
  const rest = without(fullDeck(USUAL_BOX), [flop, ...hands].flat());
  const own = rest.splice(-(DECK_SIZE / 2 + 1));
  return { flop, hands, collected: [own, rest], lastCollector: COMPUTER };
}
