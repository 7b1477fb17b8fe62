import { range, sum } from '../../../lib/lists.js';
import type { Card } from '../rules/cards.js';
import { BONUS } from '../rules/scoring.js';
import { largestSelections } from '../rules/sums.js';
import type { Play } from '../rules/types.js';
import {
  ASTER,
  cardsIn,
  countOfValue,
  GEM,
  gemsOfKind,
  haulOf,
  haulOfKind,
  highestValue,
  isAllNumbers,
  isZapKind,
  JOLT,
  kindOf,
  kindsOfValue,
  lowestKind,
  numbersOf,
  oneOfValue,
  robotsIn,
  TOP_VALUE,
  totalValue,
  valueOfKind,
  type Haul,
  type Kind,
  type Kinds,
  type Numbers,
  type PackedBox,
} from './packed.js';

/** Cards on the Flop, or taken from it. */
export interface Flop {
  readonly box: PackedBox;
  readonly numbers: Numbers;
  /** Those of the numbers that carry gems. */
  readonly withGems: Numbers;
  readonly haul: Haul;
}

/** A play, as the Flop that it leaves and what it wins: nothing for a lay, and the bonus too for a SNARKAS. */
export interface Move extends Flop {
  readonly kind: Kind;
  readonly won: Haul;
}

/** Number cards that one card can take, whatever their gems. */
interface Take {
  readonly numbers: Numbers;
  readonly count: number;
}

const CACHE_LIMIT = 20_000;
const knownTakes = range(TOP_VALUE + 1).map(() => new Map<Numbers, readonly Take[]>());

export function flopOf(cards: readonly Card[], box: PackedBox): Flop {
  return {
    box,
    numbers: numbersOf(cards),
    withGems: numbersOf(cards.filter((card) => gemsOfKind(kindOf(card), box) > 0)),
    haul: haulOf(cards, box),
  };
}

/** The choices of a card of `value`, largest first. */
function takesOf(numbers: Numbers, value: number): readonly Take[] {
  const usable = numbers & ((1 << (3 * value)) - 1);
  return knownTakes[value]?.get(usable) ?? learnTakes(usable, value);
}

function learnTakes(numbers: Numbers, target: number): readonly Take[] {
  const tally = range(target).map((value) => (value === 0 ? 0 : countOfValue(numbers, value)));
  const takes = largestSelections(tally, target)
    .map((selection) => [...selection, countOfValue(numbers, target)])
    .map((counts) => ({
      numbers: sum(counts.map((count, value) => count * oneOfValue(value))),
      count: sum(counts),
    }))
    .filter((take) => take.numbers !== 0)
    .sort((a, b) => b.count - a.count);
  const known = knownTakes[target];
  if (known && known.size >= CACHE_LIMIT) known.clear();
  known?.set(numbers, takes);
  return takes;
}

/** Where a plain card and its twin with gems would both do, the gems are taken: leaving them is never better. */
function cardsOfTake({ numbers, count }: Take, flop: Flop): Flop {
  const { box } = flop;
  let withGems = 0;
  let haul = count;
  for (let rest = flop.withGems; rest !== 0;) {
    const value = highestValue(rest);
    const taken = Math.min(countOfValue(rest, value), countOfValue(numbers, value));
    withGems += taken * oneOfValue(value);
    haul += taken * (box.gemsByValue[value] ?? 0) * GEM;
    rest &= oneOfValue(value) - 1;
  }
  return { box, numbers, withGems, haul };
}

function lay({ box, numbers, withGems, haul }: Flop, kind: Kind): Move {
  const number = oneOfValue(valueOfKind(kind));
  return {
    box,
    numbers: numbers + number,
    withGems: withGems + (gemsOfKind(kind, box) > 0 ? number : 0),
    haul: haul + haulOfKind(kind, box),
    kind,
    won: 0,
  };
}

function capture({ box, numbers, withGems, haul }: Flop, kind: Kind, taken: Flop): Move {
  const bonus = taken.haul === haul && !isZapKind(kind) ? BONUS.snarkas * GEM : 0;
  return {
    box,
    numbers: numbers - taken.numbers,
    withGems: withGems - taken.withGems,
    haul: haul - taken.haul,
    kind,
    won: taken.haul + haulOfKind(kind, box) + bonus,
  };
}

export function moveOf(flop: Flop, { card, taken }: Play): Move {
  return taken.length === 0 ? lay(flop, kindOf(card)) : capture(flop, kindOf(card), flopOf(taken, flop.box));
}

export function isSameMove(a: Move, b: Move): boolean {
  return a.kind === b.kind && a.haul === b.haul && a.numbers === b.numbers && a.withGems === b.withGems;
}

/** The moves of the given kinds of card, those of one kind together. */
export function movesOf(flop: Flop, kinds: Kinds, mustCapture: boolean): Move[] {
  const moves: Move[] = [];
  for (let rest = kinds; rest !== 0; rest &= rest - 1) {
    const kind = lowestKind(rest);
    const before = moves.length;
    if (valueOfKind(kind) > 0) {
      for (const take of takesOf(flop.numbers, valueOfKind(kind)))
        moves.push(capture(flop, kind, cardsOfTake(take, flop)));
    } else {
      const haul = richestTake(flop, kind);
      if (haul !== 0)
        moves.push(
          capture(flop, kind, isZapKind(kind) ? flop : { box: flop.box, numbers: 0, withGems: 0, haul }),
        );
    }
    if (moves.length === before || !(mustCapture || isZapKind(kind))) moves.push(lay(flop, kind));
  }
  return moves;
}

/** The most that a card can take from the Flop; 0 if it can't collect. */
export function richestTake(flop: Flop, kind: Kind): Haul {
  if (isZapKind(kind)) return flop.haul;
  if (kind === ASTER || kind === JOLT) return robotsIn(flop.haul, kind) * haulOfKind(kind, flop.box);
  let richest = 0;
  for (const take of takesOf(flop.numbers, valueOfKind(kind)))
    richest = Math.max(richest, cardsOfTake(take, flop).haul);
  return richest;
}

/** The kinds of card that would make a SNARKAS on this Flop. */
export function clearers({ numbers, haul }: Flop): Kinds {
  if (haul === 0) return 0;
  if (robotsIn(haul, ASTER) === cardsIn(haul)) return 1 << ASTER;
  if (robotsIn(haul, JOLT) === cardsIn(haul)) return 1 << JOLT;
  if (!isAllNumbers(haul)) return 0;
  const total = totalValue(numbers);
  let kinds = 0;
  for (let value = TOP_VALUE; value > 0 && numbers >> (3 * value) === 0; value--)
    if (total % value === 0 && takesOf(numbers, value)[0]?.numbers === numbers) kinds |= kindsOfValue(value);
  return kinds;
}
