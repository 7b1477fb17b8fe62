import { LEFT, MARGIN, picture, RAISED, sideColour, SOFT, WIDTH, type Board } from '../../../art/board.js';
import { circle, GOLD, INK, star, WHITE } from '../../../art/pen.js';
import { at } from '../../../lib/lists.js';
import type { ChancesSpec } from './drawing.js';

const HEADER = 80;
const CHART_HEIGHT = 300;
const KEY_ROW = 48;
const [CHART_LEFT, CHART_RIGHT] = [LEFT + 82, WIDTH - LEFT - 8];
const [TOP, BOTTOM] = [HEADER + 32, HEADER + CHART_HEIGHT - 64];
/** The least room that a round's label needs. */
const LABEL_ROOM = 130;

/** Each side's winning chances, play by play. */
export default function chancesPicture(spec: ChancesSpec): Uint8Array {
  const height = HEADER + CHART_HEIGHT + spec.sides.length * KEY_ROW + 2 * MARGIN;
  return picture(height, (board) => {
    board.write(spec.title, LEFT, HEADER / 2 + 2, { size: 44 });
    board.panel(HEADER, CHART_HEIGHT);
    drawChart(board, spec);
    spec.sides.forEach(({ name }, side) => {
      const y = HEADER + CHART_HEIGHT + MARGIN + (side + 0.5) * KEY_ROW;
      board.sideMark(side, LEFT + 17, y);
      board.write(board.fitName(name, 34, WIDTH - 2 * LEFT - 52), LEFT + 50, y, { size: 34 });
    });
  });
}

function drawChart(board: Board, { sides, own, scale, rounds, marks }: ChancesSpec): void {
  const last = Math.max(1, at(sides, own).chances.length - 1);
  const x = (step: number): number => CHART_LEFT + ((CHART_RIGHT - CHART_LEFT) * step) / last;
  const y = (chance: number): number => BOTTOM - (BOTTOM - TOP) * chance;

  scale.forEach((label, index) => {
    const level = y(index / (scale.length - 1));
    board.stroke(`M${CHART_LEFT} ${level}H${CHART_RIGHT}`, RAISED, 3);
    board.write(label, CHART_LEFT - 16, level, { size: 26, colour: SOFT, align: 'right' });
  });
  let free = 0;
  for (const { step, label } of rounds) {
    board.stroke(`M${x(step)} ${TOP}V${BOTTOM}`, RAISED, 3);
    if (x(step) < free || x(step) + LABEL_ROOM > WIDTH - MARGIN) continue;
    board.write(label, x(step), BOTTOM + 38, { size: 26, colour: SOFT });
    free = x(step) + LABEL_ROOM;
  }

  for (const side of [...sides.keys()].sort((a, b) => Number(a === own) - Number(b === own))) {
    const { chances } = at(sides, side);
    const line = chances.map((chance, step) => `${step ? 'L' : 'M'}${x(step)} ${y(chance)}`).join('');
    if (side === own) board.stroke(line, INK, 12);
    board.stroke(line, sideColour(side), side === own ? 7 : 4);
    board.sideMark(side, x(last), y(chances.at(-1) ?? 0), 0.8);
  }
  for (const { step, label } of marks.toReversed()) {
    const [left, top] = [x(step), y(at(at(sides, own).chances, step))];
    board.inked(
      label === null ? star(left, top, 22) : circle(left, top, 18),
      label === null ? GOLD : WHITE,
      3,
    );
    if (label !== null) board.write(label, left, top, { size: 28, colour: INK, align: 'center' });
  }
}
