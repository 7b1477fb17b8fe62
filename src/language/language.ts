import { readFileSync } from 'node:fs';
import { IntlMessageFormat, type Formatters } from 'intl-messageformat';
import { memoised } from '../lib/memo.js';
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
  /** The name of its file in locales/. */
  readonly code: string;
  /** "1,234". */
  number(value: number): string;
  /** "Ana, Ben, Cy", where the language can do without its "and". */
  list(items: readonly string[]): string;
  /** "Ana, Ben and Cy". */
  and(items: readonly string[]): string;
  /** "Ana, Ben or Cy". */
  or(items: readonly string[]): string;
}

/** A message that the catalogue lacks, or that can't be written, comes from `fallback`. */
export function createLanguage(
  code: string,
  catalogue: Partial<Record<Key, string>>,
  fallback?: Language,
): Language {
  // British lists have no comma before "and".
  const locale = code === 'en' ? 'en-GB' : code;
  const numbers = new Intl.NumberFormat(locale);
  const plurals = new Intl.PluralRules(locale);
  const list = new Intl.ListFormat(locale, { style: 'narrow' });
  const and = new Intl.ListFormat(locale);
  const or = new Intl.ListFormat(locale, { type: 'disjunction' });
  // Left to itself, each message would make and keep Intl objects of its own.
  const formatters: Formatters = {
    getNumberFormat: () => numbers,
    getPluralRules: () => plurals,
    getDateTimeFormat: (...given) => new Intl.DateTimeFormat(...given),
  };
  const messageOf = memoised(
    (key: Key) =>
      new IntlMessageFormat(catalogue[key] ?? '', locale, undefined, { formatters, ignoreTag: true }),
  );
  const withoutValues = memoised((key: Key) => String(messageOf(key).format()));

  function write(key: Key, values?: object): string {
    try {
      const text = values
        ? String(messageOf(key).format(values as Record<string, string | number>))
        : withoutValues(key);
      if (text.trim() || !fallback) return text;
    } catch (error) {
      if (!fallback) throw error;
    }
    return (fallback as typeof write)(key, values);
  }

  return Object.assign(write as Language, {
    code,
    number: numbers.format,
    list: (items: readonly string[]) => list.format(items),
    and: (items: readonly string[]) => and.format(items),
    or: (items: readonly string[]) => or.format(items),
  });
}

export const ENGLISH: Language = createLanguage(
  'en',
  JSON.parse(readFileSync(packageFile('locales/en.json'), 'utf8')) as Record<Key, string>,
);
