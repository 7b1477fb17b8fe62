import { FOLLOW_DISCORD } from './guild-settings.js';

/** What a member chose in /preferences, for one server. */
export interface Preferences {
  /** Their private messages name the cards, and show no emoji for them. */
  readonly cardsAsWords: boolean;
  /** They are pinged when their turn begins, and not only when they are slow. */
  readonly pingAtOnce: boolean;
  /** A catalogue's code, or FOLLOW_DISCORD. */
  readonly language: string;
}

export const DEFAULT_PREFERENCES: Preferences = {
  cardsAsWords: false,
  pingAtOnce: false,
  language: FOLLOW_DISCORD,
};

export type PreferenceChoices = { readonly [Name in keyof Preferences]: readonly Preferences[Name][] };

/** Every value that each preference can have, in the order of its menu. */
export function preferenceChoices(languages: readonly string[]): PreferenceChoices {
  return { language: [FOLLOW_DISCORD, ...languages], cardsAsWords: [false, true], pingAtOnce: [false, true] };
}

export const PREFERENCE_NAMES = ['language', 'cardsAsWords', 'pingAtOnce'] as const;
