import type { Card } from '../../games/snarkas/cards.js';
import { gemsOf, groupsOf, isSnarkas } from '../../games/snarkas/plays.js';
import { cardFace, cardRow, type CardEmoji } from '../cards.js';
import { gems } from '../words.js';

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

/** A quoted Flop, and what the card collects from it. */
export function worked({ flop, card, choices }: Example, emoji: CardEmoji): string {
  const face = (it: Card): string => cardFace(it, emoji);
  const outcomes = choices.map((taken) => {
    const play = { card, taken };
    const earned = gemsOf(play, flop);
    const groups = groupsOf(play).map((group) => group.map(face).join(' + '));
    const reward = isSnarkas(play, flop) ? ` · **SNARKAS!** ${gems(earned)}` : ` · ${gems(earned)}`;
    return `${groups.join(groups.length > 2 ? ', ' : ' and ')}${earned > 0 ? reward : ''}`;
  });
  return `> Flop \u2002${cardRow(flop, emoji)}\n> Your ${face(card)} collects ${outcomes.join('\n> or ')}`;
}
