import { readFileSync } from 'node:fs';
import { IntlMessageFormat, type Formatters } from 'intl-messageformat';
import { packageFile } from '../lib/package-files.js';
import type { Arguments } from './arguments.js';

/** The name of a message in locales/en.json. */
export type Key = keyof Arguments;

/** Where a key is one of several, the arguments must suit them all. */
type ArgumentsOf<K extends Key> = (K extends K ? (values: Arguments[K]) => void : never) extends (
  values: infer All,
) => void
  ? All
  : never;

/** Writes the catalogue's messages for one reader. Code calls it `t`. */
export interface Language {
  <K extends Key>(
    key: K,
    ...values: object extends ArgumentsOf<K> ? [values?: object] : [values: ArgumentsOf<K>]
  ): string;
  /** "1,234". */
  number(value: number): string;
  /** "Ana, Ben and Cy". */
  and(items: readonly string[]): string;
  /** "Ana, Ben or Cy". */
  or(items: readonly string[]): string;
}

export function createLanguage(locale: string, catalogue: Readonly<Record<Key, string>>): Language {
  const numbers = new Intl.NumberFormat(locale);
  const plurals = new Intl.PluralRules(locale);
  const and = new Intl.ListFormat(locale);
  const or = new Intl.ListFormat(locale, { type: 'disjunction' });
  // Left to itself, each message would make and keep Intl objects of its own.
  const formatters: Formatters = {
    getNumberFormat: () => numbers,
    getPluralRules: () => plurals,
    getDateTimeFormat: (...given) => new Intl.DateTimeFormat(...given),
  };
  const parsed = new Map<Key, IntlMessageFormat>();

  function write(key: Key, values?: unknown): string {
    let message = parsed.get(key);
    if (!message) {
      message = new IntlMessageFormat(catalogue[key], locale, undefined, { formatters, ignoreTag: true });
      parsed.set(key, message);
    }
    return String(message.format(values as Record<string, string | number>));
  }

  return Object.assign(write, {
    number: (value: number) => numbers.format(value),
    and: (items: readonly string[]) => and.format(items),
    or: (items: readonly string[]) => or.format(items),
  });
}

export const ENGLISH: Language = createLanguage(
  'en-GB',
  JSON.parse(readFileSync(packageFile('locales/en.json'), 'utf8')) as Record<Key, string>,
);
