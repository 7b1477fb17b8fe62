// Draws the pictures that docs/snarkas.md shows. Run `npm run build` first.
import { mkdirSync, writeFileSync } from 'node:fs';
import { createCanvas, loadImage } from '@napi-rs/canvas';
import { faceSpec } from '../dist/src/games/snarkas/art/drawings.js';
import endingPicture from '../dist/src/games/snarkas/art/ending-picture.js';
import facePicture from '../dist/src/games/snarkas/art/face-picture.js';
import roundPicture from '../dist/src/games/snarkas/art/round-picture.js';
import { cardsOf, USUAL_BOX } from '../dist/src/games/snarkas/rules/box.js';
import { endingSpec, roundSpec } from '../dist/src/games/snarkas/views/pictures.js';
import { ENGLISH } from '../dist/src/language/language.js';

const CARDS = cardsOf(USUAL_BOX);

const DARK = '#313338';

function save(name, width, height, draw) {
  const canvas = createCanvas(width, height);
  const pen = canvas.getContext('2d');
  pen.imageSmoothingQuality = 'high';
  pen.fillStyle = DARK;
  pen.fillRect(0, 0, width, height);
  draw(pen);
  mkdirSync('docs/images', { recursive: true });
  writeFileSync(`docs/images/${name}.png`, canvas.encodeSync('png'));
}

const faces = await Promise.all(CARDS.map((card) => loadImage(facePicture(faceSpec(card, USUAL_BOX)))));
save('deck', 844, 304, (pen) => {
  faces.forEach((face, index) =>
    pen.drawImage(face, 10 + (index % 8) * 104, 10 + (index >> 3) * 104, 96, 96),
  );
  pen.fillStyle = '#ffffff';
  pen.fillRect(422, 224, 422, 80);
  for (const left of [16, 438])
    for (const [top, filter] of [
      [236, 'none'],
      [270, 'grayscale(1)'],
    ]) {
      pen.filter = filter;
      faces.forEach((face, index) => pen.drawImage(face, left + index * 26, top, 22, 22));
    }
});

const none = { snarkasCount: 0, snarkases: 0, mostCards: 0, asters: 0, jolts: 0 };
const scores = [
  {
    members: ['Ana'],
    score: { ...none, snarkasCount: 1, snarkases: 10, onCards: 8, mostCards: 3, gems: 21, total: 28 },
  },
  { members: ['Computer'], score: { ...none, onCards: 5, asters: 4, jolts: 4, gems: 13, total: 32 } },
];
// prettier-ignore
const totals = [
  { members: ['Ana'], won: true, totals: [[0, 1, 1, 3, 3, 4, 4, 7], [7, 8, 18, 18, 21, 22, 25, 28], [28, 29, 29, 39, 40, 43, 53, 57]] },
  { members: ['Computer'], won: false, totals: [[1, 1, 11, 11, 14, 15, 15, 19], [20, 20, 20, 24, 27, 27, 31, 32], [33, 36, 36, 37, 41, 44, 44, 45]] },
];
const pngs = [
  roundPicture(roundSpec(2, 50, scores, ENGLISH)),
  endingPicture(endingSpec(50, totals, ENGLISH)),
];
const pictures = await Promise.all(pngs.map((png) => loadImage(png)));
save('score-pictures', 844, 358, (pen) =>
  pictures.forEach((it, index) => {
    const height = (407 * it.height) / it.width;
    pen.drawImage(it, 10 + index * 417, (358 - height) / 2, 407, height);
  }),
);
