import type { SideScore } from '../games/snarkas/types.js';

/** A round's score. There are 2 or 3 sides; names are plain text, and a team's is like "Ana & Cy". */
export interface RoundSpec {
  readonly kind: 'round';
  readonly round: number;
  readonly goal: number;
  readonly sides: readonly { readonly name: string; readonly score: SideScore }[];
}

/** A game's end. `totals` holds the side's total after each round. */
export interface EndingSpec {
  readonly kind: 'ending';
  readonly goal: number;
  readonly sides: readonly {
    readonly name: string;
    readonly totals: readonly number[];
    readonly won: boolean;
  }[];
}

export type PictureSpec = RoundSpec | EndingSpec;
