import { sideOf } from '../rules/round.js';
import { BONUS } from '../rules/scoring.js';
import { clearers, movesOf, type Flop, type Move } from './moves.js';
import { GEM, kindsIn, withoutCard, type Hand } from './packed.js';
import { finalScores, leadOf, type Position } from './position.js';

/** Winning or losing the game outweighs any lead in gems. */
const GAME_GEMS = 200;
const POSITIONS_BETWEEN_CLOCK_CHECKS = 256;

interface Stakes {
  readonly goal: number;
  /** By side, before this round. */
  readonly totals: readonly number[];
}

/** Solves the last deal of a round with all hands known, by alpha-beta. Rival sides are taken to join forces. */
export class Endgame {
  private readonly side: number;
  private readonly piles: number[];
  private hands: Hand[] = [];
  private positions = 0;
  /** Set once the work or the time has run out; results are then worthless. */
  gaveUp = false;

  constructor(
    private readonly root: Position,
    private readonly stakes: Stakes,
    private readonly mostPositions: number,
    private readonly outOfTime: () => boolean,
  ) {
    this.side = sideOf(root.turn, root.rules.seats);
    this.piles = [...root.piles];
  }

  /** What best play after `move` is worth to the side in turn. A result up to `floor` is only an upper bound. */
  worthOf(move: Move, hands: readonly Hand[], floor = -Infinity): number {
    this.hands = [...hands];
    return this.play(move, this.root.turn, this.root.lastCollector, floor, Infinity);
  }

  private play(move: Move, seat: number, lastCollector: number, floor: number, ceiling: number): number {
    const { hands, piles } = this;
    const side = sideOf(seat, hands.length);
    const hand = hands[seat] ?? 0;
    const pile = piles[side] ?? 0;
    hands[seat] = withoutCard(hand, move.kind);
    piles[side] = pile + move.won;
    const collector = move.won === 0 ? lastCollector : side;
    const worth = this.solve(move, (seat + 1) % hands.length, collector, floor, ceiling);
    hands[seat] = hand;
    piles[side] = pile;
    return worth;
  }

  private solve(flop: Flop, seat: number, lastCollector: number, floor: number, ceiling: number): number {
    if (++this.positions % POSITIONS_BETWEEN_CLOCK_CHECKS === 0)
      this.gaveUp ||= this.positions > this.mostPositions || this.outOfTime();
    if (this.gaveUp) return 0;
    if (this.hands[seat] === 0) return this.outcome(flop, lastCollector);

    const isOurs = sideOf(seat, this.hands.length) === this.side;
    let best = isOurs ? -Infinity : Infinity;
    for (const move of this.promisingFirst(flop, seat)) {
      const worth = this.play(move, seat, lastCollector, floor, ceiling);
      best = isOurs ? Math.max(best, worth) : Math.min(best, worth);
      if (isOurs) floor = Math.max(floor, best);
      else ceiling = Math.min(ceiling, best);
      if (floor >= ceiling) break;
    }
    return best;
  }

  private promisingFirst(flop: Flop, seat: number): Move[] {
    const moves = movesOf(flop, kindsIn(this.hands[seat] ?? 0), this.root.rules.mustCapture);
    if (moves.length === 1) return moves;
    const next = kindsIn(this.hands[(seat + 1) % this.hands.length] ?? 0);
    const promises: number[] = [];
    // An insertion sort: the lists are too short to repay a call of sort().
    for (const [index, move] of moves.entries()) {
      const promise = move.won - (clearers(move) & next ? BONUS.snarkas * GEM : 0);
      let place = index;
      for (; place > 0 && (promises[place - 1] ?? 0) < promise; place--) {
        promises[place] = promises[place - 1] ?? 0;
        moves[place] = moves[place - 1] ?? move;
      }
      promises[place] = promise;
      moves[place] = move;
    }
    return moves;
  }

  private outcome({ haul }: Flop, lastCollector: number): number {
    const totals = finalScores({ piles: this.piles, haul, lastCollector });
    let top = 0;
    for (let side = 0; side < totals.length; side++) {
      const total = (totals[side] ?? 0) + (this.stakes.totals[side] ?? 0);
      totals[side] = total;
      top = Math.max(top, total);
    }
    const lead = leadOf(totals, this.side);
    if (top < this.stakes.goal || totals.indexOf(top) !== totals.lastIndexOf(top)) return lead;
    return lead + (totals[this.side] === top ? GAME_GEMS : -GAME_GEMS);
  }
}
