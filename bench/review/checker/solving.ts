// The last deal of two players, by plain alpha-beta on the rules' own states.
import { makePlay } from '../../../src/games/snarkas/rules/round.js';
import type { SnarkasState } from '../../../src/games/snarkas/rules/types.js';
import { at } from '../../../src/lib/lists.js';
import { playsOf } from './counting.js';

const WINNING = 10_000;

/** For a state in which a round has just been scored: winning the game comes first, and then the lead. */
export function resultOf({ sides, winners }: SnarkasState, seat: number): number {
  const lead = at(sides, seat).total - at(sides, 1 - seat).total;
  return lead + (winners ? (winners.includes(seat) ? WINNING : -WINNING) : 0);
}

/** Whether best play from here ends in exactly that result for `seat`. */
export function endsIn(state: SnarkasState, seat: number, result: number): boolean {
  return reaches(state, seat, result, new Map()) && !reaches(state, seat, result + 1, new Map());
}

function reaches(state: SnarkasState, seat: number, result: number, known: Map<string, boolean>): boolean {
  const { hands, flop, turn, sides, lastCollector } = state;
  if (at(hands, turn).length === 0) return resultOf(state, seat) >= result;
  const piles = sides.map((side) => [side.snarkasCount, side.collected.toSorted()]);
  const key = [hands.join('/'), flop, lastCollector, piles.join('/')].join('|');
  let found = known.get(key);
  if (found === undefined) {
    const after = playsOf(state)[turn === seat ? 'some' : 'every']((play) =>
      reaches(makePlay(state, play), seat, result, known),
    );
    known.set(key, (found = after));
  }
  return found;
}
