import { createCanvas } from '@napi-rs/canvas';
import { expect, test } from 'vitest';
import { write } from '../../src/art/board.js';
import type { Pen } from '../../src/art/pen.js';

test.each([
  ['Раунд 2', '2'],
  ['ラウンド２', '2'],
  ['Побеждает Ana!', 'Ana!'],
  ['Größte Ausbeute', 'Größte Ausbeute'],
])('on a host without fonts, %j is written as %j', (text, expected) => {
  const real = createCanvas(1, 1).getContext('2d');
  const written: string[] = [];
  // The canvas library cannot be kept from the system's fonts, so this pen is denied all but Latin-1.
  const pen = {
    measureText: (it: string) => real.measureText(it.replace(/[^ -ÿ]/gu, '\uffff')),
    fillText: (it: string) => written.push(it),
  };
  write(pen as unknown as Pen, text, 0, 0, { size: 40 });
  expect(written).toEqual([expected]);
});
