/** How much `hard` may think. The effort fixes the work, so that a seed repeats; time only cuts it short. */
export interface Budget {
  /** From 0, for no search at all, to 1. */
  readonly effort: number;
  outOfTime(): boolean;
}

export const FULL_BUDGET: Budget = { effort: 1, outOfTime: () => false };
