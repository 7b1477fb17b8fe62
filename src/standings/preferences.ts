/** What a member chose in /preferences, for one server. */
export interface Preferences {
  /** Their private messages name the cards, and show no emoji for them. */
  readonly cardsAsWords: boolean;
  /** They are pinged when their turn begins, and not only when they are slow. */
  readonly pingAtOnce: boolean;
}

export const DEFAULT_PREFERENCES: Preferences = { cardsAsWords: false, pingAtOnce: false };

/** Every value that each preference can have, in the order of its menu. */
export const PREFERENCE_CHOICES: { readonly [Name in keyof Preferences]: readonly Preferences[Name][] } = {
  cardsAsWords: [false, true],
  pingAtOnce: [false, true],
};

export const PREFERENCE_NAMES = Object.keys(PREFERENCE_CHOICES) as (keyof Preferences)[];
