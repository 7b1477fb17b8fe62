// About how wide text is on a phone, in ems.
const NARROW = /[ijl'’|]/;
const SLIM = /[ \u00a0ftrI.,:;!·()[\]/*-]/;
const PLAIN = /[cksvxyz?]/;
const BROAD = /[mwMW%@]/;
const CAPITAL = /[\p{Lu}&]/u;
const EMOJI = /[\p{Extended_Pictographic}\ufffc]/u;
const SQUARE = /[\u2e80-\ud7ff\uff00-\uff60]/;
const UNSEEN = /[\p{Default_Ignorable_Code_Point}\p{M}]/u;
const BOLD = 1.075;
const CODE = 0.52;

/** What Discord puts in place of its own notation, as wide as it usually is. */
const NOTATION: readonly [RegExp, string][] = [
  [/<a?:\w+:\d+>/g, '\ufffc'],
  [/<t:\d+:R>/g, '0'.repeat(13)],
  [/<t:\d+:[dDtT]>/g, '0'.repeat(17)],
  [/<t:\d+(:[fF])?>/g, '00000000000 '.repeat(3)],
  // By itself it may be a table's thread, which has a long name.
  [/^<#\d+>$/, '0'.repeat(42)],
  [/<(@&?|#)\d+>/g, '0'.repeat(14)],
];

/** The width of each stretch of a line that can't break, and of the space after it. */
export function wordsIn(markdown: string, allBold = false): { width: number; gap: number }[] {
  const line = NOTATION.reduce((text, [pattern, shown]) => text.replace(pattern, shown), markdown);
  const words = [{ width: 0, gap: 0 }];
  let [isBold, isCode] = [allBold, false];
  for (const [mark] of line.matchAll(/\\.|\*\*|~~|./gu)) {
    if (mark === '**') isBold = allBold || !isBold;
    else if (mark === '`') isCode = !isCode;
    else if (mark !== '~~') {
      const letter = mark.replace(/^\\(?=.)/, '');
      const width = isCode ? CODE : widthOf(letter) * (isBold && !EMOJI.test(letter) ? BOLD : 1);
      const word = words.at(-1) as (typeof words)[number];
      word[letter === ' ' ? 'gap' : 'width'] += width;
      if (letter === ' ' || letter === '-' || SQUARE.test(letter)) words.push({ width: 0, gap: 0 });
    }
  }
  return words;
}

export function lineWidth(markdown: string, allBold = false): number {
  return wordsIn(markdown, allBold).reduce((total, { width, gap }) => total + width + gap, 0);
}

function widthOf(letter: string): number {
  if (NARROW.test(letter)) return 0.225;
  if (SLIM.test(letter)) return 0.295;
  if (PLAIN.test(letter)) return 0.5;
  if (letter === '…' || letter === '—') return 1;
  if (BROAD.test(letter)) return 0.86;
  if (CAPITAL.test(letter)) return 0.72;
  if (UNSEEN.test(letter)) return 0;
  if (EMOJI.test(letter)) return 1.3;
  return SQUARE.test(letter) ? 1 : 0.56;
}
