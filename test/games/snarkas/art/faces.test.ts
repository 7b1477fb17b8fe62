import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { ART_VERSION, faceSpec, type FaceSpec } from '../../../../src/games/snarkas/art/drawings.js';
import face from '../../../../src/games/snarkas/art/face-picture.js';
import { cardsOf, MOST_GEMS, USUAL_BOX } from '../../../../src/games/snarkas/rules/box.js';
import { GEM_RANKS } from '../../../../src/games/snarkas/rules/cards.js';
import { range } from '../../../../src/lib/lists.js';
import { packageFile } from '../../../../src/lib/package-files.js';
import { seen } from './pixels.js';

const CARDS = cardsOf(USUAL_BOX);
const FACES: FaceSpec[] = [
  ...GEM_RANKS.flatMap((rank) => range(MOST_GEMS + 1).map((gems) => ({ rank, gems }))),
  { rank: 'A', gems: 0 },
  { rank: 'J', gems: 0 },
];

/** By ART_VERSION. */
const FINGERPRINTS: Record<number, string> = { 1: '7e30211902f3' };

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

  it.each(FACES)('$rank with $gems gems is an emoji that shows them', async (spec) => {
    const png = face(spec);
    const image = await seen(png);
    expect([image.width, image.height]).toEqual([128, 128]);
    expect(png.length).toBeLessThan(256 * 1024);

    // Each gem has one highlight, a triangle that points up: count the tips.
    const lit = image.colours().map((colour) => colour === 0xe6faff);
    const tips = lit.filter(
      (on, at) => on && !lit[at - 1] && ![-130, -129, -128, -127, -126].some((up) => lit[at + up]),
    );
    expect(tips).toHaveLength(spec.gems);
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

  it('differ at 22 px without colour from every face that can share a deck with them', async () => {
    const greys = await Promise.all(FACES.map(async (it) => (await seen(face(it), 22, '#313338')).greys()));
    const alike = FACES.flatMap((one, first) =>
      FACES.slice(0, first).flatMap((other, second) => {
        // A rank's copies with gems all have the same number.
        if (one.rank === other.rank && other.gems > 0) return [];
        const { length } = greys[first]!.filter((grey, at) => Math.abs(grey - greys[second]![at]!) > 80);
        return length > 10 ? [] : `${one.rank}/${one.gems} and ${other.rank}/${other.gems}: ${length}`;
      }),
    );
    expect(alike).toEqual([]);
  });
});
