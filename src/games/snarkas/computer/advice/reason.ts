// Why one play is better than another, as data.
import type { Card, Rank } from '../../rules/cards.js';
import type { Play } from '../../rules/types.js';

export const ROBOTS = ['A', 'J'] as const;
export type Robot = (typeof ROBOTS)[number];
/** The side in turn, or any other. */
export type Whose = 'own' | 'other';

/** One measure, of each of the two plays. */
export interface Both<Measure = number> {
  readonly better: Measure;
  readonly worse: Measure;
}

export interface LinePlay extends Play {
  readonly seat: number;
  /** What it wins at once; of two, the SNARKAS. */
  readonly bonus: 'snarkas' | Robot | null;
}

/** The rest of a round, as two players who see both hands would play it. */
export interface Line {
  /** After the play itself. */
  readonly plays: readonly LinePlay[];
  readonly leftovers: { readonly whose: Whose; readonly cards: readonly Card[] };
  /** For the round. */
  readonly gems: Readonly<Record<Whose, number>>;
  readonly game: 'won' | 'lost' | 'open';
}

/** Found by counting. Chances run from 0 to 1, and go by the cards not yet seen. */
export type CountedFact = Both &
  (
    | /** The gems that each wins at once, bonuses included. `by` is the bonus that only the better one gets. */
      { readonly type: 'wins'; readonly by: 'snarkas' | Robot | 'cards' }
      /** The chance that the next player can make a SNARKAS. After the worse play, `ranks` do, for `gems` or more. */
    | { readonly type: 'risk'; readonly ranks: readonly Rank[]; readonly gems: number }
    /** The chance that the next player can win `gems` or more. */
    | { readonly type: 'offers'; readonly gems: number }
  );

/** Found by playing on, every seat by rules of thumb, over many shuffles of the cards not yet seen. */
export type PlayedFact = Both &
  (
    | /** The chance of a SNARKAS before each seat has had `turns` more turns. */
      { readonly type: 'snarkas-soon'; readonly whose: Whose; readonly turns: number }
      /** The gems that `card` wins: on average if it is kept, and now if the worse play spends it. */
    | { readonly type: 'keeps'; readonly card: Card }
    /** Of the `gems` on the Flop and in the hand, how many the side gets, on average. */
    | { readonly type: 'gems-in-sight'; readonly gems: number }
    /** The chance of ending the round with that bonus. */
    | { readonly type: 'bonus'; readonly whose: Whose; readonly bonus: Robot | 'cards' }
    /** The chance of collecting last. The leftovers then bring `gems` on average, with the bonuses that they complete. */
    | { readonly type: 'last-capture'; readonly gems: number }
  );

/** The difference shows in the line after the `shown` play: in its first `plays`, and perhaps in its leftovers. */
export interface SolvedFact extends Both<Line> {
  readonly type: 'line';
  readonly shown: keyof Both;
  readonly plays: number;
  readonly leftovers: boolean;
}

/** `worth` is the gems of lead that it accounts for. */
export type Weighed<Found> = Found & { readonly worth: number };

export type Fact = Weighed<CountedFact | PlayedFact | SolvedFact>;

export interface Contrast extends Both<Play> {
  /** The gems of lead that the search finds between them. */
  readonly cost: number;
}

/** With no facts, it admits that the search found a difference which nothing simple explains. */
export interface Reason extends Contrast {
  /** One or two, which account for half of the cost or more. */
  readonly facts: readonly Fact[];
}

export function eachOf<From, To>({ better, worse }: Both<From>, measure: (it: From) => To): Both<To> {
  return { better: measure(better), worse: measure(worse) };
}
