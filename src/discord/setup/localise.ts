import { Locale } from 'discord.js';
import { ENGLISH, type Language } from '../../language/language.js';
import type { Languages } from '../../language/languages.js';

const LONGEST_TEXT = 100;

/** A command, an option or a choice, as far as it has words. */
interface Worded {
  name: string;
  description?: string;
  name_localizations?: Partial<Record<Locale, string | null>> | null;
  description_localizations?: Partial<Record<Locale, string | null>> | null;
  options?: Worded[];
  choices?: Worded[];
}

/** A command's English definition, with its descriptions and choices in every language. Its names stay English. */
export function localised<Definition extends Worded>(
  defines: readonly ((t: Language) => Definition)[],
  languages: Languages,
): Definition[] {
  const definitions = defines.map((define) => define(ENGLISH));
  for (const code of languages.codes.filter((it) => it !== ENGLISH.code)) {
    const locales = Object.values(Locale).filter((locale) => languages.codeFor(locale) === code);
    const t = withinLimits(languages.read(code));
    definitions.forEach((definition, index) => addWords(definition, defines[index]?.(t), locales));
  }
  return definitions;
}

/** Discord refuses all the commands for one text that is too long. */
function withinLimits(t: Language): Language {
  const write = (...given: Parameters<Language>): string => {
    const text = t(...given);
    return text.length > LONGEST_TEXT ? ENGLISH(...given) : text;
  };
  return Object.assign(write, t);
}

function addWords(english: Worded, other: Worded | undefined, locales: readonly Locale[]): void {
  for (const locale of locales) {
    if (other?.description !== english.description)
      english.description_localizations = {
        ...english.description_localizations,
        [locale]: other?.description,
      };
    if (other?.name !== english.name)
      english.name_localizations = { ...english.name_localizations, [locale]: other?.name };
  }
  for (const part of ['options', 'choices'] as const)
    english[part]?.forEach((it, index) => addWords(it, other?.[part]?.[index], locales));
}
