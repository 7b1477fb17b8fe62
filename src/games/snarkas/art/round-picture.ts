import { LEFT, MARGIN, picture, RAISED, RIGHT, sideColour, SOFT, type Board } from '../../../art/board.js';
import { box, GOLD, INK, star, WHITE } from '../../../art/pen.js';
import { sum } from '../../../lib/lists.js';
import type { SideScore } from '../rules/types.js';
import type { RoundSpec } from './drawings.js';
import { drawFace, FACE_SIZE } from './faces.js';

const HEADER = 84;
const PANEL_HEIGHT = 238;
const ICON = 44;

interface Bonus {
  readonly label: string;
  readonly gems: number;
  /** Draws around the origin, ICON across. */
  readonly drawIcon: (board: Board) => void;
  readonly shouted?: boolean;
}

/** For each side: what it won this round, and how far that takes it. */
export default function roundPicture(spec: RoundSpec): Uint8Array {
  const height = HEADER + spec.sides.length * (PANEL_HEIGHT + MARGIN);
  return picture(height, (board) => drawRound(board, spec));
}

function drawRound(board: Board, spec: RoundSpec): void {
  const { words } = spec;
  board.write(words.round, LEFT, 44, { size: 48 });
  board.writeGems(words.goal, RIGHT, 46, { size: 34, colour: SOFT });

  spec.sides.forEach(({ name, score, labels }, side) => {
    const top = HEADER + side * (PANEL_HEIGHT + MARGIN);
    board.panel(top, PANEL_HEIGHT);
    board.sideMark(side, LEFT + 17, top + 39);
    const gemsLeft = board.writeGems(`+${score.gems}`, RIGHT, top + 39, { size: 48, colour: GOLD });
    const nameLeft = LEFT + 48;
    board.write(board.fitName(name, 42, gemsLeft - nameLeft - 20), nameLeft, top + 39, { size: 42 });
    drawBonuses(board, bonusesOf(score, labels), words.noGems, top + 76);
    drawProgress(board, score, spec, side, top + 205);
  });
}

function bonusesOf(score: SideScore, labels: RoundSpec['sides'][number]['labels']): Bonus[] {
  const robot = (rank: 'A' | 'J') => (board: Board) =>
    board.placed(-ICON / 2, -ICON / 2, ICON / FACE_SIZE, () => drawFace(board, { rank, gems: 0 }));
  const bonuses: Bonus[] = [
    {
      label: labels.snarkases,
      gems: score.snarkases,
      drawIcon: (board) => board.inked(star(0, 0, ICON / 2 - 2, 8, 0.62), WHITE, 3),
      shouted: true,
    },
    { label: labels.onCards, gems: score.onCards, drawIcon: (board) => board.gem(0, 0, ICON - 4) },
    { label: labels.mostCards, gems: score.mostCards, drawIcon: drawStack },
    { label: labels.asters, gems: score.asters, drawIcon: robot('A') },
    { label: labels.jolts, gems: score.jolts, drawIcon: robot('J') },
  ];
  return bonuses.filter(({ gems }) => gems > 0);
}

function drawStack(board: Board): void {
  for (const step of [-1, 0, 1]) board.inked(box(-12 + 8 * step, -16 + 4 * step, 24, 32, 4), WHITE, 2.5);
}

function drawBonuses(board: Board, bonuses: readonly Bonus[], noGems: string, top: number): void {
  const [labelSize, gemsSize, gap, height] = [26, 36, 8, 96];
  if (bonuses.length === 0) board.write(noGems, LEFT, top + height / 2, { size: 32, colour: SOFT });

  const tiles = bonuses.map((bonus) => {
    const topLine = ICON + 5 + board.widthOf(`+${bonus.gems}`, gemsSize);
    return { ...bonus, topLine, width: Math.max(topLine, board.widthOf(bonus.label, labelSize)) + 24 };
  });
  // Only a side that wins every bonus needs shrinking.
  const scale = Math.min(1, (RIGHT - LEFT) / (sum(tiles.map(({ width }) => width + gap)) - gap));
  board.placed(LEFT, top + (height * (1 - scale)) / 2, scale, () => {
    for (const { label, gems, drawIcon, shouted, topLine, width } of tiles) {
      const start = (width - topLine) / 2;
      board.fill(box(0, 0, width, height, 14), shouted ? GOLD : RAISED);
      board.placed(start + ICON / 2, 32, 1, () => drawIcon(board));
      board.write(`+${gems}`, start + ICON + 5, 32, { size: gemsSize, colour: shouted ? INK : WHITE });
      board.write(label, width / 2, 75, { size: labelSize, colour: shouted ? INK : WHITE, align: 'center' });
      board.context.translate(width + gap, 0);
    }
  });
}

/** A bar to the goal, or without one to the highest total, on which this round's part is striped. */
function drawProgress(board: Board, score: SideScore, spec: RoundSpec, side: number, y: number): void {
  const { goal, sides } = spec;
  const [length, height] = [RIGHT - LEFT - 166, 28];
  const end = goal || Math.max(1, ...sides.map((it) => it.score.total));
  const reach = (gems: number): number => length * Math.min(1, gems / end);
  const track = box(LEFT, y - height / 2, length, height, height / 2);
  const before = LEFT + reach(score.total - score.gems);
  const after = LEFT + reach(score.total);

  board.fill(track, INK);
  board.context.save();
  board.context.clip(track);
  board.fill(box(LEFT, y - height, after - LEFT, 2 * height, 0), sideColour(side));
  board.context.clip(box(before, y - height, after - before, 2 * height, 0));
  for (let x = before - height; x < after; x += 20) board.stroke(`M${x} ${y + 20}l28-40`, '#ffffffb0', 8);
  board.context.restore();

  const outOf = goal ? ` / ${goal}` : '';
  board.write(outOf, RIGHT, y + 3, { size: 28, colour: SOFT, align: 'right' });
  board.write(String(score.total), RIGHT - board.widthOf(outOf, 28), y - 1, { size: 40, align: 'right' });
}
