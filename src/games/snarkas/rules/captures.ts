import { at, range } from '../../../lib/lists.js';
import { isStarred, isZap, sortCards, valueOf, type Card } from './cards.js';
import { largestSelections } from './sums.js';

/** The choices that `card` has on `flop`: for each, the Flop cards that it takes, sorted. */
export function captures(flop: readonly Card[], card: Card): Card[][] {
  return selections(sortCards(flop), card).filter((taken) => taken.length > 0);
}

function selections(flop: Card[], card: Card): Card[][] {
  if (isZap(card)) return [flop];
  const target = valueOf(card);
  if (target === 0) return [flop.filter((other) => other === card)];

  const byValue = range(target + 1).map((value) =>
    flop.filter((other) => value > 0 && valueOf(other) === value),
  );
  const tally = byValue.slice(0, target).map((cards) => cards.length);
  return largestSelections(tally, target).flatMap((selection) =>
    selection
      .map((count, value) => waysToPick(at(byValue, value), count))
      .reduce((starts, ways) => starts.flatMap((start) => ways.map((way) => start.concat(way))))
      .map((taken) => taken.concat(at(byValue, target))),
  );
}

/** The distinct ways to pick from sorted cards of one value, the fewest with a `*` first. */
function waysToPick(cards: readonly Card[], count: number): Card[][] {
  const plain = cards.filter((card) => !isStarred(card)).length;
  const mostPlain = Math.min(plain, count);
  const leastPlain = Math.max(0, count - (cards.length - plain));
  return range(mostPlain - leastPlain + 1).map((swaps) => {
    const first = plain - (mostPlain - swaps);
    return cards.slice(first, first + count);
  });
}
