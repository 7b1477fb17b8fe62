import { readFileSync } from 'node:fs';
import { TYPE } from '@formatjs/icu-messageformat-parser';
import { describe, expect, test } from 'vitest';
import { parseAst } from 'vitest/node';
import { Languages } from '../../src/language/languages.js';
import { packageFile } from '../../src/lib/package-files.js';
import { sourceFiles } from '../source-files.js';
import { catalogue, partsOf } from './catalogues.js';

const english = catalogue('en');

/** Every piece of text under a node of a syntax tree. A template's values stand as `*`. */
function textsIn(node: unknown): string[] {
  if (typeof node !== 'object' || node === null) return [];
  const { type, value, quasis } = node as {
    type?: string;
    value?: unknown;
    quasis: { value: { cooked: string } }[];
  };
  if (type === 'ImportDeclaration' || type === 'ThrowStatement') return [];
  if (type === 'Literal') return typeof value === 'string' ? [value] : [];
  const own = type === 'TemplateLiteral' ? [quasis.map((it) => it.value.cooked).join('*')] : [];
  return own.concat(Object.values(node).flatMap(textsIn));
}

const texts = sourceFiles()
  .filter((file) => !/^src\/(playground|local-discord)\/|\/weights\/|\.d\.ts$/.test(file))
  .flatMap((file) =>
    textsIn(parseAst(readFileSync(packageFile(file), 'utf8'), { lang: 'ts' })).map((text) => ({
      file,
      text,
    })),
  );

test('every English message is used', () => {
  const literal = new Set(texts.map(({ text }) => text));
  // A key may be put together from a literal start and a word that the code has elsewhere.
  const patterns = [...literal]
    .filter((text) => /^[\w-]+\.[\w.*-]*$/.test(text) && text.includes('*'))
    .map((text) => new RegExp(`^${text.replaceAll('.', '\\.').replaceAll('*', '([\\w-]+)')}$`));
  const isUsed = (key: string) =>
    literal.has(key) ||
    patterns.some((pattern) =>
      pattern
        .exec(key)
        ?.slice(1)
        .every((word) => literal.has(word)),
    );
  expect(Object.keys(english).filter((key) => !isUsed(key))).toEqual([]);
});

const inViews = texts.filter(({ file }) => /^commands\/|\/views\//.test(file));

test('no view writes a list in its own way', () => {
  expect(inViews.filter(({ text }) => /^\*?(,| &| and| or) \*?$/.test(text))).toEqual([]);
});

test('no view has words of its own', () => {
  expect(inViews.length).toBeGreaterThan(500);
  expect(
    inViews.filter(
      ({ text }) => /\b[a-z]{2,} [a-z]{2,}\b|^[A-Z][a-z]+\b/i.test(text) && /\s|^[A-Z][a-z]+$/.test(text),
    ),
  ).toEqual([]);
});

describe.each(new Languages().codes)('the catalogue %s', (code) => {
  const own = catalogue(code);
  const argumentsOf = (message: string) =>
    partsOf(message).filter(({ type }) => type !== TYPE.literal && type !== TYPE.pound);
  const names = (message: string) =>
    [...new Set(argumentsOf(message).map((part) => 'value' in part && part.value))].sort();

  test('puts 💎 after its number, where it can be tied to it', () => {
    const apart = /💎\s?\**(\{\w+, number\}|[#\d])|(\{\w+, number\}|#)\**[^\p{L}\p{N} *]💎/u;
    expect(Object.keys(own).filter((key) => apart.test(own[key]!))).toEqual([]);
  });

  test('has the keys of the English one', () => {
    expect(Object.keys(own).sort()).toEqual(Object.keys(english).sort());
  });

  test('gives each message the arguments of the English one', () => {
    const kinds = (message: string, type: TYPE) =>
      argumentsOf(message).flatMap((part) => (part.type === type && 'options' in part ? [part] : []));
    const wrong = Object.entries(own).filter(([key, message]) => {
      const source = english[key] ?? '';
      const numbers = argumentsOf(source).flatMap((part) =>
        part.type !== TYPE.select && 'value' in part ? part.value : [],
      );
      const cases = (text: string) => [
        ...new Set(
          kinds(text, TYPE.select).flatMap((it) =>
            Object.keys(it.options).map((name) => `${it.value} ${name}`),
          ),
        ),
      ];
      return (
        names(message).join() !== names(source).join() ||
        kinds(message, TYPE.plural).some(({ value }) => !numbers.includes(value)) ||
        cases(message).some((it) => !cases(source).some((known) => known.split(' ')[0] === it.split(' ')[0]))
      );
    });
    expect(wrong).toEqual([]);
  });

  test('keeps the commands, which stay English', () => {
    const commands = (message = '') => [...new Set(message.match(/`\/[^`]+`/g))].sort().join();
    expect(
      Object.entries(own).filter(([key, message]) => commands(message) !== commands(english[key])),
    ).toEqual([]);
  });
});
