// What the pictures share. They are shown about 300 px wide on a phone, so no text is under 26 px here.
import { at } from '../lib/lists.js';
import { drawable } from './glyphs.js';
import { box, circle, drawGem, fill, font, inked, INK, placed, WHITE, type Pen } from './pen.js';

export const WIDTH = 720;
export const MARGIN = 16;
export const PANEL = '#30276b';
export const RAISED = '#463a94';
export const SOFT = '#cfc8f5';

/** Each side has a shape as well as a colour. */
const SIDES = [
  { colour: '#5fd4ff', shape: circle(0, 0, 15) },
  { colour: '#ff8fb8', shape: box(-13.5, -13.5, 27, 27, 4) },
  { colour: '#b6f36a', shape: 'M0-17 17 13H-17Z' },
];

export function sideColour(side: number): string {
  return at(SIDES, side).colour;
}

export function drawSideMark(pen: Pen, side: number, x: number, y: number, scale = 1): void {
  const { shape, colour } = at(SIDES, side);
  placed(pen, x, y, scale, () => inked(pen, shape, colour, 3));
}

/** The picture brings its own background, so it looks the same on both of Discord's themes. */
export function drawBackdrop(pen: Pen, height: number): void {
  fill(pen, box(0, 0, WIDTH, height, 0), INK);
}

export function drawPanel(pen: Pen, top: number, height: number): void {
  fill(pen, box(MARGIN, top, WIDTH - 2 * MARGIN, height, 22), PANEL);
}

interface TextStyle {
  readonly size: number;
  readonly colour?: string;
  readonly align?: 'left' | 'center' | 'right';
}

export function widthOf(pen: Pen, text: string, size: number): number {
  pen.font = font(size);
  return pen.measureText(drawable(pen, text)).width;
}

/** Writes a line whose capitals are centred on `y`. */
export function write(pen: Pen, text: string, x: number, y: number, style: TextStyle): void {
  pen.font = font(style.size);
  pen.textAlign = style.align ?? 'left';
  pen.fillStyle = style.colour ?? WHITE;
  pen.fillText(drawable(pen, text), x, y + 0.35 * style.size);
}

/** Writes an amount and a gem that end at `right`, and returns where they begin. */
export function writeGems(pen: Pen, amount: string, right: number, y: number, style: TextStyle): number {
  const gemWidth = 0.85 * style.size;
  const end = right - gemWidth - 0.15 * style.size;
  drawGem(pen, right - gemWidth / 2, y, gemWidth);
  write(pen, amount, end, y, { ...style, align: 'right' });
  return end - widthOf(pen, amount, style.size);
}
