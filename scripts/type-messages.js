// Writes the type that tells the checker each message's arguments. It is derived, so git ignores it.
import { readFileSync, writeFileSync } from 'node:fs';
import { IntlMessageFormat } from 'intl-messageformat';

/** By the parser's number for a kind of argument: plain, number, select and plural. */
const TYPES = { 1: 'string | number', 2: 'number', 5: 'string', 6: 'number' };

function argumentsOf(parts) {
  return parts.flatMap(({ type, value, options = {} }) => [
    ...(type in TYPES ? [`{ ${value}: ${TYPES[type]} }`] : []),
    ...Object.values(options).flatMap((option) => argumentsOf(option.value)),
  ]);
}

const lines = Object.entries(JSON.parse(readFileSync('locales/en.json', 'utf8'))).map(([key, message]) => {
  const parts = new IntlMessageFormat(message, 'en', undefined, { ignoreTag: true }).getAst();
  return `  '${key}': ${[...new Set(argumentsOf(parts))].join(' & ') || 'object'};\n`;
});
writeFileSync('src/language/arguments.d.ts', `export interface Arguments {\n${lines.join('')}}\n`);
