import type { Language } from '../language/language.js';

export type OptionValue = string | number | boolean;

/** One option of a game. Its `start` command, its part of /settings and its import all follow from this. */
export interface Option<Value = OptionValue> {
  /** Without one, a game has the option only if its `start` command gives it, and /settings leaves it out. */
  readonly default?: Value;
  /** The only values that are allowed; with a `range`, those that /settings offers. */
  readonly choices: readonly Value[];
  /** Further values that a stored game may have. Nobody is offered them. */
  readonly unlisted?: readonly Value[];
  /** Allows every whole number between these two. */
  readonly range?: { readonly min: number; readonly max: number };
  /** For the slash command. */
  description(t: Language): string;
  /** A choice as the slash command lists it, if it is a word. */
  choice?(value: Value, t: Language): string;
  /** A value as /settings says it. */
  label(value: Value, t: Language): string;
}

/** Keys are spelt as in the slash command, and are exported as they are. */
export type OptionSpec<Options> = {
  readonly [Name in keyof Options]: Option<Exclude<Options[Name], undefined>>;
};

export function optionsIn(spec: object): [name: string, option: Option][] {
  return Object.entries(spec);
}

/** Those that a server can set for all its games. */
export function settingsIn(spec: object): [name: string, option: Option][] {
  return optionsIn(spec).filter(([, option]) => option.default !== undefined);
}

export function defaultsOf<Options>(spec: OptionSpec<Options>): Options {
  return Object.fromEntries(settingsIn(spec).map(([name, option]) => [name, option.default])) as Options;
}

/** For games played in turns. */
export const TURN_SECONDS: Option<number> & { readonly default: number } = {
  default: 60,
  range: { min: 10, max: 600 },
  choices: [15, 20, 30, 45, 60, 90, 120, 180, 300, 600],
  description: (t) => t('turns.option'),
  label: (seconds, t) =>
    seconds < 120 ? t('turns.seconds', { seconds }) : t('turns.minutes', { minutes: seconds / 60 }),
};

/** Makes a game of turns a slow one, in which `turn_seconds` doesn't count. */
export const TURN_HOURS: Option<number> = {
  range: { min: 1, max: 72 },
  choices: [],
  description: (t) => t('slow.option'),
  label: (hours, t) => t('slow.hours', { hours }),
};
