// Discord's markdown, as a tree. Nothing in it is HTML.

export type Style = 'strong' | 'em' | 'u' | 's' | 'spoiler';

export type Inline =
  | string
  | { kind: 'styled'; style: Style; inner: Inline[] }
  | { kind: 'code'; text: string }
  | { kind: 'link'; url: string; inner: Inline[] }
  | { kind: 'emoji'; name: string; id: string }
  | { kind: 'user' | 'role' | 'channel'; id: string }
  /** `@everyone` or a command: highlighted, with nothing to look up. */
  | { kind: 'mention'; text: string }
  | { kind: 'time'; at: number; format: string };

export type Block =
  | { kind: 'lines' | 'h1' | 'h2' | 'h3' | 'subtext'; inner: Inline[] }
  | { kind: 'item'; marker: string; inner: Inline[] }
  | { kind: 'quote'; blocks: Block[] }
  | { kind: 'pre'; text: string };

type Rule<T> = readonly [sticky: RegExp, make: (...groups: string[]) => T];

const styled = (style: Style, pattern: RegExp): Rule<Inline> => [
  pattern,
  (text) => ({ kind: 'styled', style, inner: parseInline(text) }),
];

const INLINE: readonly Rule<Inline>[] = [
  [/\\([^\p{L}\p{N}\s])/uy, (character) => character],
  [/(``?)(?!`)(.+?)(?<!`)\1(?!`)/sy, (_, text) => ({ kind: 'code', text })],
  [/<a?:(\w{2,32}):(\d+)>/y, (name, id) => ({ kind: 'emoji', name, id })],
  [/<@!?(\d+)>/y, (id) => ({ kind: 'user', id })],
  [/<#(\d+)>/y, (id) => ({ kind: 'channel', id })],
  [/<@&(\d+)>/y, (id) => ({ kind: 'role', id })],
  [/<(\/[-\w ]+):\d+>/y, (text) => ({ kind: 'mention', text })],
  [/(@everyone|@here)/y, (text) => ({ kind: 'mention', text })],
  [/<t:(-?\d{1,12})(?::([tTdDfFR]))?>/y, (at, format = 'f') => ({ kind: 'time', at: +at * 1000, format })],
  [
    /\[((?:\\.|[^\\[\]])+)\]\(<?(https?:\/\/[^\s<>)]+)>?\)/y,
    (text, url) => ({ kind: 'link', url, inner: parseInline(text) }),
  ],
  [/<(https?:\/\/[^\s>]+)>/y, (url) => ({ kind: 'link', url, inner: [url] })],
  [/(https?:\/\/[^\s<]*[^\s<.,:;"')\]])/y, (url) => ({ kind: 'link', url, inner: [url] })],
  styled('strong', /\*\*((?:\\.|[^\\])+?)\*\*(?!\*)/sy),
  styled('u', /__((?:\\.|[^\\])+?)__(?!_)/sy),
  styled('em', /\*(?!\s)((?:\\.|\*\*|[^\\*])+?)(?<!\s)\*(?!\*)/sy),
  styled('em', /(?<![^\W_])_((?:\\.|[^\\_])+?)_\b/sy),
  styled('s', /~~((?:\\.|[^\\])+?)~~/sy),
  styled('spoiler', /\|\|((?:\\.|[^\\])+?)\|\|/sy),
];

const HEADINGS = ['h1', 'h2', 'h3'] as const;

const BLOCKS: readonly Rule<Block>[] = [
  [/```(?:\w*\n)?(.+?)\n?```\n?/sy, (text) => ({ kind: 'pre', text })],
  [/>>> (.*)/sy, (text) => ({ kind: 'quote', blocks: parseMarkdown(text, true) })],
  [/((?:> .*\n?)+)/y, (text) => ({ kind: 'quote', blocks: parseMarkdown(text.replace(/^> /gm, ''), true) })],
  [
    /(#{1,3}) +(\S.*)\n*/y,
    (marks, text) => ({ kind: HEADINGS[marks.length - 1] ?? 'h3', inner: parseInline(text) }),
  ],
  [/-# +(\S.*)\n?/y, (text) => ({ kind: 'subtext', inner: parseInline(text) })],
  [
    / *([-*]|\d{1,9}\.) +(\S.*)\n?/y,
    (mark, text) => ({ kind: 'item', marker: mark.length > 1 ? mark : '•', inner: parseInline(text) }),
  ],
];

/** Quotes don't nest. */
export function parseMarkdown(source: string, quoted = false): Block[] {
  const rules = quoted ? BLOCKS.filter(([pattern]) => !pattern.source.includes('> ')) : BLOCKS;
  const nextLine = (index: number): number => source.indexOf('\n', index) + 1 || source.length;
  return scan(source, rules, nextLine).map((part) =>
    typeof part === 'string' ? { kind: 'lines', inner: parseInline(part) } : part,
  );
}

function parseInline(source: string): Inline[] {
  return scan(source, INLINE, (index) => index + 1);
}

/** Applies the first rule that fits at each place. What none fits stays text, up to `skip`. */
function scan<T>(source: string, rules: readonly Rule<T>[], skip: (index: number) => number): (T | string)[] {
  const parts: (T | string)[] = [];
  for (let index = 0; index < source.length;) {
    const [part, end] = firstMatch(source, index, rules) ?? [source.slice(index, skip(index)), skip(index)];
    const last = parts.at(-1);
    if (typeof part === 'string' && typeof last === 'string') parts[parts.length - 1] = last + part;
    else parts.push(part);
    index = end;
  }
  return parts;
}

function firstMatch<T>(source: string, index: number, rules: readonly Rule<T>[]): [T, number] | undefined {
  for (const [pattern, make] of rules) {
    pattern.lastIndex = index;
    const match = pattern.exec(source);
    if (match) return [make(...match.slice(1)), index + match[0].length];
  }
  return undefined;
}
