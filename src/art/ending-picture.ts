import { at, range } from '../lists.js';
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
} from './board.js';
import { drawableName } from './names.js';
import { box, circle, drawGem, fill, GOLD, INK, inked, placed, stroke, WHITE, type Pen } from './pen.js';
import type { EndingSpec } from './picture-spec.js';

const HEADER = 108;
const CHART_HEIGHT = 320;
const ROW = 68;
const ROWS_TOP = HEADER + CHART_HEIGHT + 10;
const LEFT = MARGIN + 18;
const RIGHT = WIDTH - LEFT;
const MOST_ROUND_LABELS = 10;

export function endingHeight({ sides }: EndingSpec): number {
  return ROWS_TOP + sides.length * (ROW + 8) + MARGIN - 8;
}

/** The winner, a chart of each side's total by round, and the final scores, which are the chart's key. */
export function drawEnding(pen: Pen, spec: EndingSpec): void {
  drawBackdrop(pen, endingHeight(spec));
  const ranked = spec.sides
    .map((it, side) => ({ ...it, side, total: it.totals.at(-1) ?? 0 }))
    .sort((a, b) => Number(b.won) - Number(a.won) || b.total - a.total);

  const [winner, ...otherWinners] = ranked.filter(({ won }) => won);
  if (winner && otherWinners.length === 0) drawWinner(pen, winner.name, winner.side);
  else write(pen, 'Game over', WIDTH / 2, HEADER / 2, { size: 54, align: 'center' });

  drawChart(pen, spec, ranked.map(({ side }) => side).reverse());

  ranked.forEach(({ name, side, total, won }, place) => {
    const top = ROWS_TOP + place * (ROW + 8);
    const y = top + ROW / 2;
    drawPanel(pen, top, ROW);
    if (won) stroke(pen, box(MARGIN + 2, top + 2, WIDTH - 2 * MARGIN - 4, ROW - 4, 20), GOLD, 4);
    drawSideMark(pen, side, LEFT + 19, y);
    const gemsLeft = writeGems(pen, String(total), RIGHT, y, { size: 44, colour: won ? GOLD : WHITE });
    write(pen, drawableName(pen, name, side, 38, gemsLeft - LEFT - 72), LEFT + 52, y, { size: 38 });
  });
}

function drawWinner(pen: Pen, name: string, side: number): void {
  const [size, crownRoom] = [52, 84];
  const verb = name.includes(' & ') ? ' win!' : ' wins!';
  const line =
    drawableName(pen, name, side, size, RIGHT - LEFT - crownRoom - widthOf(pen, verb, size)) + verb;
  const left = (WIDTH - crownRoom - widthOf(pen, line, size)) / 2;
  placed(pen, left + 33, HEADER / 2 + 2, 1, () => {
    inked(pen, 'M-26 22-31-14-14 0 0-22 14 0 31-14 26 22Z', GOLD);
    for (const x of [-31, 0, 31]) fill(pen, circle(x, x === 0 ? -24 : -16, 5), GOLD);
    drawGem(pen, 0, 8, 19);
  });
  write(pen, line, left + crownRoom, HEADER / 2 + 2, { size, colour: GOLD });
}

/** Lines are drawn in `order`, so that the winner's lies on top. */
function drawChart(pen: Pen, { goal, sides }: EndingSpec, order: readonly number[]): void {
  const rounds = Math.max(1, ...sides.map(({ totals }) => totals.length));
  const highest = Math.max(goal * 1.1, ...sides.flatMap(({ totals }) => totals));
  const [left, right] = [LEFT + 40, RIGHT - 16];
  const [top, bottom] = [HEADER + 28, HEADER + CHART_HEIGHT - 56];
  const x = (round: number): number => left + ((right - left) * round) / rounds;
  const y = (gems: number): number => bottom - ((bottom - top) * gems) / highest;

  drawPanel(pen, HEADER, CHART_HEIGHT);
  stroke(pen, `M${left} ${bottom}H${right}`, RAISED, 4);
  write(pen, 'Round', LEFT - 2, bottom + 32, { size: 26, colour: SOFT });
  const labelEvery = Math.ceil(rounds / MOST_ROUND_LABELS);
  for (const round of range(rounds + 1).filter((it) => it > 0 && it % labelEvery === 0)) {
    stroke(pen, `M${x(round)} ${top}V${bottom}`, RAISED, 3);
    write(pen, String(round), x(round), bottom + 32, { size: 28, colour: SOFT, align: 'center' });
  }

  const goalLabel = `Goal ${goal}`;
  const labelWidth = widthOf(pen, goalLabel, 28) + 24;
  pen.setLineDash([10, 12]);
  stroke(pen, `M${left} ${y(goal)}H${right}`, GOLD, 4);
  pen.setLineDash([]);
  fill(pen, box(LEFT, y(goal) - 20, labelWidth, 40, 12), GOLD);
  write(pen, goalLabel, LEFT + 12, y(goal), { size: 28, colour: INK });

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
