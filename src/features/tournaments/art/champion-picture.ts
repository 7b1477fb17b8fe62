import { drawBackdrop, drawPanel, MARGIN, RAISED, SOFT, WIDTH, widthOf, write } from '../../../art/board.js';
import { drawableName } from '../../../art/names.js';
import {
  box,
  circle,
  drawGem,
  fill,
  GOLD,
  INK,
  inked,
  placed,
  star,
  stroke,
  WHITE,
  type Pen,
} from '../../../art/pen.js';
import { png } from '../../../art/png.js';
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
  return png(WIDTH, height, (pen) => {
    drawBackdrop(pen, height);
    placed(pen, WIDTH / 2, 146, 1, () => drawCup(pen));
    const champion = drawableName(pen, at(podium, 0).name, 60, WIDTH - 4 * MARGIN);
    write(pen, champion, WIDTH / 2, 312, { size: 60, colour: GOLD, align: 'center' });
    write(pen, caption, WIDTH / 2, 366, { size: 28, colour: SOFT, align: 'center' });
    podium.forEach(({ name, place, points }, index) => {
      const top = ROWS_TOP + index * ROW;
      const y = top + (ROW - 8) / 2;
      const right = WIDTH - MARGIN - 22;
      drawPanel(pen, top, ROW - 8);
      inked(pen, circle(60, y, 22), at(MEDALS, index), 2);
      write(pen, place, 60, y, { size: 30, colour: INK, align: 'center' });
      write(pen, points, right, y, { size: 32, colour: SOFT, align: 'right' });
      write(pen, drawableName(pen, name, 36, right - widthOf(pen, points, 32) - 120), 100, y, { size: 36 });
    });
  });
}

function drawCup(pen: Pen): void {
  fill(pen, circle(0, 0, 126), RAISED);
  for (const side of [-1, 1]) {
    for (const [x, y, size] of STARS) fill(pen, star(side * x, y, size), size > 20 ? GOLD : WHITE);
    const handle = `M${side * 58}-66H${side * 92}Q${side * 94}-10 ${side * 42}-2`;
    stroke(pen, handle, INK, 21);
    stroke(pen, handle, DARK_GOLD, 13);
  }
  inked(pen, 'M-12 20H12L20 68H-20Z', DARK_GOLD);
  inked(pen, box(-48, 66, 96, 26, 8), GOLD);
  inked(pen, 'M-62-86H62V-44Q58 24 0 32Q-58 24-62-44Z', GOLD);
  drawGem(pen, 0, -32, 56);
}
