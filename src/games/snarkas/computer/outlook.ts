import { KINDS, type Hand } from './packed.js';
import { cardsAtNextTurn, unseenBy, type Position } from './position.js';
import { NO_READ, type Read } from './reading.js';

/** What one seat expects of another's hand at its next turn. */
export interface Prospect {
  readonly care: number;
  /** By kind, the chance that it holds none. */
  readonly lacks: readonly number[];
}

/** What one seat makes of the cards that it can't see. Its own next play doesn't change that. */
export interface Outlook {
  readonly seat: number;
  readonly unseen: readonly number[];
  /** The other seats, from the left. */
  readonly others: readonly Prospect[];
}

export function outlookOf(position: Position, seat: number, hand: Hand, reads: readonly Read[]): Outlook {
  const unseen = unseenBy(position, hand);
  const others: Prospect[] = [];
  for (let step = 1; step < position.rules.seats; step++) {
    const other = (seat + step) % position.rules.seats;
    const { care, weights } = reads[other] ?? NO_READ;
    others.push({ care, lacks: chancesOfLacking(unseen, weights, cardsAtNextTurn(position, other)) });
  }
  return { seat, unseen, others };
}

/** Treats each unseen card as held with odds in proportion to its weight, scaled to make `held` cards. */
function chancesOfLacking(unseen: readonly number[], weights: readonly number[], held: number): number[] {
  let size = 0;
  let mass = 0;
  for (let kind = 0; kind < KINDS; kind++) {
    size += unseen[kind] ?? 0;
    mass += (unseen[kind] ?? 0) * (weights[kind] ?? 0);
  }
  if (held === 0 || held >= size) return unseen.map((count) => (held > 0 && count > 0 ? 0 : 1));

  let scale = (held * size) / ((size - held) * mass);
  for (let pass = 0; pass < 2; pass++) {
    let expected = 0;
    for (let kind = 0; kind < KINDS; kind++) {
      const odds = scale * (weights[kind] ?? 0);
      expected += ((unseen[kind] ?? 0) * odds) / (1 + odds);
    }
    scale *= (held * (size - expected)) / (expected * (size - held));
  }

  const lacks: number[] = [];
  for (let kind = 0; kind < KINDS; kind++) {
    const miss = 1 / (1 + scale * (weights[kind] ?? 0));
    let chance = 1;
    for (let copies = unseen[kind] ?? 0; copies > 0; copies--) chance *= miss;
    lacks.push(chance);
  }
  return lacks;
}
