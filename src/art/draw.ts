import { createCanvas } from '@napi-rs/canvas';
import { WIDTH } from './board.js';
import { drawEnding, endingHeight } from './ending-picture.js';
import { drawFace, FACE_SIZE } from './faces.js';
import type { Job } from './jobs.js';
import type { Pen } from './pen.js';
import { drawRound, roundHeight } from './round-picture.js';

const MAX_BYTES = 100_000;
/** Flat colours come out a quarter smaller without PNG's filters. */
const NO_ROW_FILTER = 0x08;

// Resizing wipes a canvas and frees its pixels at once; discarded canvases would wait for the garbage collector.
const canvas = createCanvas(1, 1);
const pen = canvas.getContext('2d');

export function drawPng(job: Job): Uint8Array {
  switch (job.kind) {
    case 'face':
      return png(FACE_SIZE, FACE_SIZE, (pen) => drawFace(pen, job.card));
    case 'round':
      return png(WIDTH, roundHeight(job), (pen) => drawRound(pen, job));
    case 'ending':
      return png(WIDTH, endingHeight(job), (pen) => drawEnding(pen, job));
  }
}

/** Names made of colour emoji compress badly, so a picture that comes out too heavy is drawn again, smaller. */
function png(width: number, height: number, draw: (pen: Pen) => void, scale = 1): Uint8Array {
  canvas.width = Math.floor(width * scale);
  canvas.height = Math.floor(height * scale);
  pen.scale(scale, scale);
  draw(pen);
  const bytes = canvas.encodeSync('png', { filters: NO_ROW_FILTER });
  return bytes.length < MAX_BYTES ? bytes : png(width, height, draw, scale * 0.75);
}
