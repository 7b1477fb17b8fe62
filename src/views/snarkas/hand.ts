import type { APIButtonComponent, APISelectMenuOption } from 'discord.js';
import { formatPlay, legalPlays } from '../../games/snarkas/plays.js';
import type { Play, SnarkasView } from '../../games/snarkas/types.js';
import { at } from '../../lists.js';
import { isPerson, isSolo } from '../../tables/record.js';
import type { SnarkasSight } from '../../tables/snarkas-table.js';
import { cardName, type CardEmoji } from '../cards.js';
import {
  ACCENT,
  button,
  customId,
  divider,
  menu,
  MENU_SIZE,
  note,
  panel,
  row,
  text,
  type Message,
} from '../components.js';
import { relativeTime, seatName } from '../words.js';
import { bigCards, cardsLeft, flopLines, IN_A_NUTSHELL, sideName, sideScore } from './parts.js';
import { playLine, playOffer } from './play-words.js';
import { myHandButton } from './table.js';

export interface HandState {
  readonly page: number;
  /** The hand is about to be sent anew, so this copy takes no choice. */
  readonly waiting: boolean;
}

export function snarkasHand(sight: SnarkasSight, seat: number, state: HandState, emoji: CardEmoji): Message {
  const { table, game } = sight;
  if (table.ending) return note(endingWords(sight, seat));
  const player = at(table.seats, seat);
  const away = isPerson(player) && player.presence !== 'here';
  const choosing = game.turn === seat && !away && !state.waiting;
  const recent = recentPlays(sight, seat, emoji);
  return panel(
    choosing ? ACCENT.turn : ACCENT.quiet,
    text(
      `### ${away ? 'The computer is playing for you' : headline(sight, seat)}`,
      `-# ${scores(sight, seat)}`,
    ),
    recent.length > 0 && text(...recent),
    // Starting against the computer skips the lobby, where this is said first.
    choosing && game.turnNumber < table.seats.length && text(`-# ${IN_A_NUTSHELL}`),
    divider(),
    text(flopLines(game.flop, emoji)),
    text(
      `-# YOUR HAND · ${cardsLeft(game)}`,
      game.hand.length > 0 ? bigCards(game.hand, emoji) : '*Empty until the next deal.*',
    ),
    ...(choosing ? choices(sight, state.page, emoji) : [game.hand.length > 0 && row(idleMenu(sight))]),
    away && row(myHandButton(table.id)),
  );
}

/** A ZAP has one play, and its full notation could pass the 100 characters that a value may have. */
function valueOf(play: Play): string {
  return play.card === 'Z' ? 'Z' : formatPlay(play);
}

function choices(
  { table, game }: SnarkasSight,
  wanted: number,
  emoji: CardEmoji,
): (ReturnType<typeof row> | false)[] {
  const plays = legalPlays(game);
  const pages = Math.ceil(plays.length / MENU_SIZE);
  const page = Math.min(Math.max(wanted, 0), pages - 1);
  const options = plays.slice(page * MENU_SIZE, (page + 1) * MENU_SIZE).map((play): APISelectMenuOption => ({
    value: valueOf(play),
    emoji: emoji.get(play.card),
    ...playOffer(play, game.flop),
  }));
  const turnTo = (label: string, to: number): APIButtonComponent =>
    button(label, customId('hand-page', table.id, game.turnNumber, to), 'plain', to < 0 || to >= pages);
  const placeholder = pages > 1 ? `Play a card (page ${page + 1} of ${pages})` : 'Play a card';
  const solo = isSolo(table);
  return [
    row(menu(playMenuId(table.id, game), placeholder, options)),
    (pages > 1 || solo) &&
      row(
        pages > 1 && turnTo('Previous', page - 1),
        pages > 1 && turnTo('Next', page + 1),
        solo && button('Hint', customId('hint', table.id, game.turnNumber)),
      ),
  ];
}

/** Nobody can open it, so it needn't list the plays; Discord wants one option all the same. */
function idleMenu({ table, game }: SnarkasSight): ReturnType<typeof menu> {
  const card = at(game.hand, 0);
  const placeholder = game.turn === game.seat ? 'One moment…' : 'Wait for your turn';
  return menu(playMenuId(table.id, game), placeholder, [{ label: cardName(card), value: card }], true);
}

/** The turn number makes an old menu recognisable, and makes Discord forget the last choice. */
function playMenuId(tableId: string, game: SnarkasView): string {
  return customId('play', tableId, game.turnNumber);
}

function headline({ table, game, deadline }: SnarkasSight, seat: number): string {
  if (game.turn !== seat) return `${seatName(table.seats, game.turn)} to play`;
  return deadline === null ? 'Your turn' : `Your turn · ends ${relativeTime(deadline)}`;
}

function scores({ table, game }: SnarkasSight, seat: number): string {
  const own = game.sides.filter((side) => side.seats.includes(seat));
  const sides = [...own, ...game.sides.filter((side) => !own.includes(side))].map((side) => {
    if (!own.includes(side)) return `${sideName(table.seats, side)} ${sideScore(side)}`;
    const partner = side.seats.find((other) => other !== seat);
    return `You${partner === undefined ? '' : ` & ${seatName(table.seats, partner, 12)}`} ${sideScore(side)}`;
  });
  return [...sides, `goal ${game.options.goal}`].join(' · ');
}

/** The seat's own last play and all since. */
function recentPlays({ table, game }: SnarkasSight, seat: number, emoji: CardEmoji): string[] {
  const own = game.plays.findLastIndex((play) => play.seat === seat);
  if (game.plays.length === 0 && game.rounds.length > 0) return [`Round ${game.rounds.length + 1} is dealt.`];
  return game.plays
    .slice(Math.max(own, 0))
    .map((play) => playLine(play.seat === seat ? 'You' : seatName(table.seats, play.seat), play, emoji));
}

function endingWords({ table }: SnarkasSight, seat: number): string {
  if (table.status === 'stopped') return 'This game was stopped.';
  return table.winners.includes(seat) ? 'Game over: you won!' : 'Game over. The result is in the channel.';
}
