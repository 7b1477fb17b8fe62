import type { Language } from '../../../language/language.js';
import type { Card, Rank } from '../rules/cards.js';
import type { SnapOptions } from '../rules/options.js';
import type { Call } from '../rules/types.js';
import { cardText, rankName, terms } from './words.js';

interface Example {
  /** In Classic each player's top card; otherwise the one pile, in the order in which it was flipped. */
  readonly cards: readonly Card[];
  readonly pool?: Card;
  /** Irish Snap's count at the last card. */
  readonly count?: Rank;
  readonly call: Call | null;
}

export function matchExamples({ variant, deck }: SnapOptions): Example[] {
  switch (variant) {
    case 'classic':
      return [
        { cards: ['8H', 'JS', '8C'], call: 'snap' },
        { cards: ['8H', 'JH', 'QH'], call: null },
      ];
    case 'single':
      return [
        { cards: ['KD', '9S', '9H'], call: 'snap' },
        { cards: ['9S', 'KD', '9H'], call: null },
      ];
    case 'irish': {
      const [second, third] = deck === 'short' ? (['8', '9'] as const) : (['2', '3'] as const);
      return [
        { cards: ['KD', 'QS', `${third}H`], count: third, call: 'snap' },
        { cards: ['QD', 'QS'], count: second, call: 'snap' },
      ];
    }
    case 'slapjack':
      return [
        { cards: ['9S', 'JH'], call: 'snap' },
        { cards: ['QS', 'QD'], call: null },
      ];
  }
}

export const POOL_EXAMPLE: Example = { cards: ['9S', 'QC'], pool: 'QD', call: 'pool' };

/** All that a first game needs. */
export function lesson(options: SnapOptions, t: Language): string[] {
  const { variant } = options;
  return [
    t(`snap.${variant}.blurb`, terms(options)),
    ...matchExamples(options).map((it) => worked(it, options, t)),
    ...(variant === 'classic' || variant === 'single' ? [t('snap.table.lesson-pool')] : []),
  ];
}

/** A quoted line of cards, and what to do about them. */
export function worked({ cards, pool, count, call }: Example, options: SnapOptions, t: Language): string {
  const faces = cards.map((card) => cardText(card, options));
  const shown = options.variant === 'classic' ? faces.join(' \u2002') : t.list(faces);
  const withPool = pool ? t('snap.rules.with-pool', { cards: shown, pool: cardText(pool, options) }) : shown;
  const withCount = count
    ? t('snap.rules.with-count', { cards: withPool, rank: rankName(count, options, t) })
    : withPool;
  return `> ${withCount} → ${call ? `**${t(`snap.call.${call}`)}**` : t('snap.rules.wait')}`;
}
