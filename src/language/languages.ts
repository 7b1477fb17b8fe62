import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { packageFile } from '../lib/package-files.js';
import { createLanguage, ENGLISH, type Language } from './language.js';

/** The languages in a folder: each is one file, named after its code, and read when it is first needed. */
export class Languages {
  readonly codes: readonly string[];
  private readonly loaded = new Map([[ENGLISH.code, ENGLISH]]);

  constructor(
    /** Told of a file that can't be read, whose readers then get English. */
    private readonly onUnreadable: (file: string, error: unknown) => void = () => undefined,
    private readonly folder = packageFile('locales'),
  ) {
    const files = readdirSync(folder).flatMap(
      (file) => /^([a-z]{2}(?:-[A-Z]{2}|-\d{3})?)\.json$/.exec(file)?.[1] ?? [],
    );
    this.codes = [...new Set([ENGLISH.code, ...files.sort()])];
  }

  /** The language that serves one of Discord's locales: `es` serves `es-419`. */
  codeFor(locale: string | null | undefined): string | undefined {
    if (!locale) return undefined;
    return this.codes.includes(locale) ? locale : this.codes.find((code) => locale.startsWith(`${code}-`));
  }

  /** For the first of these locales that has a language; else English. */
  get(...locales: (string | null | undefined)[]): Language {
    const code = locales.map((it) => this.codeFor(it)).find(Boolean) ?? ENGLISH.code;
    const language = this.loaded.get(code) ?? this.read(code);
    this.loaded.set(code, language);
    return language;
  }

  /** Reads a language without keeping it. */
  read(code: string): Language {
    const file = join(this.folder, `${code}.json`);
    try {
      return createLanguage(code, JSON.parse(legacyHookDecode(readFileSync(file))) as object, ENGLISH);
    } catch (error) {
      this.onUnreadable(file, error);
      return ENGLISH;
    }
  }
}

/** "Deutsch": as its own speakers would look for it. */
export function languageName(code: string): string {
  const name = new Intl.DisplayNames(code, { type: 'language' }).of(code) ?? code;
  return name.charAt(0).toLocaleUpperCase(code) + name.slice(1);
}

/** In place of a language's code. */
export const FOLLOW_DISCORD = 'auto';
