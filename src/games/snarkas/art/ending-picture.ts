import {
  LEFT,
  MARGIN,
  picture,
  RAISED,
  RIGHT,
  sideColour,
  SOFT,
  WIDTH,
  type Board,
} from '../../../art/board.js';
import { box, circle, GOLD, INK, WHITE } from '../../../art/pen.js';
import { NAME_SLOT, type SideName } from '../../../art/side-name.js';
import { at, range } from '../../../lib/lists.js';
import type { EndingSpec } from './drawings.js';

const HEADER = 108;
const CHART_HEIGHT = 320;
const ROW = 68;
const ROWS_TOP = HEADER + CHART_HEIGHT + 10;
const MOST_ROUND_LABELS = 10;

/** The winner, a chart of each side's total by round, and the final scores, which are the chart's key. */
export default function endingPicture(spec: EndingSpec): Uint8Array {
  const height = ROWS_TOP + spec.sides.length * (ROW + 8) + MARGIN - 8;
  return picture(height, (board) => drawEnding(board, spec));
}

function drawEnding(board: Board, spec: EndingSpec): void {
  const ranked = spec.sides
    .map((it, side) => ({ ...it, side, total: it.totals.at(-1) ?? 0 }))
    .sort((a, b) => Number(b.won) - Number(a.won) || b.total - a.total);

  if (spec.winner) drawWinner(board, spec.words.headline, spec.winner);
  else board.write(spec.words.headline, WIDTH / 2, HEADER / 2, { size: 54, align: 'center' });

  drawChart(board, spec, ranked.map(({ side }) => side).reverse());

  ranked.forEach(({ name, side, total, won }, place) => {
    const top = ROWS_TOP + place * (ROW + 8);
    const y = top + ROW / 2;
    board.panel(top, ROW);
    if (won) board.stroke(box(MARGIN + 2, top + 2, WIDTH - 2 * MARGIN - 4, ROW - 4, 20), GOLD, 4);
    board.sideMark(side, LEFT + 19, y);
    const gemsLeft = board.writeGems(String(total), RIGHT, y, { size: 44, colour: won ? GOLD : WHITE });
    board.write(board.fitName(name, 38, gemsLeft - LEFT - 72), LEFT + 52, y, { size: 38 });
  });
}

function drawWinner(board: Board, headline: string, name: SideName): void {
  const [size, crownRoom] = [52, 84];
  const room = RIGHT - LEFT - crownRoom - board.widthOf(headline.replace(NAME_SLOT, ''), size);
  const line = headline.replace(NAME_SLOT, () => board.fitName(name, size, room));
  const left = (WIDTH - crownRoom - board.widthOf(line, size)) / 2;
  board.placed(left + 33, HEADER / 2 + 2, 1, () => {
    board.inked('M-26 22-31-14-14 0 0-22 14 0 31-14 26 22Z', GOLD);
    for (const x of [-31, 0, 31]) board.fill(circle(x, x === 0 ? -24 : -16, 5), GOLD);
    board.gem(0, 8, 19);
  });
  board.write(line, left + crownRoom, HEADER / 2 + 2, { size, colour: GOLD });
}

/** Lines are drawn in `order`, so that the winner's lies on top. */
function drawChart(board: Board, { goal, sides, words }: EndingSpec, order: readonly number[]): void {
  const rounds = Math.max(1, ...sides.map(({ totals }) => totals.length));
  const highest = Math.max(goal * 1.1, ...sides.flatMap(({ totals }) => totals));
  const [left, right] = [LEFT + 40, RIGHT - 16];
  const [top, bottom] = [HEADER + 28, HEADER + CHART_HEIGHT - 56];
  const x = (round: number): number => left + ((right - left) * round) / rounds;
  const y = (gems: number): number => bottom - ((bottom - top) * gems) / highest;

  board.panel(HEADER, CHART_HEIGHT);
  board.stroke(`M${left} ${bottom}H${right}`, RAISED, 4);
  board.write(words.round, LEFT - 2, bottom + 32, { size: 26, colour: SOFT });
  const labelEvery = Math.ceil(rounds / MOST_ROUND_LABELS);
  for (const round of range(rounds + 1).filter((it) => it > 0 && it % labelEvery === 0)) {
    board.stroke(`M${x(round)} ${top}V${bottom}`, RAISED, 3);
    board.write(String(round), x(round), bottom + 32, { size: 28, colour: SOFT, align: 'center' });
  }

  if (goal) drawGoal(board, words.goal, left, right, y(goal));

  for (const side of order) {
    const { totals } = at(sides, side);
    const line = [0, ...totals].map((total, round) => `${round ? 'L' : 'M'}${x(round)} ${y(total)}`).join('');
    board.stroke(line, INK, 13);
    board.stroke(line, sideColour(side), 7);
    totals.forEach((total, index) =>
      board.sideMark(side, x(index + 1), y(total), index === totals.length - 1 ? 1.1 : 0.75),
    );
  }
}

function drawGoal(board: Board, label: string, left: number, right: number, y: number): void {
  board.context.setLineDash([10, 12]);
  board.stroke(`M${left} ${y}H${right}`, GOLD, 4);
  board.context.setLineDash([]);
  board.fill(box(LEFT, y - 20, board.widthOf(label, 28) + 24, 40, 12), GOLD);
  board.write(label, LEFT + 12, y, { size: 28, colour: INK });
}
