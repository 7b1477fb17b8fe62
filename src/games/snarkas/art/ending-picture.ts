import {
  drawBackdrop,
  drawPanel,
  drawSideMark,
  MARGIN,
  RAISED,
  sideColour,
  SOFT,
  WIDTH,
  widthOf,
  write,
  writeGems,
} from '../../../art/board.js';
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
  stroke,
  WHITE,
  type Pen,
} from '../../../art/pen.js';
import { png } from '../../../art/png.js';
import { NAME_SLOT, type SideName } from '../../../art/side-name.js';
import { at, range } from '../../../lib/lists.js';
import type { EndingSpec } from './drawings.js';

const HEADER = 108;
const CHART_HEIGHT = 320;
const ROW = 68;
const ROWS_TOP = HEADER + CHART_HEIGHT + 10;
const LEFT = MARGIN + 18;
const RIGHT = WIDTH - LEFT;
const MOST_ROUND_LABELS = 10;

/** The winner, a chart of each side's total by round, and the final scores, which are the chart's key. */
export default function endingPicture(spec: EndingSpec): Uint8Array {
  const height = ROWS_TOP + spec.sides.length * (ROW + 8) + MARGIN - 8;
  return png(WIDTH, height, (pen) => drawEnding(pen, spec, height));
}

function drawEnding(pen: Pen, spec: EndingSpec, height: number): void {
  drawBackdrop(pen, height);
  const ranked = spec.sides
    .map((it, side) => ({ ...it, side, total: it.totals.at(-1) ?? 0 }))
    .sort((a, b) => Number(b.won) - Number(a.won) || b.total - a.total);

  if (spec.winner) drawWinner(pen, spec.words.headline, spec.winner);
  else write(pen, spec.words.headline, WIDTH / 2, HEADER / 2, { size: 54, align: 'center' });

  drawChart(pen, spec, ranked.map(({ side }) => side).reverse());

  ranked.forEach(({ name, side, total, won }, place) => {
    const top = ROWS_TOP + place * (ROW + 8);
    const y = top + ROW / 2;
    drawPanel(pen, top, ROW);
    if (won) stroke(pen, box(MARGIN + 2, top + 2, WIDTH - 2 * MARGIN - 4, ROW - 4, 20), GOLD, 4);
    drawSideMark(pen, side, LEFT + 19, y);
    const gemsLeft = writeGems(pen, String(total), RIGHT, y, { size: 44, colour: won ? GOLD : WHITE });
    write(pen, drawableName(pen, name, 38, gemsLeft - LEFT - 72), LEFT + 52, y, { size: 38 });
  });
}

function drawWinner(pen: Pen, headline: string, name: SideName): void {
  const [size, crownRoom] = [52, 84];
  const room = RIGHT - LEFT - crownRoom - widthOf(pen, headline.replace(NAME_SLOT, ''), size);
  const line = headline.replace(NAME_SLOT, () => drawableName(pen, name, size, room));
  const left = (WIDTH - crownRoom - widthOf(pen, line, size)) / 2;
  placed(pen, left + 33, HEADER / 2 + 2, 1, () => {
    inked(pen, 'M-26 22-31-14-14 0 0-22 14 0 31-14 26 22Z', GOLD);
    for (const x of [-31, 0, 31]) fill(pen, circle(x, x === 0 ? -24 : -16, 5), GOLD);
    drawGem(pen, 0, 8, 19);
  });
  write(pen, line, left + crownRoom, HEADER / 2 + 2, { size, colour: GOLD });
}

/** Lines are drawn in `order`, so that the winner's lies on top. */
function drawChart(pen: Pen, { goal, sides, words }: EndingSpec, order: readonly number[]): void {
  const rounds = Math.max(1, ...sides.map(({ totals }) => totals.length));
  const highest = Math.max(goal * 1.1, ...sides.flatMap(({ totals }) => totals));
  const [left, right] = [LEFT + 40, RIGHT - 16];
  const [top, bottom] = [HEADER + 28, HEADER + CHART_HEIGHT - 56];
  const x = (round: number): number => left + ((right - left) * round) / rounds;
  const y = (gems: number): number => bottom - ((bottom - top) * gems) / highest;

  drawPanel(pen, HEADER, CHART_HEIGHT);
  stroke(pen, `M${left} ${bottom}H${right}`, RAISED, 4);
  write(pen, words.round, LEFT - 2, bottom + 32, { size: 26, colour: SOFT });
  const labelEvery = Math.ceil(rounds / MOST_ROUND_LABELS);
  for (const round of range(rounds + 1).filter((it) => it > 0 && it % labelEvery === 0)) {
    stroke(pen, `M${x(round)} ${top}V${bottom}`, RAISED, 3);
    write(pen, String(round), x(round), bottom + 32, { size: 28, colour: SOFT, align: 'center' });
  }

  const labelWidth = widthOf(pen, words.goal, 28) + 24;
  pen.setLineDash([10, 12]);
  stroke(pen, `M${left} ${y(goal)}H${right}`, GOLD, 4);
  pen.setLineDash([]);
  fill(pen, box(LEFT, y(goal) - 20, labelWidth, 40, 12), GOLD);
  write(pen, words.goal, LEFT + 12, y(goal), { size: 28, colour: INK });

  for (const side of order) {
    const { totals } = at(sides, side);
    const line = [0, ...totals].map((total, round) => `${round ? 'L' : 'M'}${x(round)} ${y(total)}`).join('');
    stroke(pen, line, INK, 13);
    stroke(pen, line, sideColour(side), 7);
    totals.forEach((total, index) =>
      drawSideMark(pen, side, x(index + 1), y(total), index === totals.length - 1 ? 1.1 : 0.75),
    );
  }
}
