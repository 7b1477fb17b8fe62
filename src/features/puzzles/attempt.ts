// A try at a puzzle, as its buttons hold it. For a first try only the store is believed.
import { isCard } from '../../games/snarkas/rules/cards.js';
import { indexIn } from '../../discord/interactions/guards.js';
import { customId } from '../../views/components.js';
import { THEMES } from './analysis/themes.js';
import type { Place } from './progress.js';

/** What a member is going through. `all` is the lessons, then their own missed wins, then those at their level. */
const TRACKS = ['all', 'lessons', 'own', 'level', ...THEMES] as const;
export type Track = (typeof TRACKS)[number];

export interface Attempt extends Place {
  readonly track: Track;
  readonly key: string;
  /** How many came before it on this message. It gives each its own menu, so that Discord forgets the last choice. */
  readonly tries: number;
}

export function trackIn(text: string | undefined): Track {
  return TRACKS.find((it) => it === text) ?? 'all';
}

export function attemptId(
  handler: 'puzzle-play' | 'puzzle-again' | 'puzzle-answer',
  attempt: Attempt,
): string {
  const { track, key, tries, step, picked } = attempt;
  return customId(handler, track, key, tries, step, picked ?? '');
}

export function attemptIn([track, key = '', tries, step, picked]: readonly string[]): Attempt {
  return {
    track: trackIn(track),
    key,
    tries: indexIn(tries),
    step: indexIn(step),
    picked: isCard(picked) ? picked : null,
  };
}
