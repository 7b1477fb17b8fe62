export const VARIANTS = ['classic', 'single', 'irish', 'slapjack'] as const;
export const DECKS = ['full', 'short', 'pictures'] as const;
export const PACES = ['fast', 'normal', 'slow', 'gentle'] as const;
export const FLIPS = ['auto', 'manual'] as const;

/** Version 1 looked for Irish Snap's winners only when the pile was taken. Up to 2, those who went out together were placed by seat. */
export const RULES_VERSION = 3;

/** How often each player may pause a game. */
export const PAUSES_EACH = 2;

export type Variant = (typeof VARIANTS)[number];

export interface SnapOptions {
  readonly variant: Variant;
  readonly deck: (typeof DECKS)[number];
  readonly pace: (typeof PACES)[number];
  readonly flip: (typeof FLIPS)[number];
  /** 0 for no limit. */
  readonly minutes: number;
}
