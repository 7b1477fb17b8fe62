import { drawable, glyphsOf, isBlank } from './glyphs.js';
import { font, type Context } from './pen.js';
import type { SideName } from './side-name.js';

const TEAM_JOINT = ' & ';
/** More marks than any script puts on one letter are a prank that would spill over the picture. */
const PILED_MARKS = /(\p{M}{3})\p{M}+/gu;
const LETTER = /[\p{L}\p{N}]/gu;

/** A side's name as it can be drawn, in `width`. One that loses most of its letters gives way to "Player 2". */
export function drawableName(context: Context, name: SideName, size: number, width: number): string {
  context.font = font(size);
  let shown: string[] = [];
  for (const members of name.forms) {
    shown = members.map((member) => withKnownGlyphs(context, member)).filter(Boolean);
    if (shown.length === 0) return name.unreadable;
    if (shown.length < members.length) shown.push(name.partner);
    if (context.measureText(lineOf(shown)).width <= width) break;
  }
  return shortened(context, shown, width);
}

/** The isolate keeps a right-to-left name from swapping places with its neighbours. */
function lineOf(members: readonly string[]): string {
  return members.map((member) => `\u2068${member}\u2069`).join(TEAM_JOINT);
}

function withKnownGlyphs(context: Context, name: string): string {
  const clean = name.normalize().replace(PILED_MARKS, '$1');
  const kept = drawable(context, clean).replace(/\s+/g, ' ').trim();
  return isBlank(kept) || countLetters(kept) < Math.min(3, countLetters(clean) / 2) ? '' : kept;
}

/** The last resort. It cuts the widest member's name until all fit, so that both of a team stay recognisable. */
function shortened(context: Context, members: readonly string[], width: number): string {
  const parts = members.map((member) => ({ glyphs: glyphsOf(member), text: member }));
  for (;;) {
    const line = lineOf(parts.map(({ text }) => text));
    if (context.measureText(line).width <= width) return line;
    const widest = parts.reduce((a, b) =>
      context.measureText(b.text).width > context.measureText(a.text).width ? b : a,
    );
    if (widest.glyphs.pop() === undefined) return '…';
    widest.text = `${widest.glyphs.join('').trimEnd()}…`;
  }
}

function countLetters(text: string): number {
  return text.match(LETTER)?.length ?? 0;
}
