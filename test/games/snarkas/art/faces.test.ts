import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { ART_VERSION, faceSpec } from '../../../../src/games/snarkas/art/drawings.js';
import face from '../../../../src/games/snarkas/art/face-picture.js';
import { cardsOf, gemsOn, USUAL_BOX } from '../../../../src/games/snarkas/rules/box.js';
import { packageFile } from '../../../../src/lib/package-files.js';
import { seen } from './pixels.js';

const CARDS = cardsOf(USUAL_BOX);

/** By ART_VERSION. */
const FINGERPRINTS: Record<number, string> = { 1: 'a6482cc61f5a' };

describe('the card faces', () => {
  it('get a new version when their drawing code changes', () => {
    // Pixels differ a little from one machine to the next, so the code is hashed, without comments and layout.
    const code = ['games/snarkas/art/faces', 'art/pen']
      .map((name) => readFileSync(packageFile(`src/${name}.ts`), 'utf8'))
      .join('')
      .replace(/^import .*?;/gms, '')
      .replace(/\/\*.*?\*\/|\/\/[^\n]*/gs, '')
      .replace(/[\s,]/g, '');
    const fingerprint = createHash('sha256').update(code).digest('hex').slice(0, 12);
    const advice = 'If a face looks different, raise ART_VERSION; if none does, only update its fingerprint';
    expect(fingerprint, advice).toBe(FINGERPRINTS[ART_VERSION]);
  });

  it.each(CARDS)('%s is an emoji that shows its gems', async (card) => {
    const png = face(faceSpec(card, USUAL_BOX));
    const image = await seen(png);
    expect([image.width, image.height]).toEqual([128, 128]);
    expect(png.length).toBeLessThan(256 * 1024);

    // Each gem has one highlight, a triangle that points up: count the tips.
    const lit = image.colours().map((colour) => colour === 0xe6faff);
    const tips = lit.filter(
      (on, at) => on && !lit[at - 1] && ![-130, -129, -128, -127, -126].some((up) => lit[at + up]),
    );
    expect(tips).toHaveLength(gemsOn([card], USUAL_BOX));
  });

  it.each([
    ['dark', '#313338'],
    ['light', '#ffffff'],
  ])('all differ at 22 px without colour, on the %s theme', async (_, background) => {
    const greys = await Promise.all(
      CARDS.map(async (card) => (await seen(face(faceSpec(card, USUAL_BOX)), 22, background)).greys()),
    );
    greys.forEach((one, first) =>
      greys.slice(0, first).forEach((other, second) => {
        const clearlyDifferent = one.filter((grey, at) => Math.abs(grey - other[at]!) > 80);
        expect(clearlyDifferent.length, `${CARDS[first]} and ${CARDS[second]}`).toBeGreaterThan(15);
      }),
    );
  });
});
