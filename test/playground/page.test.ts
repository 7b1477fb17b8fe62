import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { parseMarkdown, type Block, type Inline } from '../../src/playground/page/message/parse-markdown.js';
import { suggest } from '../../src/playground/page/suggestions.js';
import type { Directory } from '../../src/playground/protocol.js';
import { plainName, safeName } from '../../src/views/words.js';
import { t } from '../support/english.js';

/** A tree as `kind(children)`. */
function outline(node: Block | Inline): string {
  if (typeof node === 'string') return node;
  const children: (Block | Inline)[] = 'inner' in node ? node.inner : 'blocks' in node ? node.blocks : [];
  const { kind, ...fields } = node;
  const inside = children.length > 0 ? children.map(outline).join('') : Object.values(fields).join();
  return kind === 'lines' ? inside : `${'style' in node ? node.style : kind}(${inside})`;
}

describe('markdown', () => {
  test.each([
    ['**a** *b* _c_ __d__ ~~e~~ ||f||', 'strong(a) em(b) em(c) u(d) s(e) spoiler(f)'],
    ['***a***', 'strong(em(a))'],
    ['**a\\***', 'strong(a*)'],
    ['2 * 3 * 4, snake_case_name', '2 * 3 * 4, snake_case_name'],
    ['\\*a\\* \\<@1\\> \\\\ C:\\dir', '*a* <@1> \\ C:\\dir'],
    ['`**a**` ``b`c``', 'code(**a**) code(b`c)'],
    ['```js\n# a\n```', 'pre(# a)'],
    ['# a\n## b\n### c\n#### d\n#e', 'h1(a)h2(b)h3(c)#### d\n#e'],
    ['a # b\n-# **c**\nd', 'a # b\nsubtext(strong(c))d'],
    ['- a\n1. b\n1\\. c', 'item(a)item(b)1. c'],
    ['> a\n> > b\nc', 'quote(a\n> b\n)c'],
    ['>>> a\n# b', 'quote(a\nh1(b))'],
    ['<:ZAP_v1:12> <@34> <#56> @here', 'emoji(ZAP_v1,12) user(34) channel(56) mention(@here)'],
    ['<t:60:R> <t:60>', 'time(60000,R) time(60000,f)'],
    ['[a](https://b.example) https://c.example.', 'link(a) link(https://c.example).'],
    ['[a](javascript:b) <b>c</b>', '[a](javascript:b) <b>c</b>'],
  ])('%j', (source, expected) => {
    expect(parseMarkdown(source).map(outline).join('')).toBe(expected);
  });

  test('any name that the bot has escaped reads as it was typed', () => {
    const pieces = [...'*_~`|\\<>#-.[]():@1a ', '**', '-# ', '> ', '<@1>', '<t:1>', 'https://a.b', '@here'];
    const names = fc.string({ unit: fc.constantFrom(...pieces), minLength: 1, maxLength: 8 });
    const staysText = fc.property(names, (name) => {
      const escaped = safeName(t, name);
      const shown = parseMarkdown(`${escaped} and **${escaped}**`).map(outline).join('');
      expect(shown.replaceAll('\u200b', '')).toBe(`${plainName(t, name)} and strong(${plainName(t, name)})`);
    });
    fc.assert(staysText, { seed: 1, numRuns: 1000 });
  });
});

describe('the command picker', () => {
  const option = (name: string, type: 3 | 4 | 5 | 6, more = {}) => ({
    name,
    type,
    description: name,
    ...more,
  });
  const choices = ['slow', 'fast'].map((value) => ({ name: value, value }));
  const directory: Directory = {
    bot: { id: '1', name: 'Bot' },
    channels: [],
    personas: ['Ana', 'a b:c'].map((name, index) => ({ id: `2${index}`, name, managesServer: false })),
    commands: [
      { name: 'restart', description: '', options: [option('member', 6)] },
      {
        name: 'race start',
        description: '',
        options: [option('pace', 3, { choices }), option('laps', 4), option('loud', 5)],
      },
    ],
  };

  test.each([
    ['hello', [], true],
    ['/', ['/restart ', '/race start '], false],
    ['/start', ['/race start ', '/restart '], false],
    ['/ra', ['/race start '], false],
    ['/race start', ['/race start '], true],
    ['/race start l', ['/race start laps:', '/race start loud:'], false],
    ['/race start pace:', ['/race start pace:slow ', '/race start pace:fast '], false],
    ['/race start pace:fast', ['/race start pace:fast '], true],
    ['/race start laps:3', [], true],
    ['/race start laps:3 pace:slow ', ['/race start laps:3 pace:slow loud:'], true],
    ['/race start loud:t', ['/race start loud:True '], false],
    ['/restart member:a', ['/restart member:Ana ', '/restart member:21 '], false],
  ])('after %j it offers %j; Enter sends: %s', (line, offered, sends) => {
    const { options, complete } = suggest(line, directory);
    expect([options.map(({ value }) => value), complete]).toEqual([offered, sends]);
  });
});
