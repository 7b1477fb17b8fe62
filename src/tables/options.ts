import type { ZodType } from 'zod';
import type { Language } from '../language/language.js';
import { isSlow } from './slow/times.js';

export type OptionValue = string | number | boolean;

/** One option of a game. Its `start` command, its part of /settings and its import all follow from this. */
export interface Option<Value = OptionValue> {
  /** An option has this or `off`. */
  readonly default?: Value;
  /** Asks for a game without the option, which is how games are unless a club or a player says otherwise. */
  readonly off?: Value;
  /** The only values that are allowed; with a `range`, those that /settings offers. */
  readonly choices: readonly Value[];

  /** Allows every whole number between these two. */
  readonly range?: { readonly min: number; readonly max: number };
  /** For the slash command. */
  description(t: Language): string;
  /** A choice as the slash command lists it, if not by its value. */
  choice?(value: Value, t: Language): string;
  /** A value as /settings says it. */
  label(value: Value, t: Language): string;
}

/** Keys are spelt as in the slash command, and are exported as they are. */
export type OptionSpec<Options> = {
  readonly [Name in keyof Options]: Option<Exclude<Options[Name], undefined>>;
};

/**
 * What a club plays a game with, such as a deck of its own. It is stored among the options, and left out while it is
 * the usual one. But only managers choose it, in /settings: no command, button or lobby has it.
 */
export interface Equipment {
  /** Its key among the options. */
  readonly option: string;
  readonly format: ZodType;
  readonly usual: unknown;
}

export function optionsIn(spec: object): [name: string, option: Option][] {
  return Object.entries(spec);
}

export function defaultsOf<Options>(spec: OptionSpec<Options>): Options {
  const defaults = optionsIn(spec).map(([name, option]) => [name, option.default] as const);
  return Object.fromEntries(defaults.filter(([, value]) => value !== undefined)) as Options;
}

/** Options as a game has them: those that are turned off are left out. */
export function withoutOff(spec: object, options: object): Record<string, unknown> {
  const off = new Map(optionsIn(spec).map(([name, option]) => [name, option.off]));
  return Object.fromEntries(
    Object.entries(options).filter(([name, value]) => value !== undefined && value !== off.get(name)),
  );
}

/** The options that count in a game, each with the value that it has there. */
export function optionsInUse(
  spec: object,
  options: object,
): (Option & { name: string; value: OptionValue })[] {
  const values = new Map<string, OptionValue>(Object.entries(options));
  return optionsIn(spec).flatMap(([name, option]) => {
    const value = values.get(name) ?? option.off;
    return value === undefined || (name === 'turn_seconds' && isSlow({ options }))
      ? []
      : { ...option, name, value };
  });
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
  off: 0,
  range: { min: 0, max: 72 },
  choices: [0, 1, 4, 8, 12, 24, 48, 72],
  description: (t) => t('slow.option'),
  label: (hours, t) => (hours ? t('slow.on', { hours }) : t('slow.off')),
};
