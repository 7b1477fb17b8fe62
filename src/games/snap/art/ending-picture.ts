import { drawBackdrop, MARGIN, PANEL, SOFT, WIDTH, widthOf, write } from '../../../art/board.js';
import { drawableName } from '../../../art/names.js';
import { box, fill, GOLD, INK, inked, placed, star, stroke, WHITE, type Pen } from '../../../art/pen.js';
import { png } from '../../../art/png.js';
import { NAME_SLOT } from '../../../art/side-name.js';
import { range } from '../../../lib/lists.js';
import type { EndingSpec } from './drawings.js';

const ORANGE = '#f97316';
const RED = '#e11d48';
const HEART = 'M0 13C-22-3-9-19 0-7 9-19 22-3 0 13Z';
const DIAMOND = 'M0-16 12 0 0 16-12 0Z';
const BOLT = 'M4-16-10 3H-1L-4 16 10-3H1Z';
const HEADER = 104;
const LABELS = 30;
const LEFT = MARGIN + 18;
const RIGHT = WIDTH - LEFT;
const NAME_ROOM = 210;
const CARDS_FROM = LEFT + NAME_ROOM + 14;
const SPREAD_ROOM = 230;

/** The winner, and each player's cards, spread out, and races. Six players get lower rows, to fit one screen. */
export default function endingPicture({ words, players }: EndingSpec): Uint8Array {
  const row = players.length > 4 ? 42 : 60;
  const height = HEADER + LABELS + players.length * row + MARGIN - 6;
  const most = Math.max(1, ...players.map(({ cards }) => cards));
  return png(WIDTH, height, (pen) => {
    drawBackdrop(pen, height);
    drawHeader(pen, words.headline, players);
    write(pen, words.cards, CARDS_FROM, HEADER + 10, { size: 26, colour: SOFT });
    write(pen, words.races, RIGHT, HEADER + 10, { size: 26, colour: SOFT, align: 'right' });
    players.forEach((player, place) => drawPlayer(pen, player, most, HEADER + LABELS + place * row, row - 6));
  });
}

/** A pair that has just been slapped down, and the headline. */
function drawHeader(pen: Pen, headline: string, players: EndingSpec['players']): void {
  const [size, pairRoom] = [52, 130];
  const room = RIGHT - LEFT - pairRoom;
  const winner = players.find(({ won }) => won);
  const nameRoom = Math.max(2 * size, room - widthOf(pen, headline.replace(NAME_SLOT, ''), size));
  const line = headline.replace(NAME_SLOT, () =>
    winner ? drawableName(pen, winner.name, size, nameRoom) : '',
  );
  const scale = Math.min(1, room / widthOf(pen, line, size));
  const left = (WIDTH - pairRoom - scale * widthOf(pen, line, size)) / 2;

  fill(pen, star(left + 54, HEADER / 2 + 2, 50, 12, 0.74), ORANGE);
  [HEART, DIAMOND].forEach((suit, index) =>
    placed(pen, left + 36 + 36 * index, HEADER / 2 + 2, 1, () => {
      pen.rotate(index ? 0.25 : -0.25);
      inked(pen, box(-22, -31, 44, 62, 7), WHITE, 3);
      fill(pen, suit, RED);
    }),
  );
  write(pen, line, left + pairRoom, HEADER / 2 + 2, { size: size * scale, colour: winner ? GOLD : WHITE });
}

function drawPlayer(
  pen: Pen,
  player: EndingSpec['players'][number],
  most: number,
  top: number,
  height: number,
): void {
  const { name, won, cards, gone, racesWon } = player;
  const y = top + height / 2;
  const style = { size: Math.min(36, height - 6), colour: won ? GOLD : WHITE };
  fill(pen, box(MARGIN, top, WIDTH - 2 * MARGIN, height, 16), PANEL);
  if (won) stroke(pen, box(MARGIN + 1.5, top + 1.5, WIDTH - 2 * MARGIN - 3, height - 3, 15), GOLD, 3);
  write(pen, drawableName(pen, name, style.size, NAME_ROOM), LEFT, y, style);

  const cardHeight = height - 14;
  const cardWidth = 0.72 * cardHeight;
  const step = Math.min(cardWidth / 2, SPREAD_ROOM / most);
  for (const card of range(cards)) {
    const shape = box(CARDS_FROM + card * step, y - cardHeight / 2, cardWidth, cardHeight, 4);
    inked(pen, shape, won ? GOLD : ORANGE, 1);
  }
  const spread = cards > 0 ? (cards - 1) * step + cardWidth + 12 : 0;
  write(pen, gone ?? String(cards), CARDS_FROM + spread, y, gone ? { ...style, colour: SOFT } : style);

  write(pen, String(racesWon), RIGHT - 28, y, { ...style, align: 'right' });
  placed(pen, RIGHT - 10, y, style.size / 36, () => {
    stroke(pen, BOLT, INK, 4);
    fill(pen, BOLT, racesWon > 0 ? GOLD : SOFT);
  });
}
