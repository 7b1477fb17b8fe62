// Discord's markdown, read straight into elements. Nothing in it is HTML.
import { h, type ComponentChild, type JSX } from 'preact';
import { useViewer } from '../viewer.js';
import { Emoji } from './emoji.js';
import { Link } from './link.js';
import { Timestamp } from './timestamp.js';

type Rule = readonly [sticky: RegExp, make: (...groups: string[]) => ComponentChild];

const INLINE: readonly Rule[] = [
  [/\\([^\p{L}\p{N}\s])/uy, (character) => character],
  [/(``?)(?!`)(.+?)(?<!`)\1(?!`)/sy, (_, text) => <code>{text}</code>],
  [/<a?:(\w{2,32}):(\d+)>/y, (name, id) => <Emoji emoji={{ name, id }} />],
  [/<@!?(\d+)>/y, (id) => <UserMention id={id} />],
  [/<#(\d+)>/y, (id) => <ChannelMention id={id} />],
  [/<@&(\d+)>/y, (id) => <RoleMention id={id} />],
  [/<(\/[-\w ]+):\d+>/y, (command) => <span class="mention">{command}</span>],
  [/(@everyone|@here)/y, (text) => <span class="mention">{text}</span>],
  [/<t:(-?\d{1,12})(?::([tTdDfFR]))?>/y, (at, format = 'f') => <Timestamp at={+at * 1000} format={format} />],
  [
    /\[((?:\\.|[^\\[\]])+)\]\(<?(https?:\/\/[^\s<>)]+)>?\)/y,
    (text, url) => <Link url={url}>{inline(text)}</Link>,
  ],
  [/<(https?:\/\/[^\s>]+)>/y, (url) => <Link url={url}>{url}</Link>],
  [/(https?:\/\/[^\s<]*[^\s<.,:;"')\]])/y, (url) => <Link url={url}>{url}</Link>],
  [/\*\*((?:\\.|[^\\])+?)\*\*(?!\*)/sy, (text) => <strong>{inline(text)}</strong>],
  [/__((?:\\.|[^\\])+?)__(?!_)/sy, (text) => <u>{inline(text)}</u>],
  [/\*(?!\s)((?:\\.|\*\*|[^\\*])+?)(?<!\s)\*(?!\*)/sy, (text) => <em>{inline(text)}</em>],
  [/(?<![^\W_])_((?:\\.|[^\\_])+?)_\b/sy, (text) => <em>{inline(text)}</em>],
  [/~~((?:\\.|[^\\])+?)~~/sy, (text) => <s>{inline(text)}</s>],
  [/\|\|((?:\\.|[^\\])+?)\|\|/sy, (text) => h('span', { class: 'spoiler', tabIndex: 0 }, inline(text))],
];

const BLOCKS: readonly Rule[] = [
  [/```(?:\w*\n)?(.+?)\n?```\n?/sy, (text) => <pre>{text}</pre>],
  [/(#{1,3}) +(\S.*)\n*/y, (marks, text) => h(`h${marks.length}`, null, inline(text))],
  [/-# +(\S.*)\n?/y, (text) => <p class="subtext">{inline(text)}</p>],
  [/ *[-*] +(\S.*)\n?/y, (text) => item('•', text)],
  [/ *(\d{1,9}\.) +(\S.*)\n?/y, item],
];

/** Quotes don't nest. */
const QUOTES: readonly Rule[] = [
  [/>>> (.*)/sy, (text) => <blockquote>{blocks(text, BLOCKS)}</blockquote>],
  [/((?:> .*\n?)+)/y, (text) => <blockquote>{blocks(text.replace(/^> /gm, ''), BLOCKS)}</blockquote>],
];

export function Markdown({ text }: { text: string }): JSX.Element {
  return <div class="markdown">{blocks(text.trim(), [...QUOTES, ...BLOCKS])}</div>;
}

function blocks(source: string, rules: readonly Rule[]): ComponentChild[] {
  const nextLine = (index: number): number => source.indexOf('\n', index) + 1 || source.length;
  return scan(source, rules, nextLine).map((part) =>
    typeof part === 'string' ? <p class="lines">{inline(part)}</p> : part,
  );
}

function inline(source: string): ComponentChild[] {
  return scan(source, INLINE, (index) => index + 1);
}

/** Applies the first rule that fits at each place. What none fits stays text, up to `skip`. */
function scan(source: string, rules: readonly Rule[], skip: (index: number) => number): ComponentChild[] {
  const parts: ComponentChild[] = [];
  for (let index = 0; index < source.length;) {
    const [part, end] = firstMatch(source, index, rules) ?? [source.slice(index, skip(index)), skip(index)];
    const last = parts.at(-1);
    if (typeof part === 'string' && typeof last === 'string') parts[parts.length - 1] = last + part;
    else parts.push(part);
    index = end;
  }
  return parts;
}

function firstMatch(source: string, index: number, rules: readonly Rule[]): [ComponentChild, number] | null {
  for (const [pattern, make] of rules) {
    pattern.lastIndex = index;
    const match = pattern.exec(source);
    if (match) return [make(...match.slice(1)), index + match[0].length];
  }
  return null;
}

function item(marker: string, text: string): JSX.Element {
  return (
    <p class="item" data-marker={marker}>
      <span>{inline(text)}</span>
    </p>
  );
}

function UserMention({ id }: { id: string }): JSX.Element {
  return <bdi class="mention">@{useViewer().session.nameOf(id)}</bdi>;
}

function RoleMention({ id }: { id: string }): JSX.Element {
  const role = useViewer().session.directory.roles.find((each) => each.id === id);
  return <bdi class="mention">@{role?.name ?? 'deleted-role'}</bdi>;
}

function ChannelMention({ id }: { id: string }): JSX.Element {
  const { session, goTo } = useViewer();
  const channel = session.directory.channels.find((each) => each.id === id);
  return (
    <button class="mention" disabled={!channel} onClick={() => goTo(id)}>
      #<bdi>{channel?.name ?? 'unknown'}</bdi>
    </button>
  );
}
