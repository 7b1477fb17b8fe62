// The words in the pictures. Names are plain text.
import { NAME_SLOT } from '../../../art/side-name.js';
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
  sides: Named<{ totals: readonly number[]; winners: readonly string[] }>,
  t: Language,
): EndingSpec {
  // Of a team, only those who stayed have won.
  const won = sides.filter(({ winners }) => winners.length > 0);
  const [sole] = won.length === 1 ? won : [];
  const count = sole?.winners.length;
  return {
    goal,
    words: {
      headline: count ? t('ending.wins', { names: NAME_SLOT, count }) : t('picture.game-over'),
      round: t('snarkas.picture.axis'),
      goal: t('snarkas.picture.goal', { goal }),
    },
    winner: sole ? pictureName(t, sole.winners, sides.indexOf(sole), everybodyIn(sides)) : null,
    sides: sides.map(({ members, totals, winners }, side) => ({
      name: pictureName(t, members, side, everybodyIn(sides)),
      totals,
      won: winners.length > 0,
    })),
  };
}

function everybodyIn(sides: Named<object>): string[] {
  return sides.flatMap(({ members }) => members);
}
