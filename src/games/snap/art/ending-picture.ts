import { LEFT, MARGIN, PANEL, picture, RIGHT, SOFT, WIDTH, type Board } from '../../../art/board.js';
import { box, GOLD, INK, star, WHITE } from '../../../art/pen.js';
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
const NAME_ROOM = 210;
const CARDS_FROM = LEFT + NAME_ROOM + 14;
const SPREAD_ROOM = 230;

/** The winner, and each player's cards, spread out, and races. Six players get lower rows, to fit one screen. */
export default function endingPicture({ words, players }: EndingSpec): Uint8Array {
  const row = players.length > 4 ? 42 : 60;
  const height = HEADER + LABELS + players.length * row + MARGIN - 6;
  const most = Math.max(1, ...players.map(({ cards }) => cards));
  return picture(height, (board) => {
    drawHeader(board, words.headline, players);
    board.write(words.cards, CARDS_FROM, HEADER + 10, { size: 26, colour: SOFT });
    board.write(words.races, RIGHT, HEADER + 10, { size: 26, colour: SOFT, align: 'right' });
    players.forEach((player, place) =>
      drawPlayer(board, player, most, HEADER + LABELS + place * row, row - 6),
    );
  });
}

/** A pair that has just been slapped down, and the headline. */
function drawHeader(board: Board, headline: string, players: EndingSpec['players']): void {
  const [size, pairRoom] = [52, 130];
  const room = RIGHT - LEFT - pairRoom;
  const winner = players.find(({ won }) => won);
  const nameRoom = Math.max(2 * size, room - board.widthOf(headline.replace(NAME_SLOT, ''), size));
  const line = headline.replace(NAME_SLOT, () => (winner ? board.fitName(winner.name, size, nameRoom) : ''));
  const scale = Math.min(1, room / board.widthOf(line, size));
  const left = (WIDTH - pairRoom - scale * board.widthOf(line, size)) / 2;

  board.fill(star(left + 54, HEADER / 2 + 2, 50, 12, 0.74), ORANGE);
  [HEART, DIAMOND].forEach((suit, index) =>
    board.placed(left + 36 + 36 * index, HEADER / 2 + 2, 1, () => {
      board.context.rotate(index ? 0.25 : -0.25);
      board.inked(box(-22, -31, 44, 62, 7), WHITE, 3);
      board.fill(suit, RED);
    }),
  );
  board.write(line, left + pairRoom, HEADER / 2 + 2, { size: size * scale, colour: winner ? GOLD : WHITE });
}

function drawPlayer(
  board: Board,
  player: EndingSpec['players'][number],
  most: number,
  top: number,
  height: number,
): void {
  const { name, won, cards, gone, racesWon } = player;
  const y = top + height / 2;
  const style = { size: Math.min(36, height - 6), colour: won ? GOLD : WHITE };
  board.fill(box(MARGIN, top, WIDTH - 2 * MARGIN, height, 16), PANEL);
  if (won) board.stroke(box(MARGIN + 1.5, top + 1.5, WIDTH - 2 * MARGIN - 3, height - 3, 15), GOLD, 3);
  board.write(board.fitName(name, style.size, NAME_ROOM), LEFT, y, style);

  const cardHeight = height - 14;
  const cardWidth = 0.72 * cardHeight;
  const step = Math.min(cardWidth / 2, SPREAD_ROOM / most);
  for (const card of range(cards)) {
    const shape = box(CARDS_FROM + card * step, y - cardHeight / 2, cardWidth, cardHeight, 4);
    board.inked(shape, won ? GOLD : ORANGE, 1);
  }
  const spread = cards > 0 ? (cards - 1) * step + cardWidth + 12 : 0;
  board.write(gone ?? String(cards), CARDS_FROM + spread, y, gone ? { ...style, colour: SOFT } : style);

  board.write(String(racesWon), RIGHT - 28, y, { ...style, align: 'right' });
  board.placed(RIGHT - 10, y, style.size / 36, () => {
    board.stroke(BOLT, INK, 4);
    board.fill(BOLT, racesWon > 0 ? GOLD : SOFT);
  });
}
