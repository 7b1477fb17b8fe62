import { range } from '../../../lib/lists.js';
import { fraction, type Random } from '../../../lib/random.js';
import { withCard, type Hand } from './packed.js';
import { cardsHeld, unseenBy, type Position } from './position.js';
import type { Read } from './reading.js';

/** One way that the unseen cards might lie. */
export interface Deal {
  /** By seat. */
  readonly hands: readonly Hand[];
  /** Settles the other seats' choices, alike for every move that is tried on this deal. */
  readonly luck: number;
}

const STOCK = -1;
const WARM_UP_SWAPS = 300;
const SWAPS_PER_HELD_CARD = 2;

/**
 * Deals the cards that the seat in turn can't see, each way as often as the reads make it likely.
 * Each deal comes from the one before by swapping cards (the Metropolis method).
 */
export function sampleDeals(
  position: Position,
  hand: Hand,
  reads: readonly Read[],
  count: number,
  random: Random,
): Deal[] {
  const seats = range(position.rules.seats);
  const cards = unseenBy(position, hand).flatMap((copies, kind) => Array<number>(copies).fill(kind));
  const holders = seats.flatMap((seat) =>
    seat === position.turn ? [] : Array<number>(cardsHeld(position, seat)).fill(seat),
  );
  const weightsAt = cards.map((_, place) => reads[holders[place] ?? STOCK]?.weights);

  const swap = (times: number): void => {
    for (let done = 0; done < times && holders.length > 0; done++) {
      const from = done % holders.length;
      const to = random.int(cards.length);
      const leaving = cards[from] ?? 0;
      const arriving = cards[to] ?? 0;
      const before = (weightsAt[from]?.[leaving] ?? 1) * (weightsAt[to]?.[arriving] ?? 1);
      const after = (weightsAt[from]?.[arriving] ?? 1) * (weightsAt[to]?.[leaving] ?? 1);
      if (after < before && fraction(random) * before >= after) continue;
      cards[from] = arriving;
      cards[to] = leaving;
    }
  };

  swap(WARM_UP_SWAPS);
  return range(count).map(() => {
    swap(SWAPS_PER_HELD_CARD * holders.length);
    const hands = seats.map((seat) => (seat === position.turn ? hand : 0));
    holders.forEach((seat, place) => (hands[seat] = withCard(hands[seat] ?? 0, cards[place] ?? 0)));
    return { hands, luck: random.int(2 ** 30) };
  });
}
