// Drawing primitives shared by the faces and the pictures.
import { createRequire } from 'node:module';
import { GlobalFonts, Path2D, type SKRSContext2D } from '@napi-rs/canvas';

export type Pen = SKRSContext2D;

export const INK = '#1d1640';
export const WHITE = '#ffffff';
export const GOLD = '#ffd84d';

const { resolve } = createRequire(import.meta.url);

const FAMILIES = ['latin', 'latin-ext', 'hebrew'].map((subset) => {
  const file = resolve(`@fontsource/fredoka/files/fredoka-${subset}-600-normal.woff2`);
  if (!GlobalFonts.registerFromPath(file, `Fredoka ${subset}`, { weight: '600' }))
    throw new Error(`The font ${file} could not be loaded`);
  return `"Fredoka ${subset}"`;
});

/** The bundled font; letters that it lacks come from the host's fonts, if it has any. */
export function font(size: number): string {
  return `600 ${size}px ${FAMILIES.join(', ')}, sans-serif`;
}

export function box(x: number, y: number, width: number, height: number, radius: number): Path2D {
  const path = new Path2D();
  path.roundRect(x, y, width, height, radius);
  return path;
}

export function circle(x: number, y: number, radius: number): Path2D {
  const path = new Path2D();
  path.arc(x, y, radius, 0, 2 * Math.PI);
  path.closePath();
  return path;
}

export function star(x: number, y: number, radius: number, points = 5, waist = 0.5): Path2D {
  const path = new Path2D();
  for (let corner = 0; corner < 2 * points; corner++) {
    const reach = corner % 2 ? radius * waist : radius;
    const angle = (corner * Math.PI) / points;
    path.lineTo(x + reach * Math.sin(angle), y - reach * Math.cos(angle));
  }
  path.closePath();
  return path;
}

/** A path, or its SVG notation. */
type Shape = Path2D | string;

export function fill(pen: Pen, shape: Shape, colour: string): void {
  pen.fillStyle = colour;
  pen.fill(typeof shape === 'string' ? new Path2D(shape) : shape);
}

export function stroke(pen: Pen, shape: Shape, colour: string, width: number): void {
  pen.strokeStyle = colour;
  pen.lineWidth = width;
  pen.lineJoin = pen.lineCap = 'round';
  pen.stroke(typeof shape === 'string' ? new Path2D(shape) : shape);
}

/** Fills a shape with a dark line around it, like a sticker. */
export function inked(pen: Pen, shape: Shape, colour: string, outline = 4): void {
  stroke(pen, shape, INK, 2 * outline);
  fill(pen, shape, colour);
}

/** Draws with the origin moved and the units scaled. */
export function placed(pen: Pen, x: number, y: number, scale: number, draw: () => void): void {
  pen.save();
  pen.translate(x, y);
  pen.scale(scale, scale);
  draw();
  pen.restore();
}

/** A cut gem, `width` across and centred on the point. */
export function drawGem(pen: Pen, x: number, y: number, width: number): void {
  placed(pen, x, y, width / 40, () => {
    inked(pen, 'M-11-17H11L20-5 0 19-20-5Z', '#1f9bf0', 3);
    fill(pen, 'M-11-17H11L20-5H-20Z', '#7fdcff');
    fill(pen, 'M0-17 8-5H-8Z', '#e6faff');
    fill(pen, 'M-8-5H8L0 19Z', '#55c8ff');
    fill(pen, 'M8-5H20L0 19Z', '#1272d6');
  });
}
