import { dotted } from '../../../views/components.js';
import { gems } from '../../../views/words.js';
import { copiesOf, richestOf, type Box } from '../rules/box.js';
import { isStarred, rankOf, type Card, type GemRank } from '../rules/cards.js';
import { gemsOf, groupsOf, isSnarkas } from '../rules/plays.js';
import { cardFace, cardRow, type CardReader } from './cards.js';

interface Example {
  readonly flop: readonly Card[];
  readonly card: Card;
  /** Everything that the card can collect there, one entry for each choice. */
  readonly choices: readonly (readonly Card[])[];
}

export const EXAMPLES = {
  sum: { flop: ['3', '4', '9'], card: '7', choices: [['3', '4']] },
  groups: { flop: ['2', '6', '8', '9'], card: '8', choices: [['2', '6', '8']] },
  // prettier-ignore
  choice: { flop: ['1', '2', '3', '4', '4'], card: '9', choices: [['1', '4', '4'], ['2', '3', '4']] },
  robots: { flop: ['5', 'A', 'A', 'J'], card: 'A', choices: [['A', 'A']] },
  zap: { flop: ['2*', '9', 'J'], card: 'Z', choices: [['2*', '9', 'J']] },
  snarkas: { flop: ['4', '5'], card: '9', choices: [['4', '5']] },
} as const satisfies Record<string, Example>;

/** With cards that the box has: those with gems where it has too few plain ones, and the reverse. */
export function dealtFrom(box: Box, { flop, card, choices }: Example): Example {
  const dealt = (wanted: Card): Card => {
    const needed = [card, ...flop].filter((it) => it === wanted).length;
    return isStarred(wanted) || copiesOf(wanted, box) < needed
      ? richestOf(rankOf(wanted) as GemRank, box)
      : wanted;
  };
  return { flop: flop.map(dealt), card: dealt(card), choices: choices.map((taken) => taken.map(dealt)) };
}

/** A quoted Flop, and what the card collects from it. */
export function worked(example: Example, reader: CardReader): string {
  const { flop, card, choices } = dealtFrom(reader.box, example);
  const { t } = reader;
  const face = (it: Card): string => cardFace(it, reader);
  const outcomes = choices.map((taken) => {
    const play = { card, taken };
    const earned = gemsOf(play, { flop, options: { gems: reader.box } });
    const groups = groupsOf(play).map((group) => group.map(face).join(' + '));
    const listed = groups.length > 2 ? t.list(groups) : t.and(groups);
    return dotted(
      listed,
      isSnarkas(play, flop)
        ? `${t('snarkas.play.snarkas')} ${gems(t, earned)}`
        : earned > 0 && gems(t, earned),
    );
  });
  const collects = outcomes.join(`\n> ${t('snarkas.rules.or')} `);
  return t('snarkas.rules.example', { flop: cardRow(flop, reader), card: face(card), collects });
}
