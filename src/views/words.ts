import { at } from '../lists.js';
import { isPerson, type Seat } from '../tables/record.js';

const graphemes = new Intl.Segmenter();
const numbers = new Intl.NumberFormat('en-US');

// Controls, line breaks, direction marks and invisible spaces. Joiners stay: emoji and Persian need them.
const INVISIBLE = /[\p{Cc}\p{Zl}\p{Zp}\p{Cs}\u061c\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]/gu;
const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;
const WIDE = /[\p{Extended_Pictographic}\p{Regional_Indicator}\u2e80-\ud7ff\uff00-\uff60]/u;

/**
 * A name for places that take no markdown: menu options, alt text and pictures. It is cut to about `width`
 * letters (an emoji counts two) and never exceeds twice that many UTF-16 units.
 */
export function plainName(name: string, width = 20): string {
  const clean = name.replace(INVISIBLE, '').trim() || 'Player';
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
export function safeName(name: string, width = 20): string {
  const escaped = plainName(name, width)
    .replace(/[\\*_~`|<>#[\]():]|^[-+]|(?<=^\d+)\./g, '\\$&')
    .replace(/@/g, '@\u200b');
  return RIGHT_TO_LEFT.test(escaped) ? `\u2066${escaped}\u2069` : escaped;
}

/** "Ana" or "Computer", numbered where there are several; without markdown escapes. */
export function plainSeatName(seats: readonly Seat[], index: number, width?: number): string {
  const seat = at(seats, index);
  if (isPerson(seat)) return plainName(seat.name, width);
  const computers = seats.flatMap((other, place) => (isPerson(other) ? [] : [place]));
  return computers.length > 1 ? `Computer ${computers.indexOf(index) + 1}` : 'Computer';
}

/** The same for message text. */
export function seatName(seats: readonly Seat[], index: number, width?: number): string {
  const seat = at(seats, index);
  return isPerson(seat) ? safeName(seat.name, width) : plainSeatName(seats, index);
}

/** "1,234". */
export function figure(count: number): string {
  return numbers.format(count);
}

export function gems(count: number): string {
  return `${figure(count)}💎`;
}

/** "1 card", "2 cards". */
export function counted(count: number, one: string, many = `${one}s`): string {
  return `${count} ${count === 1 ? one : many}`;
}

/** "Ana, Ben and Cy". */
export function listed(items: readonly string[]): string {
  return items.length < 2 ? items.join('') : `${items.slice(0, -1).join(', ')} and ${items.at(-1)}`;
}

/** A time that each reader's Discord counts down to by itself: "in 52 seconds". */
export function relativeTime(time: number): string {
  return `<t:${Math.floor(time / 1000)}:R>`;
}
