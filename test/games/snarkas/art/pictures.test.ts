import { createCanvas } from '@napi-rs/canvas';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { drawableName } from '../../../../src/art/names.js';
import { font, type Context } from '../../../../src/art/pen.js';
import { pictureName } from '../../../../src/views/words.js';
import { t } from '../../../support/english.js';
import { seen } from './pixels.js';
import { drawPng, ending, round, score, type PictureSpec } from './specs.js';

const EMOJI = ['😀🎉🦊🍉🌈🚀🐙🍕', '🥑🦜🎨🧁🌋🪐🦚🍔', '🐠🎃🌺🧩🦄🍭🏝️🎡'].map((it) => it.repeat(4));
const AWKWARD = ['**@everyone** <b>', '\u202eمحمد שלום', '明美さくら민준'];

describe('pictures', () => {
  it.each<[string, PictureSpec]>([
    ['a round with every bonus and names of 32 emoji', round(EMOJI)],
    ['a round with awkward names and no gems', round(AWKWARD, score({}, 0))],
    ['an ending after 30 rounds with names of 32 emoji', ending(EMOJI, 30)],
    ['an ending before any round was finished', ending(AWKWARD, 0)],
  ])('%s is a PNG under 100 KB', async (_, spec) => {
    const png = drawPng(spec);
    expect(png.length).toBeLessThan(100_000);
    expect((await seen(png)).width).toBeGreaterThanOrEqual(300);
  });

  it('shows each bonus that was won', () => {
    const drawn = ['onCards', 'snarkases', 'mostCards', 'asters', 'jolts'].map((item) =>
      Buffer.from(drawPng(round(['Ana', 'Ben'], score({ [item]: 4 })))).toString('base64'),
    );
    expect(new Set(drawn).size).toBe(5);
  });

  it('fills the bar as far as a side has come, and no further than the goal', async () => {
    const filled = async (total: number) => {
      const image = await seen(drawPng(round(['Ana', 'Ben'], score({}, total))));
      return image.colours().filter((colour) => colour === 0x5fd4ff).length;
    };
    const [none, half, full, over] = [await filled(0), await filled(25), await filled(50), await filled(90)];
    expect((half - none) / (full - none)).toBeCloseTo(0.5, 1);
    expect(over).toBe(full);
  });

  it('keeps nothing of the picture before', () => {
    const first = drawPng(round());
    drawPng(ending(EMOJI));
    expect(Buffer.compare(drawPng(round()), first)).toBe(0);
  });
});

describe('names in pictures', () => {
  const pen = createCanvas(1, 1).getContext('2d');
  const drawn = (name: string, width = 500) =>
    drawableName(pen, pictureName(t, name.split(' & '), 1, name.split(' & ')), 40, width).replace(
      /[\u2068\u2069]/g,
      '',
    );
  // Unassigned, so that no host has a font for it.
  const UNKNOWN = '\u0378';

  it.each([
    ['Zoë Łukasz', 'Zoë Łukasz'],
    ['**Ana** <b>', '**Ana** <b>'],
    ['שלום', 'שלום'],
    ['Ana\n\u202eB', 'AnaB'],
    [`${UNKNOWN}Ana${UNKNOWN}`, 'Ana'],
    [UNKNOWN.repeat(8), 'Player 2'],
    ['\u3164\u200b', 'Player'],
    [`${UNKNOWN} & Cy`, 'Cy & partner'],
    [`${UNKNOWN} & ${UNKNOWN.repeat(2)}`, 'Team 2'],
  ])('%j is drawn as %j', (name, expected) => {
    expect(drawn(name)).toBe(expected);
  });

  it.each([
    ['Čech 😀', 'Cech'],
    ['𝓐𝓷𝓪', 'Ana'],
    ['Дмитрий7', 'Player 2'],
    ['😀'.repeat(32), 'Player 2'],
  ])('%j is drawn as %j on a host without fonts', (name, expected) => {
    // The canvas library cannot be kept from the system's fonts, so this pen is denied all but Latin-1.
    const bare = {
      measureText: (text: string) => pen.measureText(text.replace(/[^ -ÿ\u2068\u2069]/gu, UNKNOWN)),
    };
    pen.font = font(40);
    expect(
      drawableName(bare as Context, pictureName(t, [name], 1, [name]), 40, 500).replace(
        /[\u2068\u2069]/g,
        '',
      ),
    ).toBe(expected);
  });

  it('shortens the longer name of a team', () => {
    expect(drawn(`${'W'.repeat(32)} & Cy`, 300)).toMatch(/^W+… & Cy$/);
  });

  it('fits any name into its width', () => {
    fc.assert(
      fc.property(fc.string({ unit: 'grapheme', maxLength: 32, size: 'max' }), (name) => {
        const line = drawableName(pen, pictureName(t, [name], 0, [name]), 40, 300);
        expect(line).not.toBe('');
        expect(pen.measureText(line).width).toBeLessThanOrEqual(300);
      }),
      { seed: 1, numRuns: 30 },
    );
  });
});
