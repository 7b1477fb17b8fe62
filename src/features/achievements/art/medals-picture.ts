import { LEFT, MARGIN, picture, RAISED, RIGHT, SOFT, WIDTH, type Board } from '../../../art/board.js';
import { box, circle, GOLD, INK, star, WHITE } from '../../../art/pen.js';
import { at } from '../../../lib/lists.js';
import type { Medal, MedalsSpec } from './drawing.js';

const COLUMNS = 5;
const CELL = { width: 134, height: 122 };
const SHELF_TOP = 124;
const COLOURS = ['#9a5cf0', '#1f8fe8', '#e8506e', '#1fa97a'];
const FADED = '#6a5fb5';

/** A case of medals: those that are earned in colour, and the others as empty places. */
export default function medalsPicture({ name, title, count, medals }: MedalsSpec): Uint8Array {
  const shelf = Math.ceil(medals.length / COLUMNS) * CELL.height + 20;
  return picture(SHELF_TOP + shelf + MARGIN, (board) => {
    board.write(count, RIGHT, 64, { size: 60, colour: GOLD, align: 'right' });
    const room = RIGHT - LEFT - board.widthOf(count, 60) - 24;
    board.write(board.fitName(name, 48, room), LEFT, 44, { size: 48 });
    board.write(title, LEFT, 94, { size: 30, colour: GOLD });
    board.panel(SHELF_TOP, shelf);
    medals.forEach((medal, index) => {
      const x = WIDTH / 2 + ((index % COLUMNS) - (COLUMNS - 1) / 2) * CELL.width;
      const y = SHELF_TOP + 66 + Math.floor(index / COLUMNS) * CELL.height;
      board.placed(x, y, 1, () => drawMedal(board, medal));
    });
  });
}

function drawMedal(board: Board, { emblem, tag, group, earned }: Medal): void {
  if (earned) {
    board.inked(star(0, 0, 54, 16, 0.88), GOLD, 2);
    board.inked(circle(0, 0, 39), at(COLOURS, group % COLOURS.length), 2);
    board.placed(0, -2, 0.9, () => board.inked(emblem, WHITE, 2));
  } else {
    board.fill(circle(0, 0, 46), INK);
    board.placed(0, -2, 0.9, () => board.fill(emblem, FADED));
  }
  if (!tag) return;
  const width = board.widthOf(tag, 26) + 20;
  board.inked(box(-width / 2, 29, width, 28, 14), earned ? WHITE : RAISED, 2);
  board.write(tag, 0, 43, { size: 26, colour: earned ? INK : SOFT, align: 'center' });
}
