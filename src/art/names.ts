import { drawable, glyphsOf, isBlank } from './glyphs.js';
import { font, type Context } from './pen.js';
import type { SideName } from './side-name.js';

const TEAM_JOINT = ' & ';
const LONGEST_NAME = 128;
/** More marks than any script puts on one letter are a prank that would spill over the picture. */
const PILED_MARKS = /(\p{M}{3})\p{M}+/gu;
const CONTROLS = /[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\p{Bidi_Control}]/gu;
const LETTER = /[\p{L}\p{N}]/gu;

/** A side's name as it can be drawn, in `width`. One that loses most of its letters gives way to "Player 2". */
export function drawableName(context: Context, name: SideName, size: number, width: number): string {
  context.font = font(size);
  const { members } = name;
  const shown = members
    .map((member) => withKnownGlyphs(context, member.slice(0, LONGEST_NAME)))
    .filter(Boolean);
  if (shown.length === 0) return name.unreadable;
  if (shown.length < members.length) shown.push(name.partner);
  return shortened(context, shown, width);
}

function withKnownGlyphs(context: Context, name: string): string {
  const clean = name.replace(CONTROLS, ' ').normalize().replace(PILED_MARKS, '$1');
  const kept = drawable(context, clean).replace(/\s+/g, ' ').trim();
  return isBlank(kept) || countLetters(kept) < Math.min(3, countLetters(clean) / 2) ? '' : kept;
}

/** Cuts the widest member's name until all fit, so that both of a team stay recognisable. */
function shortened(context: Context, members: readonly string[], width: number): string {
  const parts = members.map((member) => ({ glyphs: glyphsOf(member), text: member }));
  for (;;) {
    // The isolate keeps a right-to-left name from swapping places with its neighbours.
    const line = parts.map(({ text }) => `\u2068${text}\u2069`).join(TEAM_JOINT);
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
