// The deck. A face is seen as an emoji of 22 to 33 px, so each is one big shape that differs from the others in
// outline and in lightness, not in colour alone.
import { box, circle, font, GOLD, INK, star, WHITE, type Pen } from '../../../art/pen.js';
import { at } from '../../../lib/lists.js';
import { valueOf } from '../rules/cards.js';
import type { FaceSpec } from './drawings.js';

/** The size that Discord asks of an emoji. */
export const FACE_SIZE = 128;

const PAPER = '#fffdf6';
const GOLD_PAPER = '#ffe98f';
const GOLD_EDGE = '#d98c00';

/** By value, from 1: the edge of the card, and the darker shade of it that the numeral has. */
const NUMBER_COLOURS = [
  [GOLD_EDGE, INK],
  ['#f0762b', '#a83a00'],
  ['#2fb457', '#0b6630'],
  ['#3f86f5', '#1243a8'],
  ['#f05aa8', '#a30f5f'],
  ['#17b0b0', '#005f69'],
  ['#f2504f', '#ad1420'],
  ['#9a6bf7', '#42149c'],
  ['#b9803f', '#63370c'],
  ['#7480a8', INK],
] as const;

/** Draws a face into the square from the origin to FACE_SIZE. */
export function drawFace(pen: Pen, { rank, gems }: FaceSpec): void {
  if (rank === 'A') drawAster(pen);
  else if (rank === 'J') drawJolt(pen);
  else if (rank === 'Z') drawZap(pen);
  else if (gems > 0) drawGemNumber(pen, valueOf(rank), gems);
  else drawNumber(pen, valueOf(rank));
}

/** The edge is a middle tone, which shows on both of Discord's themes. */
function drawBlank(pen: Pen, edge: string, paper: string): void {
  pen.fill(box(1, 0, 126, 128, 22), edge);
  pen.fill(box(7, 6, 114, 113, 16), paper);
}

function drawNumber(pen: Pen, value: number): void {
  const [edge, shade] = at(NUMBER_COLOURS, value - 1);
  drawBlank(pen, edge, PAPER);
  if (value === 6 || value === 9) {
    drawNumeral(pen, value, shade, { x: 64, y: 55, height: 84, width: 100 });
    pen.fill(box(36, 104, 56, 9, 4.5), shade);
  } else drawNumeral(pen, value, shade, { x: 64, y: 62.5, height: value === 10 ? 86 : 94, width: 100 });
}

function drawGemNumber(pen: Pen, value: number, gems: number): void {
  drawBlank(pen, GOLD_EDGE, GOLD_PAPER);
  const wide = value === 10;
  const frame = wide ? { x: 64, y: 45, height: 66, width: 100 } : { x: 44, y: 62.5, height: 92, width: 58 };
  drawNumeral(pen, value, INK, frame);
  for (let gem = 0; gem < gems; gem++) {
    const offset = gem - (gems - 1) / 2;
    if (wide) pen.gem(64 + offset * 37, 100, 32);
    else if (gems === 1) pen.gem(93, 92, 42);
    else pen.gem(97, 63 + offset * 46, 36);
  }
}

/** Centres the numeral's ink on a point, at the given height, and narrows it if it is too wide. */
function drawNumeral(
  pen: Pen,
  value: number,
  colour: string,
  frame: { x: number; y: number; width: number; height: number },
): void {
  pen.context.save();
  pen.context.font = font(128);
  pen.context.textAlign = 'left';
  const ink = pen.context.measureText(String(value));
  const scale = frame.height / (ink.actualBoundingBoxAscent + ink.actualBoundingBoxDescent);
  pen.context.translate(frame.x, frame.y);
  pen.context.scale(
    Math.min(scale, frame.width / (ink.actualBoundingBoxLeft + ink.actualBoundingBoxRight)),
    scale,
  );
  pen.context.fillStyle = colour;
  pen.context.fillText(
    String(value),
    (ink.actualBoundingBoxLeft - ink.actualBoundingBoxRight) / 2,
    (ink.actualBoundingBoxAscent - ink.actualBoundingBoxDescent) / 2,
  );
  pen.context.restore();
}

/** Round and white on a night sky, with a star for an aerial. */
function drawAster(pen: Pen): void {
  drawBlank(pen, '#6f9bff', '#2748c9');
  pen.fill(star(24, 28, 9, 4, 0.35), '#bcd3ff');
  pen.fill(star(105, 24, 7, 4, 0.35), '#bcd3ff');
  pen.inked(box(13, 68, 102, 26, 10), GOLD, 3);
  pen.inked('M21 82C21 55 40 43 64 43S107 55 107 82C107 105 88 114 64 114S21 105 21 82Z', WHITE, 3);
  pen.inked(star(64, 29, 22), GOLD, 3);
  pen.fill(box(32, 61, 64, 36, 18), INK);
  pen.stroke('M43 83A7 9 0 0 1 57 83M71 83A7 9 0 0 1 85 83', '#7fe9ff', 7);
  pen.stroke('M58 105H70', '#9db1e8', 4);
}

/** Square and dark on orange, with two terminals and a visor. */
function drawJolt(pen: Pen): void {
  drawBlank(pen, '#d9480f', '#ff9838');
  for (const x of [42, 86]) {
    pen.stroke(`M${x} 42V24`, INK, 8);
    pen.inked(circle(x, 21, 7), WHITE, 3.5);
  }
  pen.fill(box(12, 62, 104, 28, 5), INK);
  pen.inked(box(25, 41, 78, 68, 7), '#3a3168');
  pen.fill(box(31, 51, 66, 24, 8), '#7dffd4');
  for (const x of [43, 73]) pen.fill(box(x, 56, 12, 19, 3), INK);
  pen.fill(box(38, 86, 52, 15, 4), WHITE);
  pen.stroke('M51 86V101M64 86V101M77 86V101', '#3a3168', 3.5);
}

function drawZap(pen: Pen): void {
  drawBlank(pen, '#b07cff', '#4a1794');
  pen.fill(star(60, 62, 54, 10, 0.66), '#6d2bd0');
  const bolt = 'M49 11H88L68 48H96L35 116 48 72H21Z';
  pen.inked(bolt, '#ffe433', 3);
  pen.fill('M49 11H63L38 61H26Z', '#fff7b0');
  pen.gem(96, 96, 36);
}
