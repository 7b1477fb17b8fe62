import fc from 'fast-check';
import { toChildArray, type ComponentChildren, type VNode } from 'preact';
import { describe, expect, test } from 'vitest';
import { Markdown } from '../../src/playground/page/message/markdown.js';
import { suggest } from '../../src/playground/page/suggestions.js';
import type { Directory } from '../../src/playground/protocol.js';
import { plainName, safeName } from '../../src/views/words.js';
import { t } from '../support/english.js';

/** Elements as `name(children)`, or with their props if they have no children. */
function outline(nodes: ComponentChildren): string {
  const parts = toChildArray(nodes).map((node) => {
    if (typeof node !== 'object') return node;
    const { type, props } = node as VNode<{ class?: string; emoji?: object }>;
    const name = props.class ?? (typeof type === 'string' ? type : type.name);
    const inside = props.children ? outline(props.children) : Object.values(props.emoji ?? props).join();
    return name === 'lines' || name === 'span' ? inside : `${name}(${inside})`;
  });
  return parts.join('');
}

const read = (text: string): string => outline(Markdown({ text }).props.children);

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
    ['> a\n> > b\nc', 'blockquote(a\n> b\n)c'],
    ['>>> a\n# b', 'blockquote(a\nh1(b))'],
    ['<:ZAP_v1:12> <@34> <#56> @here', 'Emoji(ZAP_v1,12) UserMention(34) ChannelMention(56) mention(@here)'],
    ['<t:60:R> <t:60>', 'Timestamp(60000,R) Timestamp(60000,f)'],
    ['[a](https://b.example) https://c.example.', 'Link(a) Link(https://c.example).'],
    ['[a](javascript:b) <b>c</b>', '[a](javascript:b) <b>c</b>'],
  ])('%j', (source, expected) => {
    expect(read(source)).toBe(expected);
  });

  test('any name that the bot has escaped reads as it was typed', () => {
    const pieces = [...'*_~`|\\<>#-.[]():@1a ', '**', '-# ', '> ', '<@1>', '<t:1>', 'https://a.b', '@here'];
    const names = fc.string({ unit: fc.constantFrom(...pieces), minLength: 1, maxLength: 8 });
    const staysText = fc.property(names, (name) => {
      const escaped = safeName(t, name);
      const shown = read(`${escaped} and **${escaped}**`);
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
    channels: [],
    users: ['Ana', 'a b:c'].map((name, index) => ({ id: `2${index}`, name })),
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
