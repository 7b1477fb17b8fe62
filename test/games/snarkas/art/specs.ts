import {
  endingDrawing,
  roundDrawing,
  type EndingSpec,
  type RoundSpec,
} from '../../../../src/games/snarkas/art/drawings.js';
import endingPicture from '../../../../src/games/snarkas/art/ending-picture.js';
import roundPicture from '../../../../src/games/snarkas/art/round-picture.js';
import type { SideScore } from '../../../../src/games/snarkas/rules/types.js';
import { endingSpec, roundSpec } from '../../../../src/games/snarkas/views/pictures.js';
import { t } from '../../../support/english.js';

export type PictureSpec = RoundSpec | EndingSpec;

const isRound = (spec: PictureSpec): spec is RoundSpec => 'noGems' in spec.words;
export const drawPng = (spec: PictureSpec) => (isRound(spec) ? roundPicture(spec) : endingPicture(spec));
export const drawingOf = (spec: PictureSpec) => (isRound(spec) ? roundDrawing(spec) : endingDrawing(spec));

export function score(items: Partial<SideScore> = {}, before = 10): SideScore {
  const all = {
    cardCount: 20,
    snarkasCount: 0,
    onCards: 0,
    snarkases: 0,
    mostCards: 0,
    asters: 0,
    jolts: 0,
    ...items,
  };
  const gems = all.onCards + all.snarkases + all.mostCards + all.asters + all.jolts;
  return { ...all, gems, total: before + gems };
}

const EVERY_BONUS = { snarkasCount: 2, snarkases: 20, onCards: 13, mostCards: 3, asters: 4, jolts: 4 };

export function round(names = ['Ana', 'Ben'], sideScore = score(EVERY_BONUS)): RoundSpec {
  return roundSpec(
    2,
    50,
    names.map((name) => ({ members: name.split(' & '), score: sideScore })),
    t,
  );
}

export function ending(names = ['Ana', 'Ben'], rounds = 4): EndingSpec {
  const sides = names.map((name, side) => ({
    members: name.split(' & '),
    totals: Array.from({ length: rounds }, (_, index) =>
      [0.4, 0.5, 1].map((part) => (index + part) * (14 - 4 * side)),
    ),
    won: side === 0,
  }));
  return endingSpec(50, sides, t);
}
