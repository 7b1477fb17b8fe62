// Minimax over the real rules, with no pruning. It shares nothing with the search that made the puzzles.
import { legalPlays } from '../../src/games/snarkas/rules/plays.js';
import { handsAreEmpty, makePlay } from '../../src/games/snarkas/rules/round.js';
import { boxOf } from '../../src/games/snarkas/rules/box.js';
import { scoreRound } from '../../src/games/snarkas/rules/scoring.js';
import type { Play, SnarkasState } from '../../src/games/snarkas/rules/types.js';
import { at } from '../../src/lib/lists.js';

export function playsOf({ hands, turn, flop, options }: SnarkasState): Play[] {
  return legalPlays({ hand: at(hands, turn), flop, options });
}

/** Side 0's, if the round ended here and nobody got the Flop. */
export function leadIn({ sides, options }: SnarkasState): number {
  const scores = scoreRound(sides, boxOf(options));
  return at(scores, 0).gems - at(scores, 1).gems;
}

/** Tells side 0's lead at the end of the round, after perfect play. It remembers what it has worked out. */
export function bruteForce(): (state: SnarkasState) => number {
  const known = new Map<string, number>();
  return function finalLead(state: SnarkasState): number {
    if (handsAreEmpty(state)) return leadIn(state);
    const { flop, hands, lastCollector, sides } = state;
    const piles = sides.map(
      ({ collected, snarkasCount }) => `${collected.toSorted().join()} ${snarkasCount}`,
    );
    const key = [flop, ...hands, lastCollector, ...piles].join('|');
    let lead = known.get(key);
    if (lead === undefined) {
      const leads = playsOf(state).map((play) => finalLead(makePlay(state, play)));
      known.set(key, (lead = state.turn === 0 ? Math.max(...leads) : Math.min(...leads)));
    }
    return lead;
  };
}
