// A job for the thinker: the wins that people missed in a round's last deal.
import { formatPlay } from '../../../games/snarkas/rules/plays.js';
import { replaySteps } from '../../../games/snarkas/rules/replay.js';
import type { Play, SnarkasEntry, SnarkasOptions, SnarkasState } from '../../../games/snarkas/rules/types.js';
import { at } from '../../../lib/lists.js';
import { formatPuzzle } from './notation.js';
import { MARGIN, playOut, setupOf, stateOf } from './puzzle.js';
import { lineFrom, marginOf, puzzleFrom, rankPlays, TooLarge } from './solve.js';

export interface PlayedRound {
  readonly options: SnarkasOptions;
  /** The game's, up to the end of that round. */
  readonly log: readonly SnarkasEntry[];
  /** By seat, whose plays to look at. */
  readonly userIds: readonly (string | null)[];
}

export interface Found {
  readonly userId: string;
  /** How many plays the game had had. */
  readonly turn: number;
  readonly puzzle: string;
}

/** For each person, the costliest. */
export default function missedWins({ options, log, userIds }: PlayedRound): Found[] {
  const steps = replaySteps(options, userIds.length, log);
  const dealtAt = log.findLastIndex(({ type }) => type === 'round');
  return userIds.flatMap((userId) => {
    const misses = log.flatMap((entry, index) => {
      if (index <= dealtAt || entry.type !== 'play' || entry.by !== userId || entry.forced) return [];
      const state = at(steps, index - 1);
      return state.stock.length === 0 ? (missIn(state, entry.play) ?? []) : [];
    });
    const [worst] = misses.sort((a, b) => b.cost - a.cost);
    return worst && userId ? { userId, turn: worst.turn, puzzle: worst.puzzle } : [];
  });
}

/** One play must be best: by a puzzle's margin, or else by enough to win a game that the play made could not. */
function missIn(state: SnarkasState, made: string): { cost: number; turn: number; puzzle: string } | null {
  try {
    const ranked = rankPlays(state);
    const best = at(ranked, 0);
    const own = ranked.find(({ play }) => formatPlay(play) === made);
    if (!own || own === best || marginOf(ranked) === 0) return null;
    if (marginOf(ranked) < MARGIN && (!wins(state, best.play) || wins(state, own.play))) return null;
    const puzzle = formatPuzzle(puzzleFrom(stateOf(setupOf(state), state.options)));
    return { cost: best.worth - own.worth, turn: state.turnNumber, puzzle };
  } catch (err) {
    if (err instanceof TooLarge) return null;
    throw err;
  }
}

function wins(state: SnarkasState, play: Play): boolean {
  return playOut(state, lineFrom(state, play)).winners?.includes(state.turn) ?? false;
}
