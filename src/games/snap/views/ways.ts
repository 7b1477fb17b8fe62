import type { Way } from '../../../views/game-views.js';
import { VARIANTS, type SnapOptions } from '../rules/options.js';

export const WAYS: readonly Way<SnapOptions>[] = [
  {
    id: 'lively',
    // Every seventh card is a Jack, however many play. Two players wait nearly twice as long for a pair.
    options: () => ({ variant: 'slapjack', deck: 'short', pace: 'fast', flip: 'auto', minutes: 3 }),
    name: (t) => t('snap.way.lively'),
    about: about('lively'),
  },
  {
    id: 'family',
    options: ({ pace }) => ({
      variant: 'classic',
      deck: 'pictures',
      pace: pace === 'gentle' ? pace : 'slow',
    }),
    name: (t) => t('snap.way.family'),
    about: about('family'),
  },
  ...VARIANTS.map((variant): Way<SnapOptions> => ({
    id: variant,
    options: () => ({ variant }),
    name: (t) => t('snap.option.variant.label', { value: variant }),
    about: about(variant),
  })),
];

function about(way: 'lively' | 'family' | SnapOptions['variant']): Way<SnapOptions>['about'] {
  return ({ minutes, deck }, t) =>
    `${t(`snap.way.${way}.about`, { deck })} ${t('snap.way.length', { minutes })}`;
}
