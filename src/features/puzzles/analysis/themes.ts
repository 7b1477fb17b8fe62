export const THEMES = ['sweep', 'trap', 'last-capture', 'squad', 'zap'] as const;
export type Theme = (typeof THEMES)[number];
