import type { Language } from '../../language/language.js';
import { dotted } from '../../views/components.js';
import type { Score } from './rules.js';

/** `names` are safe to show, and in the score's order. */
export function scoreText({ wins, run }: Score, names: readonly [string, string], t: Language): string {
  const [ahead, behind] = wins[0] >= wins[1] ? ([0, 1] as const) : ([1, 0] as const);
  const score = `**${t.number(wins[ahead])}–${t.number(wins[behind])}**`;
  const words = { name: names[ahead], other: names[behind], score };
  return dotted(
    `⚔️ ${t(wins[0] === wins[1] ? 'rivals.level' : 'rivals.leads', words)}`,
    run.length > 1 && t('rivals.run', { name: names[run.of], count: run.length }),
  );
}
