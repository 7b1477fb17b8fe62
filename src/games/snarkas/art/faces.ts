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

/** Gems of one width, by their centres. */
interface Pips {
  readonly width: number;
  readonly centres: readonly (readonly [x: number, y: number])[];
}

// Both go by the number of gems, from 1. At 22 px nobody counts five specks, but the patterns differ as a die's do.
// prettier-ignore
const PIPS_BESIDE: readonly Pips[] = [
  { width: 42, centres: [[93, 92]] },
  { width: 36, centres: [[97, 40], [97, 86]] },
  { width: 33, centres: [[98, 27], [98, 62], [98, 97]] },
  { width: 26, centres: [[76, 42], [105, 42], [76, 84], [105, 84]] },
  { width: 26, centres: [[76, 28], [105, 28], [90.5, 62], [76, 96], [105, 96]] },
];
// prettier-ignore
const PIPS_BELOW: readonly Pips[] = [
  { width: 32, centres: [[64, 100]] },
  { width: 32, centres: [[40, 100], [88, 100]] },
  { width: 32, centres: [[27, 100], [64, 100], [101, 100]] },
  { width: 26, centres: [[44, 77], [84, 77], [44, 104], [84, 104]] },
  { width: 26, centres: [[26, 77], [102, 77], [64, 90.5], [26, 104], [102, 104]] },
];

/** More than so many gems take two columns or rows, for which the rest of the face makes room. */
const IN_ONE_LINE = 3;

/** Draws a face into the square from the origin to FACE_SIZE. */
export function drawFace(pen: Pen, { rank, gems }: FaceSpec): void {
  if (rank === 'A') drawAster(pen);
  else if (rank === 'J') drawJolt(pen);
  else if (rank === 'Z') drawZap(pen, gems);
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
  const crowded = gems > IN_ONE_LINE;
  if (value === 10) {
    drawNumeral(pen, value, INK, {
      x: 64,
      width: 100,
      ...(crowded ? { y: 35, height: 50 } : { y: 45, height: 66 }),
    });
    drawPips(pen, PIPS_BELOW, gems);
  } else {
    drawNumeral(pen, value, INK, {
      y: 62.5,
      height: 92,
      ...(crowded ? { x: 35, width: 48 } : { x: 44, width: 58 }),
    });
    drawPips(pen, PIPS_BESIDE, gems);
  }
}

function drawPips(pen: Pen, patterns: readonly Pips[], gems: number): void {
  const { width, centres } = at(patterns, gems - 1);
  for (const [x, y] of centres) pen.gem(x, y, width);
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

function drawZap(pen: Pen, gems: number): void {
  drawBlank(pen, '#b07cff', '#4a1794');
  pen.fill(star(60, 62, 54, 10, 0.66), '#6d2bd0');
  if (gems <= 1) drawBolt(pen);
  else if (gems <= IN_ONE_LINE) pen.placed(-6, 8, 0.86, () => drawBolt(pen));
  else pen.placed(-3, 19, 0.66, () => drawBolt(pen));
  if (gems === 1) pen.gem(96, 96, 36);
  else if (gems > 1) drawPips(pen, PIPS_BESIDE, gems);
}

function drawBolt(pen: Pen): void {
  pen.inked('M49 11H88L68 48H96L35 116 48 72H21Z', '#ffe433', 3);
  pen.fill('M49 11H63L38 61H26Z', '#fff7b0');
}
