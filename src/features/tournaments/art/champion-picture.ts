import { MARGIN, picture, RAISED, SOFT, WIDTH, type Board } from '../../../art/board.js';
import { box, circle, GOLD, INK, star, WHITE } from '../../../art/pen.js';
import type { ChampionSpec } from './drawing.js';

const HEIGHT = 250;
const CUP_SCALE = 0.6;
const DARK_GOLD = '#e0a400';
/** Across, down and size; each has a twin on the other side of the cup. */
const STARS = [
  [170, -70, 22],
  [250, 10, 15],
  [180, 70, 11],
] as const;

/** A cup and the champion's name. It is low, so that a phone has room for the standings too. */
export default function championPicture({ caption, name }: ChampionSpec): Uint8Array {
  return picture(HEIGHT, (board) => {
    board.placed(WIDTH / 2, 82, CUP_SCALE, () => drawCup(board));
    const champion = board.fitName(name, 48, WIDTH - 4 * MARGIN);
    board.write(champion, WIDTH / 2, 184, { size: 48, colour: GOLD, align: 'center' });
    board.write(caption, WIDTH / 2, 226, { size: 26, colour: SOFT, align: 'center' });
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
