import { seededRandom } from '../../../../lib/random.js';
import { gemsOf, legalPlays } from '../../rules/plays.js';
import type { Play, SnarkasView } from '../../rules/types.js';
import { risksIn } from './counted.js';
import { explain } from './explain.js';
import { linesAfter, swingOf } from './line.js';
import { searchedLook } from './looks.js';
import { meritsOf, type Merit } from './merits.js';
import type { Reason } from './reason.js';
import { choosePlay } from '../choose.js';
import { greedyPlay } from '../easy.js';

/** With more, the hand would not fit a phone's screen. */
const MOST_LINES = 2;
/** `hard` minds the score, and may give up gems for a better chance. Past this many, no count of gems is its reason. */
const GAMBLE = 0.5;

/** A play, and all that is said of it. */
export interface Hint extends Play {
  /** Why not the capture that a player would reach for. */
  readonly reason: Reason | null;
  readonly merits: readonly Merit[];
  /** The chance that the next player can clear what it leaves; `lowest` if no play risks less. */
  readonly warning: { readonly chance: number; readonly lowest: boolean } | null;
}

/** The thinker's job: `hard`'s play with all its work done, so that a position always gets the same advice. */
export default function hintFor(view: SnarkasView): Hint {
  const play = choosePlay(view, 'hard', seededRandom(view.turnNumber));
  return asHint(view, play, whyNotObvious(view, play));
}

/** This takes no search. */
export function asHint(view: SnarkasView, play: Play, reason: Reason | null = null): Hint {
  const riskOf = risksIn(view);
  const chance = riskOf(play);
  const lowest = legalPlays(view).every((other) => riskOf(other) >= chance);
  const warning = chance > 0 ? { chance, lowest } : null;
  const merits = reason ? [] : meritsOf(view, play).slice(0, MOST_LINES - Number(chance > 0));
  return { card: play.card, taken: play.taken, reason, merits, warning };
}

function whyNotObvious(view: SnarkasView, better: Play): Reason | null {
  const worse = greedyPlay(view);
  const passesUp = better.taken.length === 0 || gemsOf(better, view) < gemsOf(worse, view);
  if (worse.taken.length === 0 || !passesUp) return null;
  const lines = linesAfter(view, { better, worse });
  const look = searchedLook(view, false);
  const cost = lines ? swingOf(lines) : look(better) - look(worse);
  return cost > -GAMBLE ? explain(view, { better, worse, cost: Math.max(0, cost) }, 1) : null;
}
