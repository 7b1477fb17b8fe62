import { LEFT, MARGIN, picture, RAISED, RIGHT, sideColour, SOFT, type Board } from '../../../art/board.js';
import { box, GOLD, INK, WHITE } from '../../../art/pen.js';
import { at, range } from '../../../lib/lists.js';
import type { EndingSpec } from './drawings.js';

/** Low, so that it fits a phone under the rest of an ending. */
const CHART_HEIGHT = 230;
const KEY_HEIGHT = 58;
const MOST_ROUND_LABELS = 10;

/** The race, play by play. The message above it has the winner and the totals. */
export default function endingPicture(spec: EndingSpec): Uint8Array {
  return picture(MARGIN + CHART_HEIGHT + KEY_HEIGHT, (board) => {
    drawChart(board, spec);
    drawKey(board, spec);
  });
}

function drawChart(board: Board, { goal, sides, words }: EndingSpec): void {
  const rounds = Math.max(1, ...sides.map(({ totals }) => totals.length));
  const highest = Math.max(1, goal * 1.05, ...sides.flatMap(({ totals }) => totals.flat()));
  const [left, right] = [LEFT, RIGHT - 16];
  const [top, bottom] = [MARGIN + 26, MARGIN + CHART_HEIGHT - (rounds > 1 ? 44 : 22)];
  const x = (round: number): number => left + ((right - left) * round) / rounds;
  const y = (gems: number): number => bottom - ((bottom - top) * gems) / highest;

  board.panel(MARGIN, CHART_HEIGHT);
  board.stroke(`M${left} ${bottom}H${right}`, RAISED, 4);
  const labelEvery = Math.ceil(rounds / MOST_ROUND_LABELS);
  for (const round of range(rounds).filter((it) => rounds > 1 && it % labelEvery === 0)) {
    const label = rounds > 4 ? String(round + 1) : `${words.round} ${round + 1}`;
    if (round > 0) board.stroke(`M${x(round)} ${top}V${bottom}`, RAISED, 3);
    board.write(label, x(round + 0.5), bottom + 23, { size: 26, colour: SOFT, align: 'center' });
  }
  if (goal) drawGoal(board, words.goal, left, right, y(goal));

  // The winner's line lies on top.
  for (const side of range(sides.length).sort(
    (a, b) => Number(at(sides, a).won) - Number(at(sides, b).won),
  )) {
    const { totals } = at(sides, side);
    const points = totals.flatMap((plays, round) =>
      plays.map((total, play) => `L${x(round + (play + 1) / plays.length)} ${y(total)}`),
    );
    const line = `M${x(0)} ${y(0)}${points.join('')}`;
    board.stroke(line, INK, 11);
    board.stroke(line, sideColour(side), 6);
    totals.forEach((plays, round) =>
      board.sideMark(side, x(round + 1), y(plays.at(-1) ?? 0), round === rounds - 1 ? 1.1 : 0.6),
    );
  }
}

function drawKey(board: Board, { sides }: EndingSpec): void {
  const width = (RIGHT - LEFT) / sides.length;
  const y = MARGIN + CHART_HEIGHT + KEY_HEIGHT / 2;
  sides.forEach(({ name, won }, side) => {
    const left = LEFT + side * width;
    board.sideMark(side, left + 14, y, 0.85);
    board.write(board.fitName(name, 30, width - 48), left + 38, y, { size: 30, colour: won ? GOLD : WHITE });
  });
}

function drawGoal(board: Board, label: string, left: number, right: number, y: number): void {
  board.context.setLineDash([10, 12]);
  board.stroke(`M${left} ${y}H${right}`, GOLD, 4);
  board.context.setLineDash([]);
  board.fill(box(LEFT, y - 20, board.widthOf(label, 28) + 24, 40, 12), GOLD);
  board.write(label, LEFT + 12, y, { size: 28, colour: INK });
}
