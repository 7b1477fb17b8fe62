export const THEMES = ['sweep', 'trap', 'last-capture', 'squad', 'zap'] as const;
export type Theme = (typeof THEMES)[number];

/** What the first puzzles teach, in order. */
export const LESSONS = ['match', 'sum', 'snarkas', 'zap', 'robots'] as const;
export type Lesson = (typeof LESSONS)[number];

/** Levels count from 1. */
export const LEVELS = 5;
