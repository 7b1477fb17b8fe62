export const VARIANTS = ['classic', 'single', 'irish', 'slapjack'] as const;
export const DECKS = ['full', 'short'] as const;
export const PACES = ['fast', 'normal', 'slow'] as const;
export const FLIPS = ['auto', 'manual'] as const;
export const MINUTES = { min: 0, max: 60 } as const;

export type Variant = (typeof VARIANTS)[number];

/** Keys are spelt as in `/snap start`, because they are exported as they are. */
export interface SnapOptions {
  readonly variant: Variant;
  readonly deck: (typeof DECKS)[number];
  readonly pace: (typeof PACES)[number];
  readonly flip: (typeof FLIPS)[number];
  /** 0 for no limit. */
  readonly minutes: number;
}

export const SNAP_DEFAULTS: SnapOptions = {
  variant: 'classic',
  deck: 'full',
  pace: 'normal',
  flip: 'auto',
  minutes: 5,
};
