import { readFileSync } from 'node:fs';
import { parse, TYPE, type MessageFormatElement } from '@formatjs/icu-messageformat-parser';
import { packageFile } from '../../src/lib/package-files.js';

export function catalogue(code: string): Record<string, string> {
  return JSON.parse(readFileSync(packageFile(`locales/${code}.json`), 'utf8'));
}

/** Every part of a message, those inside plurals and selects included. */
export function partsOf(message: string): MessageFormatElement[] {
  const all = (parts: MessageFormatElement[]): MessageFormatElement[] =>
    parts.flatMap((part) => [
      part,
      ...('options' in part ? Object.values(part.options).flatMap(({ value }) => all(value)) : []),
    ]);
  return all(parse(message, { ignoreTag: true, captureLocation: true }));
}

const FIRST_MARK = 0xe000;

/**
 * English with every letter swapped for a Greek one, so that a word from anywhere else stands out. Each message ends
 * with a private-use character of its own.
 */
export function pseudoCatalogue(): Record<string, string> {
  const swap = (text: string) =>
    text.replace(/[a-z]/gi, (letter) => String.fromCharCode(0x3b1 + (letter.charCodeAt(0) % 24)));
  const entries = Object.entries(catalogue('en')).map(([key, message], index) => {
    const letters = message.split('');
    for (const { type, location } of partsOf(message))
      if (type === TYPE.literal)
        for (let at = location!.start.offset; at < location!.end.offset; at++)
          letters[at] = swap(letters[at]!);
    return [key, letters.join('') + String.fromCharCode(FIRST_MARK + index)];
  });
  return Object.fromEntries(entries);
}

/** The keys of the messages that a text in the pseudo-language is made of. */
export function keysIn(text: string): Set<string> {
  const marks = new Set(text.match(/[\ue000-\uf8ff]/g));
  return new Set(
    Object.keys(catalogue('en')).filter((_, index) => marks.has(String.fromCharCode(FIRST_MARK + index))),
  );
}
