// What can be drawn. This file is loaded on the main thread, so it must not import the canvas.
import type { SideName } from '../../../art/side-name.js';
import { jobsFor } from '../../../lib/job.js';
import { memoised } from '../../../lib/memo.js';
import type { Face } from '../../../views/game-views.js';
import { cardsOf, gemsOn, USUAL_BOX, type Box } from '../rules/box.js';
import { rankOf, type Card, type Rank } from '../rules/cards.js';
import type { SideScore } from '../rules/types.js';

/** Raise it whenever a face changes, so that running bots upload the deck again; a test fails until you do. */
export const ART_VERSION = 1;

type BonusName = 'snarkases' | 'onCards' | 'mostCards' | 'asters' | 'jolts';

/** A round's score, for 2 or 3 sides. */
export interface RoundSpec {
  readonly goal: number;
  readonly words: Readonly<Record<'round' | 'goal' | 'noGems', string>>;
  readonly sides: readonly {
    readonly name: SideName;
    readonly score: SideScore;
    readonly labels: Readonly<Record<BonusName, string>>;
  }[];
}

/** A game's end. `totals` holds, for each round, the side's total after each play. */
export interface EndingSpec {
  readonly goal: number;
  readonly words: Readonly<Record<'round' | 'goal', string>>;
  readonly sides: readonly {
    readonly name: SideName;
    readonly totals: readonly (readonly number[])[];
    readonly won: boolean;
  }[];
}

/** A card as it is printed. */
export interface FaceSpec {
  readonly rank: Rank;
  readonly gems: number;
}

export const roundDrawing = jobsFor<RoundSpec>('games/snarkas/art/round-picture');
export const endingDrawing = jobsFor<EndingSpec>('games/snarkas/art/ending-picture');
const faceDrawing = jobsFor<FaceSpec>('games/snarkas/art/face-picture');

// Screen readers and notifications say these, and a message may hold sixty of them.
// prettier-ignore
const SPOKEN: Record<Rank, string> = {
  '1': 'one', '2': 'two', '3': 'three', '4': 'four', '5': 'five', '6': 'six', '7': 'seven', '8': 'eight', '9': 'nine',
  '10': 'ten', A: 'Aster', J: 'Jolt', Z: 'Zap',
};

export function faceSpec(card: Card, box: Box): FaceSpec {
  return { rank: rankOf(card), gems: gemsOn([card], box) };
}

/** A new picture needs a new name. Each version adds an underscore, which unlike a number isn't taken for the card's. */
export function emojiName(card: Card, box: Box): string {
  const { rank, gems } = faceSpec(card, box);
  const mention =
    gems === gemsOn([rank], USUAL_BOX) ? '' : `_with_${gems || 'no'}_gem${gems === 1 ? '' : 's'}`;
  return SPOKEN[rank] + mention + '_'.repeat(ART_VERSION - 1);
}

const facesIn = memoised((json: string): readonly Face[] => {
  const box = JSON.parse(json) as Box;
  return cardsOf(box).map((card) => ({
    name: emojiName(card, box),
    drawing: faceDrawing(faceSpec(card, box)),
  }));
});

/** Every redraw asks, and equal boxes get the same list. */
export function facesOf(box: Box): readonly Face[] {
  return facesIn(JSON.stringify(box));
}
