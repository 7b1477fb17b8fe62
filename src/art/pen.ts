// Drawing primitives shared by the faces and the pictures.
import { createRequire } from 'node:module';
import { GlobalFonts, Path2D, type SKRSContext2D } from '@napi-rs/canvas';

export type Context = SKRSContext2D;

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

export class Pen {
  constructor(readonly context: Context) {}

  fill(shape: Shape, colour: string): void {
    this.context.fillStyle = colour;
    this.context.fill(typeof shape === 'string' ? new Path2D(shape) : shape);
  }

  stroke(shape: Shape, colour: string, width: number): void {
    this.context.strokeStyle = colour;
    this.context.lineWidth = width;
    this.context.lineJoin = this.context.lineCap = 'round';
    this.context.stroke(typeof shape === 'string' ? new Path2D(shape) : shape);
  }

  /** Fills a shape with a dark line around it, like a sticker. */
  inked(shape: Shape, colour: string, outline = 4): void {
    this.stroke(shape, INK, 2 * outline);
    this.fill(shape, colour);
  }

  /** Draws with the origin moved and the units scaled. */
  placed(x: number, y: number, scale: number, draw: () => void): void {
    this.context.save();
    this.context.translate(x, y);
    this.context.scale(scale, scale);
    draw();
    this.context.restore();
  }

  /** A cut gem, `width` across and centred on the point. */
  gem(x: number, y: number, width: number): void {
    this.placed(x, y, width / 40, () => {
      this.inked('M-11-17H11L20-5 0 19-20-5Z', '#1f9bf0', 3);
      this.fill('M-11-17H11L20-5H-20Z', '#7fdcff');
      this.fill('M0-17 8-5H-8Z', '#e6faff');
      this.fill('M-8-5H8L0 19Z', '#55c8ff');
      this.fill('M8-5H20L0 19Z', '#1272d6');
    });
  }
}
