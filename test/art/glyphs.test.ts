import { createCanvas } from '@napi-rs/canvas';
import { expect, test } from 'vitest';
import { Board } from '../../src/art/board.js';
import type { Context } from '../../src/art/pen.js';

test.each([
  ['Раунд 2', '2'],
  ['ラウンド２', '2'],
  ['Побеждает Ana!', 'Ana!'],
  ['Größte Ausbeute', 'Größte Ausbeute'],
])('on a host without fonts, %j is written as %j', (text, expected) => {
  const real = createCanvas(1, 1).getContext('2d');
  const written: string[] = [];
  // The canvas library cannot be kept from the system's fonts, so this context is denied all but Latin-1.
  const context = {
    measureText: (it: string) => real.measureText(it.replace(/[^ -ÿ]/gu, '\uffff')),
    fillText: (it: string) => written.push(it),
  };
  new Board(context as unknown as Context).write(text, 0, 0, { size: 40 });
  expect(written).toEqual([expected]);
});
