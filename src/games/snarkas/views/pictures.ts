// The words in the pictures. Names are plain text.
import type { Language } from '../../../language/language.js';
import { pictureName } from '../../../views/words.js';
import type { EndingSpec, RoundSpec } from '../art/drawings.js';
import type { SideScore } from '../rules/types.js';

type Named<Side> = readonly (Side & { readonly members: readonly string[] })[];

export function roundSpec(
  round: number,
  goal: number,
  sides: Named<{ score: SideScore }>,
  t: Language,
): RoundSpec {
  return {
    goal,
    words: {
      round: t('snarkas.picture.round', { round }),
      goal: t('snarkas.picture.first-to', { goal }),
      noGems: t('snarkas.picture.no-gems'),
    },
    sides: sides.map(({ members, score }, side) => ({
      name: pictureName(t, members, side, everybodyIn(sides)),
      score,
      labels: {
        snarkases: t('snarkas.picture.snarkases', score),
        onCards: t('snarkas.picture.on-cards'),
        mostCards: t('snarkas.picture.most-cards'),
        asters: t('snarkas.picture.asters'),
        jolts: t('snarkas.picture.jolts'),
      },
    })),
  };
}

export function endingSpec(
  goal: number,
  sides: Named<Omit<EndingSpec['sides'][number], 'name'>>,
  t: Language,
): EndingSpec {
  return {
    goal,
    words: { round: t('snarkas.picture.axis'), goal: t('snarkas.picture.goal', { goal }) },
    sides: sides.map(({ members, totals, won }, side) => ({
      name: pictureName(t, members, side, everybodyIn(sides)),
      totals,
      won,
    })),
  };
}

function everybodyIn(sides: Named<object>): string[] {
  return sides.flatMap(({ members }) => members);
}
