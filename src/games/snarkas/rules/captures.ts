import { at, range } from '../../../lib/lists.js';
import { DECK, sortCards, type Card } from './cards.js';
import { largestSelections } from './sums.js';

/** The choices that `card` has on `flop`: for each, the Flop cards that it takes, sorted. */
export function captures(flop: readonly Card[], card: Card): Card[][] {
  return selections(sortCards(flop), card).filter((taken) => taken.length > 0);
}

function selections(flop: Card[], card: Card): Card[][] {
  if (card === 'Z') return [flop];
  const target = DECK[card].value;
  if (target === 0) return [flop.filter((other) => other === card)];

  const byValue = range(target + 1).map((value) =>
    flop.filter((other) => value > 0 && DECK[other].value === value),
  );
  const tally = byValue.slice(0, target).map((cards) => cards.length);
  return largestSelections(tally, target).flatMap((selection) =>
    selection
      .map((count, value) => waysToPick(at(byValue, value), count))
      .reduce((starts, ways) => starts.flatMap((start) => ways.map((way) => start.concat(way))))
      .map((taken) => taken.concat(at(byValue, target))),
  );
}

/** The distinct ways to pick from sorted cards of one value, of which only the last can differ (`2*`). */
function waysToPick(cards: readonly Card[], count: number): Card[][] {
  const plain = cards.slice(0, count);
  const withLast = cards.slice(cards.length - count);
  return plain.at(-1) === withLast.at(-1) ? [plain] : [plain, withLast];
}
