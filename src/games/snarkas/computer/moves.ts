import { range, sum } from '../../../lib/lists.js';
import { BONUS } from '../rules/scoring.js';
import { largestSelections } from '../rules/sums.js';
import type { Play } from '../rules/types.js';
import {
  ASTER,
  cardsIn,
  countOfValue,
  GEM,
  hasGemTen,
  hasGemTwo,
  haulOf,
  haulOfKind,
  isAllNumbers,
  JOLT,
  kindOf,
  kindsOfValue,
  lowestKind,
  numbersOf,
  oneOfValue,
  robotsIn,
  TOP_VALUE,
  totalValue,
  valueOf,
  ZAP,
  type Haul,
  type Kind,
  type Kinds,
  type Numbers,
} from './packed.js';

export interface Flop {
  readonly numbers: Numbers;
  readonly haul: Haul;
}

/** A play, as the Flop that it leaves and what it wins: nothing for a lay, and the bonus too for a SNARKAS. */
export interface Move extends Flop {
  readonly kind: Kind;
  readonly won: Haul;
}

/** Number cards that one card can take. `haul` is as if none of them were the 2 or the 10 with gems. */
type Take = Flop;

const CACHE_LIMIT = 20_000;
const knownTakes = range(TOP_VALUE + 1).map(() => new Map<Numbers, readonly Take[]>());

const GEM_TWO_EXTRA = haulOf(['2*']) - haulOf(['2']);
const GEM_TEN_EXTRA = haulOf(['10*']) - haulOf(['10']);
const PLAIN_HAULS = range(TOP_VALUE + 1).map((value) => haulOfKind(lowestKind(kindsOfValue(value))));

/** The choices of a card of `value`, richest first. */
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
      haul: sum(counts.map((count, value) => count * (PLAIN_HAULS[value] ?? 0))),
    }))
    .filter((take) => take.numbers !== 0)
    .sort((a, b) => b.haul - a.haul);
  const known = knownTakes[target];
  if (known && known.size >= CACHE_LIMIT) known.clear();
  known?.set(numbers, takes);
  return takes;
}

/** Where a plain 2 and the 2 with gems would both do, the gems are taken: leaving them is never better. */
function haulOfTake(take: Take, flop: Flop): Haul {
  const two = hasGemTwo(flop.haul) && countOfValue(take.numbers, 2) > 0 ? GEM_TWO_EXTRA : 0;
  const ten = hasGemTen(flop.haul) && countOfValue(take.numbers, 10) > 0 ? GEM_TEN_EXTRA : 0;
  return take.haul + two + ten;
}

function lay(flop: Flop, kind: Kind): Move {
  return {
    numbers: flop.numbers + oneOfValue(valueOf(kind)),
    haul: flop.haul + haulOfKind(kind),
    kind,
    won: 0,
  };
}

function capture(flop: Flop, kind: Kind, numbers: Numbers, taken: Haul): Move {
  const bonus = taken === flop.haul && kind !== ZAP ? BONUS.snarkas * GEM : 0;
  return {
    numbers: flop.numbers - numbers,
    haul: flop.haul - taken,
    kind,
    won: taken + haulOfKind(kind) + bonus,
  };
}

export function moveOf(flop: Flop, { card, taken }: Play): Move {
  return taken.length === 0
    ? lay(flop, kindOf(card))
    : capture(flop, kindOf(card), numbersOf(taken), haulOf(taken));
}

/** The moves of the given kinds of card, those of one kind together. */
export function movesOf(flop: Flop, kinds: Kinds, mustCapture: boolean): Move[] {
  const moves: Move[] = [];
  for (let rest = kinds; rest !== 0; rest &= rest - 1) {
    const kind = lowestKind(rest);
    const before = moves.length;
    if (valueOf(kind) > 0) {
      for (const take of takesOf(flop.numbers, valueOf(kind)))
        moves.push(capture(flop, kind, take.numbers, haulOfTake(take, flop)));
    } else {
      const taken = richestTake(flop, kind);
      if (taken !== 0) moves.push(capture(flop, kind, kind === ZAP ? flop.numbers : 0, taken));
    }
    if (moves.length === before || !(mustCapture || kind === ZAP)) moves.push(lay(flop, kind));
  }
  return moves;
}

/** About the most that a card can take from the Flop; 0 if it can't collect. */
export function richestTake(flop: Flop, kind: Kind): Haul {
  if (kind === ZAP) return flop.haul;
  if (kind === ASTER || kind === JOLT) return robotsIn(flop.haul, kind) * haulOfKind(kind);
  const take = takesOf(flop.numbers, valueOf(kind))[0];
  return take ? haulOfTake(take, flop) : 0;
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
