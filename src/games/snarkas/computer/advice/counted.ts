// What anybody can work out about a play, by counting the cards not yet seen.
import { at, range, sum } from '../../../../lib/lists.js';
import { CARDS, COPIES, rankOf } from '../../rules/cards.js';
import { sideOf } from '../../rules/round.js';
import { BONUS } from '../../rules/scoring.js';
import type { Play, SnarkasView } from '../../rules/types.js';
import { clearChance } from '../counting.js';
import { clearers, moveOf, movesOf, type Move } from '../moves.js';
import { gemsIn, handOf, kindOf, robotsIn } from '../packed.js';
import { advance, bankedGems, cardsAtNextTurn, positionOf, unseenBy, type Position } from '../position.js';
import { eachOf, ROBOTS, type Both, type CountedFact, type Robot, type Weighed } from './reason.js';

/** The lead is over the average rival, so with two of them a gem that one wins costs only half. */
export function rivalShare({ piles }: Position): number {
  return 1 / (piles.length - 1);
}

/** What a move of the seat in turn wins at once, with any SNARKAS or squad. */
export function gemsWon(position: Position, move: Move): number {
  const pile = pileInTurn(position);
  return bankedGems(pile + move.won) - bankedGems(pile);
}

/** The bonus that a move wins at once, if any; of two, the SNARKAS. */
export function bonusOf(position: Position, move: Move): 'snarkas' | Robot | null {
  if (clearers(position) & (1 << move.kind) && move.haul === 0) return 'snarkas';
  const completes = (robot: number): boolean =>
    robotsIn(move.won, robot) > 0 && robotsIn(pileInTurn(position) + move.won, robot) === COPIES;
  return ROBOTS.find((robot) => completes(kindOf(robot))) ?? null;
}

function pileInTurn({ piles, turn, rules }: Position): number {
  return at(piles, sideOf(turn, rules.seats));
}

/** For any play, the chance that the next player can clear what it leaves. */
export function risksIn(view: SnarkasView): (play: Play) => number {
  const position = positionOf(view);
  const unseen = unseenBy(position, handOf(view.hand));
  const held = cardsAtNextTurn(position, (view.turn + 1) % view.handSizes.length);
  return (play) => clearChance(moveOf(position, play), unseen, held);
}

/** Those that speak for the better play. */
export function countedFacts(view: SnarkasView, plays: Both<Play>): Weighed<CountedFact>[] {
  const position = positionOf(view);
  const unseen = unseenBy(position, handOf(view.hand));
  const moves = eachOf(plays, (play) => moveOf(position, play));
  const risks = eachOf(plays, risksIn(view));
  return [
    wins(position, moves),
    risk(position, moves, risks, unseen),
    ...offers(position, moves, unseen),
  ].filter(({ worth }) => worth > 0);
}

function wins(position: Position, moves: Both<Move>): Weighed<CountedFact> {
  const gems = eachOf(moves, (move) => gemsWon(position, move));
  const { better, worse } = eachOf(moves, (move) => bonusOf(position, move));
  const by = better && better !== worse ? better : 'cards';
  return { type: 'wins', by, ...gems, worth: gems.better - gems.worse };
}

function risk(
  position: Position,
  moves: Both<Move>,
  chances: Both,
  unseen: readonly number[],
): Weighed<CountedFact> {
  const clearing = CARDS.filter((_, kind) => clearers(moves.worse) & (1 << kind) && at(unseen, kind) > 0);
  const gems = BONUS.snarkas + gemsIn(moves.worse.haul);
  const loss = gems * chances.worse - (BONUS.snarkas + gemsIn(moves.better.haul)) * chances.better;
  const worth = chances.worse > chances.better ? rivalShare(position) * loss : 0;
  return { type: 'risk', ranks: [...new Set(clearing.map(rankOf))], gems, ...chances, worth };
}

/** One for each sum that the next player might win after the worse play, short of a SNARKAS. */
function offers(position: Position, moves: Both<Move>, unseen: readonly number[]): Weighed<CountedFact>[] {
  const held = cardsAtNextTurn(position, (position.turn + 1) % position.rules.seats);
  const takes = eachOf(moves, (move) => {
    const next = advance(position, move);
    return unseen.map((copies, kind) =>
      copies > 0 ? Math.max(...movesOf(next, 1 << kind, false).map((reply) => gemsWon(next, reply))) : 0,
    );
  });
  const size = sum(unseen);
  const sums = takes.worse.filter((_, kind) => !(clearers(moves.worse) & (1 << kind)));
  return [...new Set(sums)].map((gems) => {
    const chances = eachOf(takes, (byKind) => {
      const outs = sum(unseen.filter((_, kind) => at(byKind, kind) >= gems));
      return (
        1 - range(held).reduce((miss, drawn) => (miss * Math.max(0, size - outs - drawn)) / (size - drawn), 1)
      );
    });
    const worth = rivalShare(position) * gems * (chances.worse - chances.better);
    return { type: 'offers', gems, ...chances, worth };
  });
}
