// What the pictures share. They are shown about 300 px wide on a phone, so no text is under 26 px here.
import { at } from '../lib/lists.js';
import { drawable } from './glyphs.js';
import { drawableName } from './names.js';
import { box, circle, font, INK, Pen, WHITE } from './pen.js';
import { png } from './png.js';
import type { SideName } from './side-name.js';

export const WIDTH = 720;
export const MARGIN = 16;
/** Where text begins and ends. */
export const LEFT = MARGIN + 18;
export const RIGHT = WIDTH - LEFT;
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

interface TextStyle {
  readonly size: number;
  readonly colour?: string;
  readonly align?: 'left' | 'center' | 'right';
}

/** A picture brings its own background, so it looks the same on both of Discord's themes. */
export function picture(height: number, draw: (board: Board) => void): Uint8Array {
  return png(WIDTH, height, (context) => {
    const board = new Board(context);
    board.fill(box(0, 0, WIDTH, height, 0), INK);
    draw(board);
  });
}

/** A pen that also knows the pictures' panels, marks and text. */
export class Board extends Pen {
  sideMark(side: number, x: number, y: number, scale = 1): void {
    const { shape, colour } = at(SIDES, side);
    this.placed(x, y, scale, () => this.inked(shape, colour, 3));
  }

  panel(top: number, height: number): void {
    this.fill(box(MARGIN, top, WIDTH - 2 * MARGIN, height, 22), PANEL);
  }

  widthOf(text: string, size: number): number {
    this.context.font = font(size);
    return this.context.measureText(drawable(this.context, text)).width;
  }

  /** Writes a line whose capitals are centred on `y`. */
  write(text: string, x: number, y: number, style: TextStyle): void {
    this.context.font = font(style.size);
    this.context.textAlign = style.align ?? 'left';
    this.context.fillStyle = style.colour ?? WHITE;
    this.context.fillText(drawable(this.context, text), x, y + 0.35 * style.size);
  }

  /** Writes an amount and a gem that end at `right`, and returns where they begin. */
  writeGems(amount: string, right: number, y: number, style: TextStyle): number {
    const gemWidth = 0.85 * style.size;
    const end = right - gemWidth - 0.15 * style.size;
    this.gem(right - gemWidth / 2, y, gemWidth);
    this.write(amount, end, y, { ...style, align: 'right' });
    return end - this.widthOf(amount, style.size);
  }

  fitName(name: SideName, size: number, width: number): string {
    return drawableName(this.context, name, size, width);
  }
}
