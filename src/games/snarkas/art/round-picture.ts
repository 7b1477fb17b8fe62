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
import { sum } from '../../../lib/lists.js';
import type { SideScore } from '../rules/types.js';
import type { RoundSpec } from './drawings.js';
import { drawFace, FACE_SIZE } from './faces.js';

const HEADER = 84;
const PANEL_HEIGHT = 238;
const LEFT = MARGIN + 18;
const RIGHT = WIDTH - LEFT;
const ICON = 44;

interface Bonus {
  readonly label: string;
  readonly gems: number;
  /** Draws around the origin, ICON across. */
  readonly drawIcon: (pen: Pen) => void;
  readonly shouted?: boolean;
}

/** For each side: what it won this round, and how far that takes it. */
export default function roundPicture(spec: RoundSpec): Uint8Array {
  const height = HEADER + spec.sides.length * (PANEL_HEIGHT + MARGIN);
  return png(WIDTH, height, (pen) => drawRound(pen, spec, height));
}

function drawRound(pen: Pen, spec: RoundSpec, height: number): void {
  const { words } = spec;
  drawBackdrop(pen, height);
  write(pen, words.round, LEFT, 44, { size: 48 });
  writeGems(pen, words.goal, RIGHT, 46, { size: 34, colour: SOFT });

  spec.sides.forEach(({ name, score, labels }, side) => {
    const top = HEADER + side * (PANEL_HEIGHT + MARGIN);
    drawPanel(pen, top, PANEL_HEIGHT);
    drawSideMark(pen, side, LEFT + 17, top + 39);
    const gemsLeft = writeGems(pen, `+${score.gems}`, RIGHT, top + 39, { size: 48, colour: GOLD });
    const nameLeft = LEFT + 48;
    write(pen, drawableName(pen, name, 42, gemsLeft - nameLeft - 20), nameLeft, top + 39, { size: 42 });
    drawBonuses(pen, bonusesOf(score, labels), words.noGems, top + 76);
    drawProgress(pen, score, spec.goal, side, top + 205);
  });
}

function bonusesOf(score: SideScore, labels: RoundSpec['sides'][number]['labels']): Bonus[] {
  const robot = (card: 'A' | 'J') => (pen: Pen) =>
    placed(pen, -ICON / 2, -ICON / 2, ICON / FACE_SIZE, () => drawFace(pen, card));
  const bonuses: Bonus[] = [
    {
      label: labels.snarkases,
      gems: score.snarkases,
      drawIcon: (pen) => inked(pen, star(0, 0, ICON / 2 - 2, 8, 0.62), WHITE, 3),
      shouted: true,
    },
    { label: labels.onCards, gems: score.onCards, drawIcon: (pen) => drawGem(pen, 0, 0, ICON - 4) },
    { label: labels.mostCards, gems: score.mostCards, drawIcon: drawStack },
    { label: labels.asters, gems: score.asters, drawIcon: robot('A') },
    { label: labels.jolts, gems: score.jolts, drawIcon: robot('J') },
  ];
  return bonuses.filter(({ gems }) => gems > 0);
}

function drawStack(pen: Pen): void {
  for (const step of [-1, 0, 1]) inked(pen, box(-12 + 8 * step, -16 + 4 * step, 24, 32, 4), WHITE, 2.5);
}

function drawBonuses(pen: Pen, bonuses: readonly Bonus[], noGems: string, top: number): void {
  const [labelSize, gemsSize, gap, height] = [26, 36, 8, 96];
  if (bonuses.length === 0) write(pen, noGems, LEFT, top + height / 2, { size: 32, colour: SOFT });

  const tiles = bonuses.map((bonus) => {
    const topLine = ICON + 5 + widthOf(pen, `+${bonus.gems}`, gemsSize);
    return { ...bonus, topLine, width: Math.max(topLine, widthOf(pen, bonus.label, labelSize)) + 24 };
  });
  // Only a side that wins every bonus needs shrinking.
  const scale = Math.min(1, (RIGHT - LEFT) / (sum(tiles.map(({ width }) => width + gap)) - gap));
  placed(pen, LEFT, top + (height * (1 - scale)) / 2, scale, () => {
    for (const { label, gems, drawIcon, shouted, topLine, width } of tiles) {
      const start = (width - topLine) / 2;
      fill(pen, box(0, 0, width, height, 14), shouted ? GOLD : RAISED);
      placed(pen, start + ICON / 2, 32, 1, () => drawIcon(pen));
      write(pen, `+${gems}`, start + ICON + 5, 32, { size: gemsSize, colour: shouted ? INK : WHITE });
      write(pen, label, width / 2, 75, { size: labelSize, colour: shouted ? INK : WHITE, align: 'center' });
      pen.translate(width + gap, 0);
    }
  });
}

/** A bar to the goal, on which this round's part is striped. */
function drawProgress(pen: Pen, score: SideScore, goal: number, side: number, y: number): void {
  const [length, height] = [RIGHT - LEFT - 166, 28];
  const reach = (gems: number): number => length * Math.min(1, gems / goal);
  const track = box(LEFT, y - height / 2, length, height, height / 2);
  const before = LEFT + reach(score.total - score.gems);
  const after = LEFT + reach(score.total);

  fill(pen, track, INK);
  pen.save();
  pen.clip(track);
  fill(pen, box(LEFT, y - height, after - LEFT, 2 * height, 0), sideColour(side));
  pen.clip(box(before, y - height, after - before, 2 * height, 0));
  for (let x = before - height; x < after; x += 20) stroke(pen, `M${x} ${y + 20}l28-40`, '#ffffffb0', 8);
  pen.restore();

  const outOf = ` / ${goal}`;
  write(pen, outOf, RIGHT, y + 3, { size: 28, colour: SOFT, align: 'right' });
  write(pen, String(score.total), RIGHT - widthOf(pen, outOf, 28), y - 1, { size: 40, align: 'right' });
}
