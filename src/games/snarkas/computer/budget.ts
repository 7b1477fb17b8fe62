/** How much `hard` may think. The effort fixes the work, so that a seed repeats; time only cuts it short. */
export interface Budget {
  /** From 0, for no search at all, to 1. */
  readonly effort: number;
  outOfTime(): boolean;
}

export const FULL_BUDGET: Budget = { effort: 1, outOfTime: () => false };

const THINKING_MS = 200;

/** A budget whose time starts now. */
export function timedBudget(effort: number, now: () => number): Budget {
  const deadline = now() + THINKING_MS * effort;
  return { effort, outOfTime: () => now() > deadline };
}
