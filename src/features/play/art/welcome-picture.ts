import { MARGIN, picture, RAISED, type Board } from '../../../art/board.js';
import { box, circle, GOLD, star, WHITE } from '../../../art/pen.js';
import { drawFace, FACE_SIZE } from '../../../games/snarkas/art/faces.js';

const HEIGHT = 280;
const ORANGE = '#f97316';
const RED = '#e11d48';
const HAND = [
  { rank: '7', gems: 0 },
  { rank: 'J', gems: 0 },
  { rank: '10', gems: 3 },
  { rank: 'A', gems: 0 },
] as const;
const HEART = 'M0 13C-22-3-9-19 0-7 9-19 22-3 0 13Z';
const DIAMOND = 'M0-16 12 0 0 16-12 0Z';
/** Across, down and size. */
const GEMS = [
  [62, 58, 40],
  [420, 226, 46],
  [404, 52, 30],
] as const;
const STARS = [
  [56, 232, 11],
  [456, 78, 9],
  [672, 48, 13],
  [668, 236, 9],
] as const;

/** A hand of Snarkas, and a pair that has just been snapped. It has no words, so it serves every language. */
export default function welcomePicture(): Uint8Array {
  return picture(HEIGHT, (board) => {
    board.panel(MARGIN, HEIGHT - 2 * MARGIN);
    board.fill(circle(230, HEIGHT / 2, 112), RAISED);
    HAND.forEach((face, index) =>
      turned(board, 230, 560, 0.2 * (index - 1.5), () =>
        board.placed(-0.45 * FACE_SIZE, -490, 0.9, () => drawFace(board, face)),
      ),
    );
    board.fill(star(564, HEIGHT / 2, 112, 12, 0.76), ORANGE);
    [HEART, DIAMOND].forEach((suit, index) =>
      turned(board, 528 + 72 * index, HEIGHT / 2, index ? 0.22 : -0.22, () => {
        board.inked(box(-46, -66, 92, 132, 12), WHITE);
        board.write('Q', -4, -24, { size: 62, colour: RED, align: 'center' });
        board.placed(-4, 34, 1.4, () => board.fill(suit, RED));
      }),
    );
    for (const [x, y, size] of GEMS) board.gem(x, y, size);
    for (const [x, y, size] of STARS) board.fill(star(x, y, size), GOLD);
  });
}

function turned(board: Board, x: number, y: number, angle: number, draw: () => void): void {
  board.placed(x, y, 1, () => {
    board.context.rotate(angle);
    draw();
  });
}
