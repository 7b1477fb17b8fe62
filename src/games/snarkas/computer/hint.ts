import { at } from '../../../lib/lists.js';
import { boxOf, gemsOn } from '../rules/box.js';
import { isZap, without, type Card } from '../rules/cards.js';
import { gemsOf, isSnarkas, legalPlays } from '../rules/plays.js';
import { sideOf } from '../rules/round.js';
import { BONUS } from '../rules/scoring.js';
import type { Play, SnarkasView } from '../rules/types.js';
import { clearChance, squadIsOpen } from './counting.js';
import { clearers, moveOf } from './moves.js';
import { handOf, kindOf } from './packed.js';
import { cardsAtNextTurn, positionOf, unseenBy } from './position.js';

type Robot = 'A' | 'J';

/** Something true about a play. Chances run from 0 to 1 and come from counting the cards not yet seen. */
export type HintReason =
  /** There is no other play. */
  | { readonly type: 'only-play' }
  /** The richer `capture` would let the next player clear the Flop, with this chance, and this play risks less. */
  | { readonly type: 'capture-is-risky'; readonly capture: Play; readonly chance: number }
  /** The richer `capture` would win these `gems`. Its card stays in the hand, for more or for the round's last capture. */
  | { readonly type: 'holds-back' | 'holds-for-last'; readonly capture: Play; readonly gems: number }
  /** It plays the very card that could make `capture`, in a way that does better over the turns to come. */
  | { readonly type: 'leaves-bait'; readonly capture: Play }
  /** It clears the Flop, for this many bonus gems. */
  | { readonly type: 'snarkas'; readonly gems: number }
  /** The gems on the played and taken cards. */
  | { readonly type: 'gems'; readonly gems: number }
  /** The side then has `count` of the four, and no other side has any. 4 wins the bonus. */
  | { readonly type: 'squad'; readonly robot: Robot; readonly count: number }
  /** It ends another side's chance of all four. */
  | { readonly type: 'breaks-squad'; readonly robot: Robot }
  /** It is the side's last turn of the round; the last to collect gets the `cards` that it leaves. */
  | { readonly type: 'last-capture'; readonly cards: number }
  /** No card that the next player might hold can clear what it leaves. */
  | { readonly type: 'safe' }
  /** The next player may be able to clear what it leaves; `lowest` if no other play risks less. */
  | { readonly type: 'risk'; readonly chance: number; readonly lowest: boolean }
  /** It leaves the Flop empty, so the next player has to lay a card. */
  | { readonly type: 'empties-flop' }
  /** If the Flop stays as it is left, this card of the hand makes a SNARKAS. */
  | { readonly type: 'sets-up-snarkas'; readonly card: Card }
  /** It collects `count` cards; the side then has `lead` more than its best rival (negative: fewer). */
  | { readonly type: 'cards'; readonly count: number; readonly lead: number }
  /** The ZAP could collect now, and stays in the hand. */
  | { readonly type: 'saves-zap' }
  /** Nothing in the hand can collect. */
  | { readonly type: 'nothing-to-collect' }
  /** It lays a card without gems, and keeps these gems in the hand. */
  | { readonly type: 'keeps-gems'; readonly gems: number }
  /** None of the others fits: it lays a card and keeps the rest for later turns. */
  | { readonly type: 'waits' };

/** Why a legal play of the seat in turn is good, weightiest first. Never empty. */
export function explain(view: SnarkasView, play: Play): HintReason[] {
  const plays = legalPlays(view);
  if (plays.length === 1) return [{ type: 'only-play' }, ...winnings(view, play)];
  const reasons = [
    ...winnings(view, play),
    ...outlook(view, play, plays),
    ...cardCount(view, play),
    ...thrift(view, play, plays),
  ];
  // A risk that another play would avoid is a warning, not a reason.
  const warnings = reasons.filter((reason) => reason.type === 'risk' && !reason.lowest);
  const merits = reasons.filter((reason) => !warnings.includes(reason));
  return [...(merits.length > 0 ? merits : [{ type: 'waits' } as const]), ...warnings];
}

/** The same, after the reason for any capture that the play passes up. */
export function justify(view: SnarkasView, play: Play): HintReason[] {
  const reasons = explain(view, play);
  const savesZap = reasons.filter(({ type }) => type === 'saves-zap' && play.taken.length === 0);
  return [...passedUp(view, play), ...savesZap, ...reasons.filter((it) => !savesZap.includes(it))];
}

