import {
  drawBackdrop,
  drawPanel,
  drawSideMark,
  MARGIN,
  RAISED,
  sideColour,
  SOFT,
  WIDTH,
  write,
} from '../../../art/board.js';
import { drawableName } from '../../../art/names.js';
import { circle, GOLD, INK, inked, star, stroke, WHITE, type Pen } from '../../../art/pen.js';
import { png } from '../../../art/png.js';
import { at } from '../../../lib/lists.js';
import type { ChancesSpec } from './drawing.js';

const HEADER = 80;
const CHART_HEIGHT = 380;
const KEY_ROW = 48;
const LEFT = MARGIN + 18;
const [CHART_LEFT, CHART_RIGHT] = [LEFT + 82, WIDTH - LEFT - 8];
const [TOP, BOTTOM] = [HEADER + 32, HEADER + CHART_HEIGHT - 64];
/** The least room that a round's label needs. */
const LABEL_ROOM = 130;

/** Each side's winning chances, play by play. */
export default function chancesPicture(spec: ChancesSpec): Uint8Array {
  const height = HEADER + CHART_HEIGHT + spec.sides.length * KEY_ROW + 2 * MARGIN;
  return png(WIDTH, height, (pen) => {
    drawBackdrop(pen, height);
    write(pen, spec.title, LEFT, HEADER / 2 + 2, { size: 44 });
    drawPanel(pen, HEADER, CHART_HEIGHT);
    drawChart(pen, spec);
    spec.sides.forEach(({ name }, side) => {
      const y = HEADER + CHART_HEIGHT + MARGIN + (side + 0.5) * KEY_ROW;
      drawSideMark(pen, side, LEFT + 17, y);
      write(pen, drawableName(pen, name, 34, WIDTH - 2 * LEFT - 52), LEFT + 50, y, { size: 34 });
    });
  });
}

function drawChart(pen: Pen, { sides, own, scale, rounds, marks }: ChancesSpec): void {
  const last = Math.max(1, at(sides, own).chances.length - 1);
  const x = (step: number): number => CHART_LEFT + ((CHART_RIGHT - CHART_LEFT) * step) / last;
  const y = (chance: number): number => BOTTOM - (BOTTOM - TOP) * chance;

  scale.forEach((label, index) => {
    const level = y(index / (scale.length - 1));
    stroke(pen, `M${CHART_LEFT} ${level}H${CHART_RIGHT}`, RAISED, 3);
    write(pen, label, CHART_LEFT - 16, level, { size: 26, colour: SOFT, align: 'right' });
  });
  let free = 0;
  for (const { step, label } of rounds) {
    stroke(pen, `M${x(step)} ${TOP}V${BOTTOM}`, RAISED, 3);
    if (x(step) < free || x(step) + LABEL_ROOM > WIDTH - MARGIN) continue;
    write(pen, label, x(step), BOTTOM + 38, { size: 26, colour: SOFT });
    free = x(step) + LABEL_ROOM;
  }

  for (const side of [...sides.keys()].sort((a, b) => Number(a === own) - Number(b === own))) {
    const { chances } = at(sides, side);
    const line = chances.map((chance, step) => `${step ? 'L' : 'M'}${x(step)} ${y(chance)}`).join('');
    if (side === own) stroke(pen, line, INK, 12);
    stroke(pen, line, sideColour(side), side === own ? 7 : 4);
    drawSideMark(pen, side, x(last), y(chances.at(-1) ?? 0), 0.8);
  }
  for (const { step, label } of marks.toReversed()) {
    const [left, top] = [x(step), y(at(at(sides, own).chances, step))];
    inked(
      pen,
      label === null ? star(left, top, 22) : circle(left, top, 18),
      label === null ? GOLD : WHITE,
      3,
    );
    if (label !== null) write(pen, label, left, top, { size: 28, colour: INK, align: 'center' });
  }
}
