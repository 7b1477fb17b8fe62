// About how wide text is on a phone, in ems.
import { memoised } from '../../lib/memo.js';

const NARROW = /[ijl'’|]/;
const SLIM = /[ \u00a0ftrI.,:;!·()[\]/*-]/;
const PLAIN = /[cksvxyz?]/;
const BROAD = /[mwMW%@ЖМФШЩЫЮфшщю]/;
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

/** A stretch of a line that can't break, and the space after it. */
export interface Word {
  readonly width: number;
  readonly gap: number;
}

/** Each form of a message is measured, for each of its readers, and most of its lines were there the time before. */
const plainWords = memoised((markdown: string) => measured(markdown, false));
const boldWords = memoised((markdown: string) => measured(markdown, true));

export function wordsIn(markdown: string, allBold = false): readonly Word[] {
  return (allBold ? boldWords : plainWords)(markdown);
}

export function lineWidth(markdown: string, allBold = false): number {
  return wordsIn(markdown, allBold).reduce((total, { width, gap }) => total + width + gap, 0);
}

function measured(markdown: string, allBold: boolean): Word[] {
  const line = markdown.includes('<')
    ? NOTATION.reduce((text, [pattern, shown]) => text.replace(pattern, shown), markdown)
    : markdown;
  let word = { width: 0, gap: 0 };
  const words = [word];
  let isBold = allBold;
  let isCode = false;
  for (const mark of line.match(/\\.|\*\*|~~|./gu) ?? []) {
    if (mark === '**') isBold = allBold || !isBold;
    else if (mark === '`') isCode = !isCode;
    else if (mark !== '~~') {
      const { plain, bold, endsWord } = letterOf(mark);
      word[mark === ' ' ? 'gap' : 'width'] += isCode ? CODE : isBold ? bold : plain;
      if (endsWord) words.push((word = { width: 0, gap: 0 }));
    }
  }
  return words;
}

const letterOf = memoised((mark: string) => {
  const letter = mark.replace(/^\\(?=.)/, '');
  const plain = widthOf(letter);
  return {
    plain,
    bold: EMOJI.test(letter) ? plain : plain * BOLD,
    endsWord: letter === ' ' || letter === '-' || SQUARE.test(letter),
  };
});

function widthOf(letter: string): number {
  if (NARROW.test(letter)) return 0.225;
  if (SLIM.test(letter)) return 0.295;
  if (PLAIN.test(letter)) return 0.5;
  if (letter === '…' || letter === '—') return 1;
  if (BROAD.test(letter)) return 0.86;
  if (CAPITAL.test(letter)) return 0.72;
  if (UNSEEN.test(letter)) return 0;
  if (EMOJI.test(letter)) return letter === '\ufffc' ? 1.375 : 1.3;
  return SQUARE.test(letter) ? 1 : 0.56;
}