function collections(view: SnarkasView): { own: readonly Card[]; rivals: (readonly Card[])[] } {
  const side = sideOf(view.turn, view.handSizes.length);
  const all = view.sides.map(({ collected }) => collected);
  return { own: at(all, side), rivals: all.toSpliced(side, 1) };
}

/** Why not the capture that a player would reach for. A ZAP's has a reason of its own. */
function* passedUp(view: SnarkasView, play: Play): Generator<HintReason> {
  const capture = legalPlays(view).find(({ card, taken }) => taken.length > 0 && !isZap(card));
  if (!capture) return;
  const gems = gemsOf(capture, view);
  if (play.taken.length > 0 && gemsOf(play, view) >= gems) return;
  const chance = riskOf(view, capture);
  if (chance > riskOf(view, play)) return yield { type: 'capture-is-risky', capture, chance };
  if (!without(view.hand, [play.card]).includes(capture.card)) return yield { type: 'leaves-bait', capture };
  const lastButOne = view.stockSize === 0 && view.hand.length === 2;
  yield { type: lastButOne ? 'holds-for-last' : 'holds-back', capture, gems };
}

/** The chance that the next player can clear what a play leaves. */
export function riskOf(view: SnarkasView, play: Play): number {
  const position = positionOf(view);
  if (position.playsLeft === 1) return 0;
  const held = cardsAtNextTurn(position, (view.turn + 1) % view.handSizes.length);
  return clearChance(moveOf(position, play), unseenBy(position, handOf(view.hand)), held);
}

function* winnings(view: SnarkasView, play: Play): Generator<HintReason> {
  if (play.taken.length === 0) return;
  const won = [play.card, ...play.taken];
  if (isSnarkas(play, view.flop)) yield { type: 'snarkas', gems: BONUS.snarkas };
  const gems = gemsOn(won, boxOf(view.options));
  if (gems > 0) yield { type: 'gems', gems };

  const { own, rivals } = collections(view);
  const position = positionOf(view);
  for (const robot of ['A', 'J'] as const) {
    if (!won.includes(robot) || !squadIsOpen(position, kindOf(robot))) continue;
    if (rivals.some((cards) => cards.includes(robot))) yield { type: 'breaks-squad', robot };
    else yield { type: 'squad', robot, count: [...own, ...won].filter((card) => card === robot).length };
  }

  const left = view.flop.length - play.taken.length;
  if (left > 0 && position.playsLeft <= view.sides.length) yield { type: 'last-capture', cards: left };
}

function* outlook(view: SnarkasView, play: Play, plays: readonly Play[]): Generator<HintReason> {
  const position = positionOf(view);
  if (position.playsLeft === 1) return;
  const move = moveOf(position, play);
  if (move.haul === 0) return yield { type: 'empties-flop' };

  const chance = riskOf(view, play);
  if (chance === 0) yield { type: 'safe' };
  else yield { type: 'risk', chance, lowest: plays.every((other) => riskOf(view, other) >= chance) };

  const clearer = without(view.hand, [play.card]).find((card) => clearers(move) & (1 << kindOf(card)));
  if (clearer) yield { type: 'sets-up-snarkas', card: clearer };
}

function* cardCount(view: SnarkasView, play: Play): Generator<HintReason> {
  if (play.taken.length === 0) return;
  const { own, rivals } = collections(view);
  const count = play.taken.length + 1;
  yield { type: 'cards', count, lead: own.length + count - Math.max(...rivals.map((cards) => cards.length)) };
}

function* thrift(view: SnarkasView, play: Play, plays: readonly Play[]): Generator<HintReason> {
  if (!isZap(play.card) && view.hand.some(isZap) && view.flop.length > 0) yield { type: 'saves-zap' };
  if (play.taken.length > 0) return;
  if (plays.every(({ taken }) => taken.length === 0)) yield { type: 'nothing-to-collect' };
  const box = boxOf(view.options);
  const gems = gemsOn(view.hand, box);
  if (gemsOn([play.card], box) === 0 && gems > 0) yield { type: 'keeps-gems', gems };
}
