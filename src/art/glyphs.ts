// Text can hold any Unicode, and a host may have no font but ours. Everything here goes by the context's present font.
import type { Context } from './pen.js';

const graphemes = new Intl.Segmenter();
const UNSEEN = /[\s\p{Default_Ignorable_Code_Point}\u2800]/u;
/** No font has this, so it shows what a missing glyph measures. */
const NOT_A_CHARACTER = '\uffff';

/** Glyphs that no font has are simplified (Č to C, 𝓐 to A) or left out, so that none is drawn as a box. */
export function drawable(context: Context, text: string): string {
  if (/^[ -~]*$/.test(text)) return text;
  const missing = measure(context, NOT_A_CHARACTER);
  const known = (glyph: string): boolean =>
    [...glyph].every((char) => UNSEEN.test(char) || measure(context, char) !== missing);
  return glyphsOf(text)
    .map((glyph) => [glyph, glyph.normalize('NFKD').replace(/\p{M}/gu, '')].find(known) ?? '')
    .join('')
    .replace(/\s+/g, ' ')
    .trim();
}

export function isBlank(text: string): boolean {
  return [...text].every((char) => UNSEEN.test(char));
}

export function glyphsOf(text: string): string[] {
  return Array.from(graphemes.segment(text), ({ segment }) => segment);
}

function measure(context: Context, text: string): string {
  const ink = context.measureText(text);
  return [
    ink.width,
    ink.actualBoundingBoxAscent,
    ink.actualBoundingBoxDescent,
    ink.actualBoundingBoxRight,
  ].join();
}
