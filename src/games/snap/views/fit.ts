// A line that wraps only sometimes would move the table's buttons, so each is cut to a phone's width, in any language.
import { sum } from '../../../lib/lists.js';
import { memoised } from '../../../lib/memo.js';

/** How many ordinary lower-case letters fit on a screen 375 px wide, by the kind of line. */
export const ROOM = { line: 34, small: 45, large: 24, owner: 12, label: 17 } as const;

/** What is never cut in two: a timestamp, a mark of bold, an escaped sign, or a sign with its accents. */
const PIECES = /<t:\d+:R>|\*\*|\\.|.[\p{M}\p{Emoji_Modifier}]*/gsu;
/** About "in 10 minutes". */
const TIMESTAMP_WIDTH = 14;

/** The line, or as much of it as fits, with an ellipsis. */
export function fit(line: string, room: number): string {
  if (widthOf(line) <= room) return line;
  let kept = '';
  let used = pieceWidth('…');
  let bold = false;
  for (const [piece] of line.matchAll(PIECES)) {
    used += pieceWidth(piece);
    if (used > room) break;
    kept += piece;
    if (piece === '**') bold = !bold;
  }
  return `${kept}…${bold ? '**' : ''}`;
}

export function smallPrint(line: string): string {
  return `-# ${fit(line, ROOM.small)}`;
}

/** About how many lines of small print a paragraph takes on a phone, with the gap under it. */
export function heightOf(paragraph: string): number {
  const heights = paragraph
    .split('\n')
    .map((line) =>
      line.startsWith('-# ') ? wrapped(line.slice(3), ROOM.small) : 1.25 * wrapped(line, ROOM.line),
    );
  return sum(heights) + 0.5;
}

function wrapped(line: string, room: number): number {
  let [lines, used] = [1, 0];
  for (const width of line.split(/(?<= )/).map(widthOf)) {
    if (used > 0 && used + width > room) [lines, used] = [lines + 1, 0];
    used += width;
  }
  return lines;
}

/** Roughly, in ordinary lower-case letters. */
export const widthOf = memoised((line: string): number => sum((line.match(PIECES) ?? []).map(pieceWidth)));

const pieceWidth = memoised((piece: string): number => {
  if (piece === '**' || /^\p{Cf}/u.test(piece)) return 0;
  if (piece.startsWith('<t:')) return TIMESTAMP_WIDTH;
  if (/^\\?[ \u00a0!'’,.:;|·il]/.test(piece)) return 0.6;
  if (/\p{Extended_Pictographic}|\p{Regional_Indicator}/u.test(piece)) return 2.6;
  if (/^[^ -\u052f]/u.test(piece)) return 2;
  if (/[WMwm@%ЖШЩЮМФжшщюмфы]/u.test(piece)) return 1.7;
  return piece === piece.toLowerCase() ? 1.05 : 1.35;
});
