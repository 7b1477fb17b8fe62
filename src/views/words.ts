import type { SideName } from '../art/side-name.js';
import type { Language } from '../language/language.js';
import { at } from '../lib/lists.js';
import { isPerson, type Seat } from '../tables/record.js';

const graphemes = new Intl.Segmenter();

// Controls, line breaks, direction marks and invisible spaces. Joiners stay: emoji and Persian need them.
const INVISIBLE = /[\p{Cc}\p{Zl}\p{Zp}\p{Cs}\u061c\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]/gu;
const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;
const WIDE = /[\p{Extended_Pictographic}\p{Regional_Indicator}\u2e80-\ud7ff\uff00-\uff60]/u;

/**
 * A name for places that take no markdown: menu options, alt text and pictures. It is cut to about `width`
 * letters (an emoji counts two) and never exceeds twice that many UTF-16 units.
 */
export function plainName(t: Language, name: string, width = 20): string {
  const clean = name.replace(INVISIBLE, '').trim() || t('name.blank');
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

/** A name for message text: it formats nothing, mentions nobody, links nowhere and can't reverse its line. */
export function safeName(t: Language, name: string, width = 20): string {
  const escaped = plainName(t, name, width)
    .replace(/[\\*_~`|<>#[\]():]|^[-+]|(?<=^\d+)\./g, '\\$&')
    .replace(/@/g, '@\u200b');
  return RIGHT_TO_LEFT.test(escaped) ? `\u2066${escaped}\u2069` : escaped;
}

/** "Ana" or "Computer", numbered where there are several; without markdown escapes. */
export function plainSeatName(t: Language, seats: readonly Seat[], index: number, width?: number): string {
  const seat = at(seats, index);
  if (isPerson(seat)) return plainName(t, seat.name, width);
  const computers = seats.flatMap((other, place) => (isPerson(other) ? [] : [place]));
  return computers.length > 1
    ? t('name.numbered-computer', { number: computers.indexOf(index) + 1 })
    : t('name.computer');
}

/** The same for message text. */
export function seatName(t: Language, seats: readonly Seat[], index: number, width?: number): string {
  const seat = at(seats, index);
  return isPerson(seat) ? safeName(t, seat.name, width) : plainSeatName(t, seats, index);
}

/** For a picture, from the plain names of a side's members. */
export function pictureName(t: Language, members: readonly string[], side: number): SideName {
  const unreadable = t('picture.side', { members: members.length, number: side + 1 });
  return { members, unreadable, partner: t('picture.partner') };
}

export function gems(t: Language, count: number): string {
  return `${t.number(count)}💎`;
}

/** "1,105", or "1,105?" while it is provisional. */
export function rating(t: Language, points: number, provisional = false): string {
  return t.number(points) + (provisional ? '?' : '');
}

/** "412 ms", kept on one line. */
export function millis(t: Language, ms: number): string {
  return t('unit.ms', { ms: Math.round(ms) }).replace(' ', '\u00a0');
}

/** "`/one start` or `/other start`". */
export function startCommands(t: Language, games: readonly { readonly kind: string }[]): string {
  return t.or(games.map(({ kind }) => `\`/${kind} start\``));
}

/** A date, or with `F` a weekday, date and time, that each reader's Discord shows in their own time zone. */
export function localTime(time: number, style: 'D' | 'F' | 'R'): string {
  return `<t:${Math.floor(time / 1000)}:${style}>`;
}

/** A time that each reader's Discord counts down to by itself: "in 52 seconds". */
export function relativeTime(time: number): string {
  return localTime(time, 'R');
}
