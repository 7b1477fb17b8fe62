// A puzzle as one line of text: FLOP|HAND|THEIR HAND|COLLECTED|LAST COLLECTOR|STEP|STEP… The computer has collected the rest.
import { boxOf, fullDeck } from '../../../games/snarkas/rules/box.js';
import { sortCards, without, type Card } from '../../../games/snarkas/rules/cards.js';
import { at } from '../../../lib/lists.js';
import { setupOf, SOLVER, stateOf, type HouseRules, type Puzzle } from './puzzle.js';

export function formatPuzzle({ start, steps }: Puzzle): string {
  const { flop, hands, collected, lastCollector } = setupOf(start);
  const fields = [flop, ...hands, sortCards(at(collected, SOLVER)), [lastCollector], ...steps];
  return fields.map((words) => words.join(' ')).join('|');
}

/** Throws a RangeError if its cards aren't of that box. */
export function parsePuzzle(text: string, rules: HouseRules): Puzzle {
  const fields = text.split('|').map((field) => field.split(' ').filter(Boolean));
  const [flop = [], hand = [], theirs = [], collected = []] = fields as Card[][];
  const [[last] = [], ...steps] = fields.slice(4);
  const rest = without(fullDeck(boxOf(rules)), [...flop, ...hand, ...theirs, ...collected]);
  const setup = {
    flop,
    hands: [hand, theirs],
    collected: [collected, rest],
    lastCollector: last === undefined ? null : Number(last),
  };
  return { start: stateOf(setup, rules), steps };
}
