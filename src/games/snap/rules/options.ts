export const VARIANTS = ['classic', 'single', 'irish', 'slapjack'] as const;
export const DECKS = ['full', 'short'] as const;
export const PACES = ['fast', 'normal', 'slow'] as const;
export const FLIPS = ['auto', 'manual'] as const;

export type Variant = (typeof VARIANTS)[number];

export interface SnapOptions {
  readonly variant: Variant;
  readonly deck: (typeof DECKS)[number];
  readonly pace: (typeof PACES)[number];
  readonly flip: (typeof FLIPS)[number];
  /** 0 for no limit. */
  readonly minutes: number;
}
