import type { RoundResult, SideScore } from '../../games/snarkas/types.js';
import { at } from '../../lists.js';
import { isSolo } from '../../tables/record.js';
import type { SnarkasSight } from '../../tables/snarkas-table.js';
import type { CardEmoji } from '../cards.js';
import { ACCENT, image, panel, text } from '../components.js';
import type { Summary } from '../ending.js';
import type { Notice } from '../screens.js';
import { counted, gems, listed, seatName } from '../words.js';
import { plainSideName, sideName } from './parts.js';
import { playSentence, snarkasShout } from './play-words.js';

/** The message that a round leaves in the channel. */
export function roundNotice({ table, game }: SnarkasSight, index: number, emoji: CardEmoji): Notice {
  const result = at(game.rounds, index);
  const { lastPlay } = result;
  const sides = game.sides.map((side, place) => ({
    name: plainSideName(table.seats, side),
    label: sideName(table.seats, side),
    score: at(result.scores, place),
  }));
  const altText = `Round ${index + 1}. ${sides.map(({ name, score }) => `${name}: ${score.gems} gems (${items(score).join(', ')}), now ${score.total} of ${game.options.goal}.`).join(' ')}`;
  return {
    picture: {
      kind: 'round',
      round: index + 1,
      goal: game.options.goal,
      sides: sides.map(({ name, score }) => ({ name, score })),
    },
    message: (picture) => ({
      ...panel(
        ACCENT.snarkas,
        text(
          `### Round ${index + 1} score`,
          lastPlay.snarkas && snarkasShout(),
          `${playSentence(seatName(table.seats, lastPlay.seat), lastPlay, emoji)}. ${leftovers(result, table.seats)}`.trim(),
        ),
        text(
          ...sides.flatMap(({ label, score }) => [
            `**${label}** +${score.gems} → **${gems(score.total)}**`,
            `-# ${items(score).join(' · ')}`,
          ]),
          tiedAtGoal(result, game.options.goal) && '\nThe lead is shared, so another round decides.',
        ),
        picture && image(picture, altText),
      ),
      ...(picture && { picture }),
    }),
  };
}

export function snarkasSummary({ table, game }: SnarkasSight): Summary {
  const sides = game.sides.map((side, place) => ({
    name: plainSideName(table.seats, side),
    label: sideName(table.seats, side),
    totals: game.rounds.map((round) => at(round.scores, place).total),
    total: side.total,
    won: side.seats.some((seat) => table.winners.includes(seat)),
  }));
  const winners = table.winners.map((seat) => seatName(table.seats, seat));
  const kept = isSolo(table) ? 'practice gems' : 'server gems';
  const lines = [
    winners.length > 0
      ? `## 🏆 ${listed(winners)} ${winners.length > 1 ? 'win' : 'wins'}!`
      : '### Snarkas stopped',
    ...sides.toSorted((a, b) => b.total - a.total).map(({ label, total }) => `**${label}** ${gems(total)}`),
    game.rounds.length > 0
      ? `-# ${counted(game.rounds.length, 'round')} played and kept as ${kept}. See yours with \`/gems\`.`
      : '-# No round was finished, so no gems were won.',
  ];
  if (game.rounds.length === 0) return { lines };
  return {
    lines,
    picture: {
      spec: {
        kind: 'ending',
        goal: game.options.goal,
        sides: sides.map(({ name, totals, won }) => ({ name, totals, won })),
      },
      altText: `Each side's way to ${game.options.goal} gems, round by round. ${sides.map(({ name, totals }) => `${name}: ${totals.join(', ')}.`).join(' ')}`,
    },
  };
}

function items(score: SideScore): string[] {
  return [
    `${score.onCards} on ${counted(score.cardCount, 'card')}`,
    score.snarkases > 0 && `${score.snarkases} for ${score.snarkasCount} SNARKAS`,
    score.mostCards > 0 && `${score.mostCards} for most cards`,
    score.asters > 0 && `${score.asters} for all Asters`,
    score.jolts > 0 && `${score.jolts} for all Jolts`,
  ].filter((item) => item !== false);
}

function leftovers(
  { leftovers: { seat, cards } }: RoundResult,
  seats: SnarkasSight['table']['seats'],
): string {
  if (cards.length === 0) return '';
  if (seat === null) return 'Nobody collected, so the Flop goes to nobody.';
  return `${seatName(seats, seat)} collected last, and gets the ${counted(cards.length, 'card')} left on the Flop.`;
}

function tiedAtGoal({ scores }: RoundResult, goal: number): boolean {
  const best = Math.max(...scores.map((score) => score.total));
  return best >= goal && scores.filter((score) => score.total === best).length > 1;
}
