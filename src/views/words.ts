import type { SideName } from '../art/side-name.js';
import type { Language } from '../language/language.js';
import { FOLLOW_DISCORD, languageName } from '../language/languages.js';
import { isConversation } from '../lib/club-ids.js';
import { at } from '../lib/lists.js';
import { memoised } from '../lib/memo.js';
import { ANONYMOUS_NAME, isAnonymous } from '../tables/anonymous.js';
import { nameIn } from '../tables/names.js';
import { isPerson, listedIn, type Person, type PublicRecord, type Seat } from '../tables/record.js';

/** A person, or a computer's seat. */
type Named = Seat | { readonly name: string; readonly userId?: string };

const NAME_WIDTH = 20;
/** A width that cuts no name: Discord allows 32 letters, and a wide one counts two. */
export const WHOLE_NAME = 64;
/** What " (2)" takes. */
const NUMBER_WIDTH = 4;
const SHORTEST_END = 3;
/** A picture takes the widest of these that it has room for. */
const PICTURE_WIDTHS = [WHOLE_NAME, 20, 16, 13, 11, 9, 7];
const MEDALS = ['🥇', '🥈', '🥉'];
const graphemes = new Intl.Segmenter();
/** A table's names are asked for at every flip, and its seats seldom change. */
const seatNames = new WeakMap<readonly Seat[], { t: Language; width: number; names: string[] }[]>();

// Controls, line breaks, direction marks and invisible spaces. Joiners stay: emoji and Persian need them.
const INVISIBLE = /[\p{Cc}\p{Zl}\p{Zp}\p{Cs}\u061c\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]/gu;
const HAS_INK = /[^\p{Default_Ignorable_Code_Point}\p{M}\s\u2800]/u;
/** Discord makes a link of anything with a scheme, and of an invite without one. Its first word is kept. */
const ADDRESS = /\w{1,20}:\/\/([\w-]*)\S*|([\w-]{1,63})(?:\.[a-z]{2,20}){1,3}\/\S*/gi;
const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;
const WIDE = /[\p{Extended_Pictographic}\p{Regional_Indicator}\u2e80-\ud7ff\uff00-\uff60]/u;

/**
 * A name for places that take no markdown: menu options, alt text and pictures. It is cut to about `width`
 * letters (an emoji counts two) and never exceeds twice that many UTF-16 units.
 */
export function plainName(t: Language, name: string, width = NAME_WIDTH): string {
  const clean = cleanName(t, name);
  if (clean.length <= width && /^[ -~]*$/.test(clean)) return clean;
  let kept = '';
  let used = 0;
  for (const { segment } of graphemes.segment(clean)) {
    used += WIDE.test(segment) ? 2 : 1;
    if (kept + segment === clean && used <= width && clean.length <= width * 2) return clean;
    if (used >= width || kept.length + segment.length >= width * 2) break;
    kept += segment;
  }
  return `${kept.trimEnd()}…`;
}

function cleanName(t: Language, name: string): string {
  // An erased player's name is stored in English.
  if (name === ANONYMOUS_NAME) return t('name.anonymous');
  const visible = name.replace(INVISIBLE, '').trim();
  return HAS_INK.test(visible) ? visible.replace(ADDRESS, '$1$2…') : t('name.blank');
}

/** A name for message text: it formats nothing, mentions nobody, links nowhere and can't reverse its line. */
export function safeName(t: Language, name: string, width = NAME_WIDTH): string {
  return escaped(plainName(t, name, width));
}

