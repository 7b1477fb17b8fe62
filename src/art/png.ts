import { createCanvas } from '@napi-rs/canvas';
import type { Context } from './pen.js';

const MAX_BYTES = 100_000;
/** Flat colours come out a quarter smaller without PNG's filters. */
const NO_ROW_FILTER = 0x08;

// Resizing wipes a canvas and frees its pixels at once; discarded canvases would wait for the garbage collector.
const canvas = createCanvas(1, 1);
const context = canvas.getContext('2d');

/** Names made of colour emoji compress badly, so a picture that comes out too heavy is drawn again, smaller. */
export function png(width: number, height: number, draw: (context: Context) => void, scale = 1): Uint8Array {
  canvas.width = Math.floor(width * scale);
  canvas.height = Math.floor(height * scale);
  context.scale(scale, scale);
  draw(context);
  const bytes = canvas.encodeSync('png', { filters: NO_ROW_FILTER });
  return bytes.length < MAX_BYTES ? bytes : png(width, height, draw, scale * 0.75);
}
