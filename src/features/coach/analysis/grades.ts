// What a judgement amounts to. The bot loads this, and leaves the search to the thinker.
import { sum } from '../../../lib/lists.js';
import type { Contrast } from '../../../games/snarkas/computer/advice/reason.js';
import type { Play } from '../../../games/snarkas/rules/types.js';

export interface Judgement {
  /** The gems of lead that the play gives up, on average, against `better`. */
  readonly cost: number;
  /** Null if no play is better by both looks. */
  readonly better: Play | null;
  /** With the deck empty and both hands known: `better` wins the game by force, or keeps a fair chance of it, and this doesn't. */
  readonly decisive: boolean;
  /** The play that takes the most now, if this one is another and gains `edge` gems on it. */
  readonly obvious: { readonly play: Play; readonly edge: number } | null;
  /** For what is no mistake: the solver's play, if that gains more than `cost`, in a way that only it sees. */
  readonly subtle?: { readonly play: Play; readonly edge: number };
}

/** From these costs up, in gems, a play is no longer of the grade before. */
export const COSTS = { good: 0.3, loose: 1, mistake: 2, blunder: 5 } as const;
export type Grade = 'best' | keyof typeof COSTS;

/** A play that costs this many gems is 1/e accurate. */
const ACCURACY_SCALE = 1.2;

export function gradeOf({ cost, decisive }: Judgement): Grade {
  if (decisive) return 'blunder';
  return (['blunder', 'mistake', 'loose', 'good'] as const).find((grade) => cost >= COSTS[grade]) ?? 'best';
}

export function isMistake(judgement: Judgement): boolean {
  return judgement.decisive || judgement.cost >= COSTS.mistake;
}

/** What there is to explain: why another play is better, or why this one beats the obvious one. */
export function contrastOf(play: Play, judgement: Judgement): Contrast | null {
  const { better, cost, obvious, subtle } = judgement;
  if (subtle) return { better: subtle.play, worse: play, cost: subtle.edge };
  if (better && gradeOf(judgement) !== 'best') return { better, worse: play, cost };
  return obvious && { better: play, worse: obvious.play, cost: obvious.edge };
}

/** From 0 to 1; null if there was never a choice. */
export function accuracyOf(judgements: readonly Judgement[]): number | null {
  const each = judgements.map(({ cost, decisive }) => (decisive ? 0 : Math.exp(-cost / ACCURACY_SCALE)));
  return each.length > 0 ? sum(each) / each.length : null;
}