const escaped = memoised((name: string): string => {
  const safe = name.replace(/[\\*_~`|<>#[\]():]|^[-+]|(?<=^\d+)\./g, '\\$&').replace(/@/g, '@\u200b');
  return RIGHT_TO_LEFT.test(safe) ? `\u2066${safe}\u2069` : safe;
});

/** A name that no other seat at the table has; without markdown escapes. */
export function plainSeatName(
  t: Language,
  seats: readonly Seat[],
  index: number,
  width = NAME_WIDTH,
): string {
  const known = seatNames.get(seats) ?? [];
  let names = known.find((it) => it.t === t && it.width === width)?.names;
  if (!names) {
    names = distinctNames(t, seats, width);
    seatNames.set(seats, [...known, { t, width, names }]);
  }
  return at(names, index);
}

/** The same for message text. */
export function seatName(t: Language, seats: readonly Seat[], index: number, width?: number): string {
  return escaped(plainSeatName(t, seats, index, width));
}

/**
 * For a member who is known by their id. A mention that doesn't ping can show as @unknown-user, so only a `ping`
 * has one.
 */
export function memberName(t: Language, userId: string, name: string | null, width?: number): string {
  if (isAnonymous(userId)) return t('name.erased');
  return name === null ? t('name.unknown', { id: userId }) : safeName(t, name, width);
}

/** The same for members who are shown together. */
export function namesAmong(
  t: Language,
  userIds: readonly string[],
  nameOf: (userId: string) => string | null,
  width?: number,
): (userId: string) => string {
  const known = [...new Set(userIds)].flatMap((userId) => {
    const name = isAnonymous(userId) ? null : nameOf(userId);
    return name === null ? [] : { userId, name };
  });
  const names = listedNames(t, known, width);
  return (userId) =>
    names[known.findIndex((it) => it.userId === userId)] ?? memberName(t, userId, nameOf(userId), width);
}

/** For anybody whom a table names, with a seat or without. */
export function nameAt(t: Language, table: PublicRecord, userId: string): string {
  const everybody = [...table.seats.filter(isPerson).map((it) => it.userId), ...listedIn(table)];
  return namesAmong(t, everybody, (id) => nameIn(table, id))(userId);
}

/** "Ana & Cy". */
export function teamName(t: Language, [first = '', ...partners]: readonly string[]): string {
  return partners.reduce((name, partner) => t('name.team', { name, partner }), first);
}

/**
 * The names of people who are shown together, without markdown escapes. Those that would look alike show their ends, and failing that a number. The
 * oldest account has the lowest, so that a table, a board and a duel agree.
 */
export function distinctNames(
  t: Language,
  seats: readonly Named[],
  width = NAME_WIDTH,
  lookOf = lookInText,
): string[] {
  const computers = seats.filter((seat) => !('name' in seat));
  let computer = 0;
  const cut = seats.map((seat) => {
    if ('name' in seat) return plainName(t, seat.name, width);
    return computers.length > 1 ? t('name.numbered-computer', { number: ++computer }) : t('name.computer');
  });
  const alikeIn = (names: readonly string[]): (Person & { index: number })[] => {
    const looks = [...names, t('name.you')].map(lookOf);
    return seats.flatMap((seat, index) => {
      const look = at(looks, index);
      const isAlike = looks.indexOf(look) !== looks.lastIndexOf(look);
      return 'name' in seat && isAlike ? { index, name: seat.name, userId: seat.userId ?? '' } : [];
    });
  };

  const names = [...cut];
  for (const { index, name } of alikeIn(cut)) names[index] = withEnd(t, name, width);
  const namesakes = alikeIn(names).sort((a, b) => a.userId.localeCompare(b.userId, 'en', { numeric: true }));
  // A name may itself look numbered.
  const taken = new Set(namesakes.length > 0 ? names.map(lookOf) : []);
  for (const { index, name } of namesakes) {
    const start = plainName(t, name, width - NUMBER_WIDTH);
    const numbered = (number: number): string => t('name.numbered', { name: start, number });
    let number = 1;
    while (taken.has(lookOf(numbered(number)))) number++;
    taken.add(lookOf((names[index] = numbered(number))));
  }
  return names;
}

/** The same for message text. */
export function listedNames(t: Language, people: readonly Named[], width?: number): string[] {
  return distinctNames(t, people, width).map((name) => escaped(name));
}

function withEnd(t: Language, name: string, width: number): string {
  const cut = plainName(t, name, width);
  if (cut === cleanName(t, name)) return cut;
  const letters = Array.from(graphemes.segment(cleanName(t, name)), ({ segment }) => segment);
  const end = letters.slice(-Math.max(SHORTEST_END, Math.floor(width / 3))).join('');
  return end.length > width / 2 ? cut : plainName(t, name, width - end.length) + end.trimStart();
}

function lookInText(name: string): string {
  return name
    .normalize('NFKC')
    .replace(/[\p{Default_Ignorable_Code_Point}\s\u2800]/gu, '')
    .toLowerCase();
}

/** A host may have no font for emoji and signs. */
function lookInPicture(name: string): string {
  return lookInText(name).replace(/[^\p{L}\p{N}]/gu, '') || name;
}

/** For a picture, from the plain names of a side's members and of `everybody` in it. */
export function pictureName(
  t: Language,
  members: readonly string[],
  side: number,
  everybody: readonly string[],
): SideName {
  const people = everybody.map((name) => ({ name }));
  const forms = PICTURE_WIDTHS.map((width) => {
    const names = distinctNames(t, people, width, lookInPicture);
    return members.map((name) => at(names, everybody.indexOf(name)));
  });
  const unreadable = t('picture.side', { members: members.length, number: side + 1 });
  return { forms, unreadable, partner: t('picture.partner') };
}

/** A choice in a menu of languages. */
export function languageLabel(t: Language, code: string): string {
  return code === FOLLOW_DISCORD ? t('language.follow-discord') : languageName(code);
}

export function gems(t: Language, count: number): string {
  return `${t.number(count)}💎`;
}

/** "+4", "0" or "−7". */
export function signed(t: Language, score: number): string {
  return `${score > 0 ? '+' : score < 0 ? '−' : ''}${t.number(Math.abs(score))}`;
}

/** What heads a row of a board. */
export function rankMark(t: Language, rank: number): string {
  return MEDALS[rank - 1] ?? `\`#${t.number(rank)}\``;
}

/** "1,105", or "1,105?" while it is provisional. */
export function rating(t: Language, points: number, provisional = false): string {
  return t.number(points) + (provisional ? '?' : '');
}

/** "412 ms", kept on one line. */
export function millis(t: Language, ms: number): string {
  return t('unit.ms', { ms: Math.round(ms) }).replace(' ', '\u00a0');
}

/** A date, or with `F` a weekday, date and time, that each reader's Discord shows in their own time zone. */
export function localTime(time: number, style: 'D' | 'f' | 'F' | 'R'): string {
  return `<t:${Math.floor(time / 1000)}:${style}>`;
}

/** A time that each reader's Discord counts down to by itself: "in 52 seconds". */
export function relativeTime(time: number): string {
  return localTime(time, 'R');
}

/** A link to a channel, or to a message in it. */
export function linkTo(
  { guildId, channelId }: Pick<PublicRecord, 'guildId' | 'channelId'>,
  messageId?: string | null,
): string {
  const place = isConversation(guildId) ? '@me' : guildId;
  return `https://discord.com/channels/${place}/${channelId}${messageId ? `/${messageId}` : ''}`;
}
