import type { Side } from '../../games/snarkas/types.js';
import { at } from '../../lists.js';
import { isPerson, type Seat } from '../../tables/record.js';
import type { SnarkasSight } from '../../tables/snarkas-table.js';
import type { CardEmoji } from '../cards.js';
import { ACCENT, button, customId, divider, note, panel, row, text, type Message } from '../components.js';
import { counted, gems, relativeTime, seatName } from '../words.js';
import { cardsLeft, flopLines, sideName, sideScore } from './parts.js';
import { playSentence, snarkasShout } from './play-words.js';

export function myHandButton(tableId: string): ReturnType<typeof button> {
  return button('My hand', customId('hand', tableId), 'primary');
}

export function snarkasTable(sight: SnarkasSight, emoji: CardEmoji): Message {
  const { table, game } = sight;
  if (table.ending) return endedTable(sight);
  if (table.shelvedAt !== null) return shelvedTable(sight);
  const last = game.plays.at(-1);
  return panel(
    last?.snarkas ? ACCENT.gold : ACCENT.snarkas,
    text(
      `### Snarkas · round ${game.rounds.length + 1}`,
      `-# First to ${gems(game.options.goal)} · ${cardsLeft(game)}${game.options.must_capture ? ' · must capture' : ''}`,
    ),
    text(flopLines(game.flop, emoji)),
    text(
      last?.snarkas && snarkasShout(),
      last
        ? playSentence(seatName(table.seats, last.seat), last, emoji)
        : `${seatName(table.seats, game.dealer)} dealt.`,
    ),
    divider(),
    text(
      ...game.sides.flatMap((side) => [
        `**${sideName(table.seats, side)}** ${sideScore(side)}`,
        `-# ${takings(side)}`,
      ]),
    ),
    text(turnLine(sight), ...table.seats.map((_, seat) => absence(table.seats, seat))),
    row(myHandButton(table.id), button('Rules', customId('rules', table.id))),
  );
}

/** The ping for a player who is slow to play. */
export function reminder({ table, game, deadline }: SnarkasSight): Message | null {
  const player = at(table.seats, game.turn);
  if (!isPerson(player) || deadline === null) return null;
  const sentence = `<@${player.userId}> it’s your turn. The computer plays a card for you ${relativeTime(deadline)}.`;
  return { ...note(sentence, myHandButton(table.id)), ping: player.userId };
}

function turnLine({ table, game, deadline }: SnarkasSight): string {
  const line = `▶ **${seatName(table.seats, game.turn)}** to play`;
  return deadline === null ? line : `${line} · ends ${relativeTime(deadline)}`;
}

function takings({ collected, snarkasCount }: Side): string {
  if (collected.length === 0) return 'no cards yet this round';
  const robots = (card: string, name: string): string | false => {
    const count = collected.filter((it) => it === card).length;
    return count > 0 && counted(count, name);
  };
  const shouts = snarkasCount > 0 && `${snarkasCount} SNARKAS`;
  return [`took ${collected.length} cards`, robots('A', 'Aster'), robots('J', 'Jolt'), shouts]
    .filter(Boolean)
    .join(', ');
}

function absence(seats: readonly Seat[], seat: number): string | null {
  const player = at(seats, seat);
  if (!isPerson(player) || player.presence === 'here') return null;
  const why = player.presence === 'left' ? 'has left' : 'is away';
  return `-# ${seatName(seats, seat)} ${why}. The computer plays that seat until they press My hand.`;
}

function totals({ table, game }: SnarkasSight): string {
  return game.sides.map((side) => `${sideName(table.seats, side)} ${gems(side.total)}`).join(' · ');
}

function endedTable(sight: SnarkasSight): Message {
  const how = sight.table.status === 'finished' ? 'game over' : 'stopped';
  return panel(ACCENT.quiet, text(`**Snarkas · ${how}**`, totals(sight)));
}

function shelvedTable(sight: SnarkasSight): Message {
  return panel(
    ACCENT.quiet,
    text(
      '**Snarkas · put away**',
      totals(sight),
      '-# My hand, or `/snarkas hand`, brings it back for a week.',
    ),
    row(myHandButton(sight.table.id)),
  );
}
