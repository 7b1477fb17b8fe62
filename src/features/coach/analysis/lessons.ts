// What a review picks out of one seat's plays.
import { at } from '../../../lib/lists.js';
import { risksIn } from '../../../games/snarkas/computer/advice/counted.js';
import type { Reason } from '../../../games/snarkas/computer/advice/reason.js';
import { snarkas } from '../../../games/snarkas/rules/game.js';
import { gemsOf } from '../../../games/snarkas/rules/plays.js';
import { sideOf } from '../../../games/snarkas/rules/round.js';
import { ONE_ROUND } from '../../../games/snarkas/rules/scoring.js';
import type { Play, SnarkasState, SnarkasView } from '../../../games/snarkas/rules/types.js';
import { accuracyOf, COSTS, gradeOf, isMistake, type Judgement } from './grades.js';

/** A play, and what its player could see. */
export interface Turn {
  /** The step of the replay that it was made in. */
  readonly step: number;
  readonly view: SnarkasView;
  readonly play: Play;
}

export interface Moment extends Turn {
  readonly judgement: Judgement;
}

/** By step, then by side. */
export type Chances = readonly (readonly number[])[];

export interface Lessons {
  readonly accuracy: number | null;
  readonly best: Moment | null;
  readonly mistakeCount: number;
  /** Those that the game hung on first, and then those that mattered most. */
  readonly mistakes: readonly (Moment & { readonly hung: boolean })[];
  /** The sound play that met the least likely SNARKAS. */
  readonly unlucky: (Moment & { readonly chance: number }) | null;
}

export interface Analysis {
  readonly chances: Chances;
  /** By seat. */
  readonly lessons: readonly Lessons[];
  /** By step, for the mistakes and best plays of the lessons. */
  readonly reasons: ReadonlyMap<number, Reason>;
}

const MISTAKES_SHOWN = 3;
/** A SNARKAS that was likelier than this is no bad luck. */
const UNLIKELY = 0.3;
/** A game hung on a decisive play only if the chart falls this far with it. */
const HUNG_FALL = 0.2;

/** Null where the next step is a deal, or there is none. */
export function turnAt(steps: readonly SnarkasState[], step: number): Turn | null {
  const [state, play] = [steps[step], steps[step + 1]?.plays.at(-1)];
  return state && play ? { step, view: snarkas.view(state, play.seat), play } : null;
}

export function turnsOf(steps: readonly SnarkasState[]): Turn[] {
  return steps.flatMap((_, step) => turnAt(steps, step) ?? []);
}

/** `moments` are one seat's. */
export function lessonsOf(
  steps: readonly SnarkasState[],
  moments: readonly Moment[],
  chances: Chances,
): Lessons {
  const mistakes = moments
    .filter(({ judgement }) => isMistake(judgement))
    .map((moment) => ({ ...moment, hung: moment.judgement.decisive && fallAt(moment, chances) >= HUNG_FALL }))
    .sort((a, b) => Number(b.hung) - Number(a.hung) || weightOf(b, chances) - weightOf(a, chances));
  const [edge, winnings] = [
    ({ judgement }: Moment) => judgement.obvious?.edge ?? 0,
    ({ play, view }: Moment) => gemsOf(play, view) + play.taken.length / 100,
  ];
  // Seeing past the obvious play counts for more than a windfall.
  const [best = null] = moments
    .filter(({ judgement }) => gradeOf(judgement) === 'best' && !judgement.subtle)
    .sort((a, b) => edge(b) - edge(a) || winnings(b) - winnings(a));
  const [unlucky = null] = moments
    .filter(
      ({ judgement, step }) => judgement.cost < COSTS.loose && !judgement.decisive && metSnarkas(steps, step),
    )
    .map((moment) => ({ ...moment, chance: risksIn(moment.view)(moment.play) }))
    .filter(({ chance }) => chance < UNLIKELY)
    .sort((a, b) => a.chance - b.chance);
  return {
    accuracy: accuracyOf(moments.map(({ judgement }) => judgement)),
    best,
    mistakeCount: mistakes.length,
    mistakes: mistakes.slice(0, MISTAKES_SHOWN),
    unlucky,
  };
}

export function momentsToExplain({ mistakes, best }: Lessons): readonly Moment[] {
  return best ? [...mistakes, best] : mistakes;
}

function chanceAt(step: number, { turn, handSizes }: SnarkasView, chances: Chances): number {
  return at(at(chances, step), sideOf(turn, handSizes.length));
}

function fallAt({ step, view }: Turn, chances: Chances): number {
  return chanceAt(step, view, chances) - chanceAt(step + 1, view, chances);
}

/** In a race to a goal, a gem matters half as much once the game is decided. A single round is played for its score. */
function weightOf({ step, view, judgement: { cost } }: Moment, chances: Chances): number {
  if (view.options.goal === ONE_ROUND) return cost;
  const chance = chanceAt(step, view, chances);
  return cost * (0.5 + 2 * chance * (1 - chance));
}

function metSnarkas(steps: readonly SnarkasState[], step: number): boolean {
  return step + 2 < steps.length && (at(steps, step + 2).plays.at(-1)?.snarkas ?? false);
}
