// A second opinion on the coach's advice. It shares no network, search, reads or seeds with the coach.
import { clearers, moveOf, movesOf, type Move } from '../../src/games/snarkas/computer/moves.js';
import {
  cardsIn,
  gemsIn,
  handOf,
  kindsIn,
  withCard,
  withoutCard,
  isZapKind,
} from '../../src/games/snarkas/computer/packed.js';
import {
  advance,
  cardsHeld,
  finalScores,
  leadOf,
  positionOf,
  unseenBy,
  type Position,
} from '../../src/games/snarkas/computer/position.js';
import { sideOf } from '../../src/games/snarkas/rules/round.js';
import type { Play, SnarkasView } from '../../src/games/snarkas/rules/types.js';
import { at, range } from '../../src/lib/lists.js';
import { fraction, seededRandom, shuffled, type Random } from '../../src/lib/random.js';

/** A club player, by rules of thumb and a little whim: take gems and cards, leave no SNARKAS, hold a ZAP. */
function clubMove(position: Position, hand: number, random: Random): Move {
  const unseen = unseenBy(position, hand);
  let best = { move: null as Move | null, liking: -Infinity };
  for (const move of movesOf(position, kindsIn(hand), position.rules.mustCapture)) {
    const clearing = clearers(move);
    const outs = unseen.reduce((count, copies, kind) => count + (clearing & (1 << kind) ? copies : 0), 0);
    const danger = outs > 0 ? 2 + outs : 0;
    const liking =
      gemsIn(move.won) + cardsIn(move.won) / 4 - danger - (isZapKind(move.kind) ? 2.5 : 0) + fraction(random);
    if (liking > best.liking) best = { move, liking };
  }
  if (!best.move) throw new Error('An empty hand has no move');
  return best.move;
}

/** The lead with which the side in turn ends the round, on one shuffle of the cards that it hasn't seen. */
function playOut(view: SnarkasView, play: Play, seed: number): number {
  const random = seededRandom(seed);
  let position = positionOf(view);
  const own = handOf(view.hand);
  const stock = shuffled(
    unseenBy(position, own).flatMap((copies, kind) => Array<number>(copies).fill(kind)),
    random,
  );
  const hands = view.handSizes.map((_, seat) => (seat === view.turn ? own : 0));
  for (let move: Move | null = moveOf(position, play); position.playsLeft > 0; move = null) {
    const { turn } = position;
    const hand = at(hands, turn) || stock.splice(0, cardsHeld(position, turn)).reduce(withCard, 0);
    move ??= clubMove(position, hand, random);
    hands[turn] = withoutCard(hand, move.kind);
    position = advance(position, move);
  }
  return leadOf(finalScores(position), sideOf(view.turn, hands.length));
}

/** By how many gems `better` beats `played`, on average over the same shuffles. */
export function gainByPlayouts(
  view: SnarkasView,
  played: Play,
  better: Play,
  count: number,
  seeds: Random,
): number {
  const gains = range(count).map(() => {
    const seed = seeds.int(2 ** 32);
    return playOut(view, better, seed) - playOut(view, played, seed);
  });
  return gains.reduce((total, gain) => total + gain) / count;
}
