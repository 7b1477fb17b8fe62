import { MARGIN, picture, RAISED, SOFT, WIDTH, type Board } from '../../../art/board.js';
import { box, circle, GOLD, INK, star, WHITE } from '../../../art/pen.js';
import { at } from '../../../lib/lists.js';
import type { ChampionSpec } from './drawing.js';

const ROWS_TOP = 400;
const ROW = 76;
const MEDALS = [GOLD, '#d5dbe8', '#e39a5b'];
const DARK_GOLD = '#e0a400';
/** Across, down and size; each has a twin on the other side of the cup. */
const STARS = [
  [170, -70, 22],
  [250, 10, 15],
  [180, 70, 11],
] as const;

/** A cup, the champion's name, and the first three places. */
export default function championPicture({ caption, podium }: ChampionSpec): Uint8Array {
  const height = ROWS_TOP + podium.length * ROW + MARGIN - 8;
  return picture(height, (board) => {
    board.placed(WIDTH / 2, 146, 1, () => drawCup(board));
    const champion = board.fitName(at(podium, 0).name, 60, WIDTH - 4 * MARGIN);
    board.write(champion, WIDTH / 2, 312, { size: 60, colour: GOLD, align: 'center' });
    board.write(caption, WIDTH / 2, 366, { size: 28, colour: SOFT, align: 'center' });
    podium.forEach(({ name, place, points }, index) => {
      const top = ROWS_TOP + index * ROW;
      const y = top + (ROW - 8) / 2;
      const right = WIDTH - MARGIN - 22;
      board.panel(top, ROW - 8);
      board.inked(circle(60, y, 22), at(MEDALS, index), 2);
      board.write(place, 60, y, { size: 30, colour: INK, align: 'center' });
      board.write(points, right, y, { size: 32, colour: SOFT, align: 'right' });
      board.write(board.fitName(name, 36, right - board.widthOf(points, 32) - 120), 100, y, { size: 36 });
    });
  });
}

function drawCup(board: Board): void {
  board.fill(circle(0, 0, 126), RAISED);
  for (const side of [-1, 1]) {
    for (const [x, y, size] of STARS) board.fill(star(side * x, y, size), size > 20 ? GOLD : WHITE);
    const handle = `M${side * 58}-66H${side * 92}Q${side * 94}-10 ${side * 42}-2`;
    board.stroke(handle, INK, 21);
    board.stroke(handle, DARK_GOLD, 13);
  }
  board.inked('M-12 20H12L20 68H-20Z', DARK_GOLD);
  board.inked(box(-48, 66, 96, 26, 8), GOLD);
  board.inked('M-62-86H62V-44Q58 24 0 32Q-58 24-62-44Z', GOLD);
  board.gem(0, -32, 56);
}
