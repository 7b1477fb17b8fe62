import type { Language } from '../../../language/language.js';
import { at } from '../../../lib/lists.js';
import type { Seat } from '../../../tables/record.js';
import { dotted, image, panel, text, type Notice } from '../../../views/components.js';
import type { Reader, Summary } from '../../../views/game-views.js';
import { gems, plainSeatName, seatName } from '../../../views/words.js';
import { endingDrawing, roundDrawing } from '../art/drawings.js';
import { gemsSoFar } from '../rules/results.js';
import type { RoundResult, SideScore } from '../rules/types.js';
import type { SnarkasTableView } from '../table/snarkas-table.js';
import { ACCENT_COLOUR, memberNames, sideName } from './parts.js';
import { endingSpec, roundSpec } from './pictures.js';
import { playSentence, snarkasShout } from './play-words.js';

/** The message that a round leaves in the channel. */
export function roundNotice({ table, game }: SnarkasTableView, index: number, reader: Reader): Notice {
  const { t } = reader;
  const result = at(game.rounds, index);
  const { lastPlay } = result;
  const [round, goal] = [index + 1, game.options.goal];
  const sides = game.sides.map((side, place) => ({
    members: memberNames(t, table.seats, side, plainSeatName),
    label: sideName(t, table.seats, side),
    score: at(result.scores, place),
  }));
  const spoken = sides.map(({ members, score }) =>
    t('snarkas.score.alt-side', {
      name: members.join(' & '),
      items: items(score, t).join(', '),
      goal,
      ...score,
    }),
  );
  return {
    drawing: roundDrawing(roundSpec(round, goal, sides, t)),
    message: (picture) => ({
      ...panel(
        ACCENT_COLOUR,
        text(
          `### ${t('snarkas.score.heading', { round })}`,
          lastPlay.snarkas && snarkasShout(t),
          `${playSentence(seatName(t, table.seats, lastPlay.seat), lastPlay, reader)}. ${leftovers(result, table.seats, t)}`.trim(),
        ),
        text(
          ...sides.flatMap(({ label, score }) => [
            `**${label}** +${score.gems} → **${gems(t, score.total)}**`,
            `-# ${dotted(...items(score, t))}`,
          ]),
          tiedAtGoal(result, goal) && `\n${t('snarkas.score.tied')}`,
        ),
        picture && image(picture, t('snarkas.score.alt', { round, sides: spoken.join(' ') })),
      ),
      ...(picture && { picture }),
    }),
  };
}

export function snarkasSummary({ table, game }: SnarkasTableView, t: Language): Summary {
  const { goal } = game.options;
  const rounds = game.rounds.length;
  const sides = game.sides.map((side, place) => ({
    members: memberNames(t, table.seats, side, plainSeatName),
    totals: game.rounds.map((round) => at(round.scores, place).total),
    winners: memberNames(t, table.seats, side, plainSeatName).filter((_, index) =>
      table.winners.includes(at(side.seats, index)),
    ),
  }));
  // An unfinished round's gems are nobody's to keep, but they tell who was behind.
  const scores = game.sides
    .map((side) => ({ side, soFar: game.winners ? 0 : gemsSoFar(side) }))
    .sort((a, b) => b.side.total + b.soFar - a.side.total - a.soFar)
    .map(({ side, soFar }) =>
      dotted(
        `**${sideName(t, table.seats, side)}** ${gems(t, side.total)}`,
        soFar > 0 && t('snarkas.ending.unfinished', { gems: soFar }),
      ),
    );
  const lines = rounds > 0 ? scores : [...scores, `-# ${t('snarkas.ending.no-round')}`];
  if (rounds === 0) return { lines };
  const spoken = sides.map(({ members, totals }) => `${members.join(' & ')}: ${totals.join(', ')}.`);
  const altText = t('snarkas.ending.alt', { goal, sides: spoken.join(' ') });
  return { lines, picture: { drawing: endingDrawing(endingSpec(goal, sides, t)), altText } };
}

function items(score: SideScore, t: Language): string[] {
  const bonuses = (['snarkases', 'mostCards', 'asters', 'jolts'] as const).filter((name) => score[name] > 0);
  return [
    t('snarkas.score.onCards', score),
    ...bonuses.map((name) => t(`snarkas.score.${name}`, { gems: score[name], count: score.snarkasCount })),
  ];
}

function leftovers({ leftovers: { seat, cards } }: RoundResult, seats: readonly Seat[], t: Language): string {
  if (cards.length === 0) return '';
  if (seat === null) return t('snarkas.score.no-collector');
  return t('snarkas.score.leftovers', { name: seatName(t, seats, seat), count: cards.length });
}

function tiedAtGoal({ scores }: RoundResult, goal: number): boolean {
  const best = Math.max(...scores.map((score) => score.total));
  return best >= goal && scores.filter((score) => score.total === best).length > 1;
}
