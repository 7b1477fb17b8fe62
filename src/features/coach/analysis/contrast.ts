// How two plays differ, in facts that a player can check by counting. They are no trace of the search.
import { explain, riskOf, type HintReason } from '../../../games/snarkas/computer/hint.js';
import { clearers, moveOf } from '../../../games/snarkas/computer/moves.js';
import { handOf } from '../../../games/snarkas/computer/packed.js';
import { positionOf, unseenBy } from '../../../games/snarkas/computer/position.js';
import { boxOf, gemsOn } from '../../../games/snarkas/rules/box.js';
import { CARDS, type Card } from '../../../games/snarkas/rules/cards.js';
import { flopAfter, gemsOf, isSnarkas } from '../../../games/snarkas/rules/plays.js';
import type { Play, SnarkasView } from '../../../games/snarkas/rules/types.js';

export type Difference =
  /** The worse play offers the next player a SNARKAS with any of `cards`. */
  | {
      readonly type: 'risk';
      readonly cards: readonly Card[];
      readonly worse: number;
      readonly better: number;
    }
  /** The gems that each wins at once, the cards that each collects, and the gems that each leaves on the Flop. */
  | { readonly type: 'wins' | 'collects' | 'leaves'; readonly worse: number; readonly better: number }
  /** Something that a hint would say for the better play, and not for the worse. */
  | { readonly type: 'merit'; readonly reason: HintReason }
  /** The deck is empty, so these must be the other player's cards. */
  | { readonly type: 'counted'; readonly cards: readonly Card[] }
  /** The better play keeps the card that the worse one spends. */
  | { readonly type: 'keeps'; readonly card: Card }
  /** With the same card, the better play leaves this Flop. */
  | { readonly type: 'flop'; readonly cards: readonly Card[] };

/** Smaller differences in the chance of a SNARKAS explain nothing. */
const TELLING_RISK = 0.08;
const MERITS: readonly HintReason['type'][] = [
  'snarkas',
  'squad',
  'breaks-squad',
  'last-capture',
  'saves-zap',
  'sets-up-snarkas',
  'empties-flop',
];

/** The cards, of those not yet seen, that would clear what a play leaves. */
function threatsTo(view: SnarkasView, play: Play): Card[] {
  const position = positionOf(view);
  const clearing = clearers(moveOf(position, play));
  const unseen = unseenBy(position, handOf(view.hand));
  return CARDS.filter((_, kind) => clearing & (1 << kind) && (unseen[kind] ?? 0) > 0);
}

/** What speaks for `better`, weightiest first. Never empty. */
export function contrast(view: SnarkasView, worse: Play, better: Play): Difference[] {
  const both = (measure: (play: Play) => number): { worse: number; better: number } => ({
    worse: measure(worse),
    better: measure(better),
  });
  const risk = both((play) => riskOf(view, play));
  const wins = both((play) => gemsOf(play, view));
  const leaves = both((play) => gemsOn(flopAfter(play, view.flop), boxOf(view.options)));
  const collects = both(({ taken }) => (taken.length > 0 ? taken.length + 1 : 0));
  const shared = explain(view, worse).map(({ type }) => type);
  const merits = explain(view, better)
    .filter(({ type }) => MERITS.includes(type) && !shared.includes(type))
    .map((reason): Difference => ({ type: 'merit', reason }));
  const clears = isSnarkas(better, view.flop) && !isSnarkas(worse, view.flop);

  const found: Difference[] = clears ? merits.splice(0, 1) : [];
  if (risk.worse - risk.better >= TELLING_RISK)
    found.push({ type: 'risk', cards: threatsTo(view, worse), ...risk });
  if (wins.better > wins.worse && !clears) found.push({ type: 'wins', ...wins });
  else if (leaves.worse > leaves.better && !clears) found.push({ type: 'leaves', ...leaves });
  found.push(...merits);
  if (collects.better > collects.worse + 1) found.push({ type: 'collects', ...collects });
  if (found.length === 0)
    found.push(
      worse.card === better.card
        ? { type: 'flop', cards: flopAfter(better, view.flop) }
        : { type: 'keeps', card: worse.card },
    );
  const cards = countedHand(view);
  return cards.length > 0 ? found.toSpliced(1, 0, { type: 'counted', cards }) : found;
}

function countedHand(view: SnarkasView): Card[] {
  if (view.stockSize > 0 || view.handSizes.length > 2) return [];
  const unseen = unseenBy(positionOf(view), handOf(view.hand));
  return CARDS.flatMap((card, kind) => Array<Card>(unseen[kind] ?? 0).fill(card));
}
