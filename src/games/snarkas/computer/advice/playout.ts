// Plays a round to its end, on one shuffle of the cards not yet seen.
import { at, range } from '../../../../lib/lists.js';
import { fraction, shuffled, type Random } from '../../../../lib/random.js';
import { sideOf } from '../../rules/round.js';
import { BONUS } from '../../rules/scoring.js';
import { clearChance } from '../counting.js';
import { movesOf, type Move } from '../moves.js';
import {
  cardsIn,
  countOfValue,
  gemsIn,
  gemsOfKind,
  isZapKind,
  kindsIn,
  valueOfKind,
  withCard,
  withoutCard,
  type Hand,
  type Kind,
} from '../packed.js';
import { advance, cardsAtNextTurn, cardsHeld, unseenBy, type Position } from '../position.js';
import { gemsWon } from './counted.js';
import type { Whose } from './reason.js';

/** The rules of thumb, in gems. */
const WORTH = { card: 0.25, leftOnFlop: 0.3, zap: 2.5, wastedZap: 5, whim: 0.5 };

export interface Start {
  readonly position: Position;
  readonly hand: Hand;
  readonly first: Move;
  /** The cards with gems that lie on the Flop. */
  readonly gemCards: readonly Kind[];
}

export interface Playout {
  /** In which of the coming turns the first SNARKAS fell, counted from 1. */
  readonly firstSnarkas: Record<Whose, number>;
  /** By kind, what the hand's last such card won. */
  readonly won: number[];
  /** Who collected the gems that were on the Flop and in the hand. */
  readonly gemsInSight: Record<Whose, number>;
  end: Position;
}

export function playOut({ position, hand, first, gemCards }: Start, random: Random): Playout {
  const { rules, box, turn: seat } = position;
  const unseen = unseenBy(position, hand).flatMap((copies, kind) => Array<Kind>(copies).fill(kind));
  const stock = shuffled(unseen, random);
  const hands = range(rules.seats).map((other) => (other === seat ? hand : 0));
  const whoseIs = (side: number): Whose => (side === sideOf(seat, rules.seats) ? 'own' : 'other');
  const playout: Playout = {
    firstSnarkas: { own: Infinity, other: Infinity },
    won: [],
    gemsInSight: { own: 0, other: 0 },
    end: position,
  };
  let lying = gemCards;
  const collect = (side: number, isTaken: (kind: Kind, index: number) => boolean): void => {
    for (const kind of lying.filter(isTaken)) playout.gemsInSight[whoseIs(side)] += gemsOfKind(kind, box);
    lying = lying.filter((kind, index) => !isTaken(kind, index));
  };

  for (let play = 0; play < position.playsLeft; play++) {
    const now = playout.end;
    const side = sideOf(now.turn, rules.seats);
    const held = at(hands, now.turn) || stock.splice(0, cardsHeld(now, now.turn)).reduce(withCard, 0);
    const move = play === 0 ? first : likeliestMove(now, held, random);
    if (play > 0 && move.haul === 0 && !isZapKind(move.kind)) {
      const whose = whoseIs(side);
      playout.firstSnarkas[whose] = Math.min(playout.firstSnarkas[whose], Math.ceil(play / rules.seats));
    }
    if (move.won !== 0)
      collect(side, (kind, index) => {
        if (isZapKind(move.kind) || isZapKind(kind)) return isZapKind(move.kind);
        // Of twins on the Flop, those that lay there first go first.
        const earlier = lying.slice(0, index).filter((other) => other === kind).length;
        return earlier < countOfValue(now.withGems - move.withGems, valueOfKind(kind));
      });
    if (now.turn === seat && play < cardsHeld(position, seat) * rules.seats) {
      const gems = gemsOfKind(move.kind, box);
      playout.won[move.kind] = gemsWon(now, move);
      if (move.won !== 0) playout.gemsInSight.own += gems;
      else if (gems > 0) lying = [...lying, move.kind];
    }
    hands[now.turn] = withoutCard(held, move.kind);
    playout.end = advance(now, move);
  }
  collect(playout.end.lastCollector, () => true);
  return playout;
}

/** Take gems and cards, leave neither gems nor a SNARKAS, and don't spend a ZAP for little. */
function likeliestMove(position: Position, hand: Hand, random: Random): Move {
  const moves = movesOf(position, kindsIn(hand), position.rules.mustCapture);
  if (moves.length === 1) return at(moves, 0);
  const unseen = unseenBy(position, hand);
  const held = cardsAtNextTurn(position, (position.turn + 1) % position.rules.seats);
  const likings = moves.map(
    (move) =>
      gemsWon(position, move) +
      WORTH.card * cardsIn(move.won) -
      WORTH.leftOnFlop * gemsIn(move.haul) -
      BONUS.snarkas * clearChance(move, unseen, held) -
      (isZapKind(move.kind) ? (move.won === 0 ? WORTH.wastedZap : WORTH.zap) : 0) +
      WORTH.whim * fraction(random),
  );
  return at(moves, likings.indexOf(Math.max(...likings)));
}
