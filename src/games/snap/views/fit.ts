// A line that wraps only sometimes would move the table's buttons, so each is cut to a phone's width, in any language.
import { lineWidth } from '../../../views/fit/width.js';

/** In ems, by the kind of line, with some to spare for other fonts. The last three are headings, and so bold. */
export const ROOM = { line: 17.5, small: 22, large: 12, owner: 6.5, label: 8.5 } as const;

/** What is never cut in two: a timestamp, a mark of bold, an escaped sign, or a sign with its accents. */
const PIECES = /<t:\d+:R>|\*\*|\\.|.[\p{M}\p{Emoji_Modifier}]*/gsu;

/** The line, or as much of it as fits, with an ellipsis. */
export function fit(line: string, room: number): string {
  if (lineWidth(line) <= room) return line;
  let kept = '';
  let used = lineWidth('…', true);
  let bold = false;
  for (const [piece] of line.matchAll(PIECES)) {
    used += lineWidth(piece, bold);
    if (used > room) break;
    kept += piece;
    if (piece === '**') bold = !bold;
  }
  return `${kept}…${bold ? '**' : ''}`;
}

export function smallLine(line: string): string {
  return `-# ${fit(line, ROOM.small)}`;
}
