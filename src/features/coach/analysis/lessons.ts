// What a review picks out of one seat's plays.
import { at } from '../../../lib/lists.js';
import { riskOf } from '../../../games/snarkas/computer/hint.js';
import { snarkas } from '../../../games/snarkas/rules/game.js';
import { gemsOf } from '../../../games/snarkas/rules/plays.js';
import type { Play, SnarkasState, SnarkasView } from '../../../games/snarkas/rules/types.js';
import { accuracyOf, COSTS, gradeOf, isMistake, type Judgement } from './grades.js';

/** A play, and what its player could see. */
export interface Turn {
  /** The step of the replay that it was made in. */
  readonly step: number;
  readonly view: SnarkasView;
  readonly play: Play;
}

export interface Analysis {
  /** By step, then by side. */
  readonly chances: readonly (readonly number[])[];
  /** By step, for the plays that had a choice. */
  readonly judgements: ReadonlyMap<number, Judgement>;
}

export interface Moment extends Turn {
  readonly judgement: Judgement;
}

export interface Lessons {
  readonly accuracy: number | null;
  readonly best: Moment | null;
  readonly mistakeCount: number;
  /** The costliest first. */
  readonly costliest: readonly Moment[];
  /** The sound play that met the least likely SNARKAS. */
  readonly unlucky: (Moment & { readonly chance: number }) | null;
}

const MISTAKES_SHOWN = 3;
/** A SNARKAS that was likelier than this is no bad luck. */
const UNLIKELY = 0.4;

/** Null where the next step is a deal, or there is none. */
export function turnAt(steps: readonly SnarkasState[], step: number): Turn | null {
  const [state, play] = [steps[step], steps[step + 1]?.plays.at(-1)];
  return state && play ? { step, view: snarkas.view(state, play.seat), play } : null;
}

export function turnsOf(steps: readonly SnarkasState[]): Turn[] {
  return steps.flatMap((_, step) => turnAt(steps, step) ?? []);
}

export function lessonsOf(
  steps: readonly SnarkasState[],
  turns: readonly Turn[],
  analysis: Analysis,
): Lessons {
  const moments = turns.flatMap((turn) => {
    const judgement = analysis.judgements.get(turn.step);
    return judgement ? [{ ...turn, judgement }] : [];
  });
  const mistakes = moments.filter(({ judgement }) => isMistake(judgement));
  const [edge, winnings] = [
    ({ judgement }: Moment) => judgement.obvious?.edge ?? 0,
    ({ play, view }: Moment) => gemsOf(play, view) + play.taken.length / 100,
  ];
  // Seeing past the obvious play counts for more than a windfall.
  const [best = null] = moments
    .filter(({ judgement }) => gradeOf(judgement) === 'best')
    .sort((a, b) => edge(b) - edge(a) || winnings(b) - winnings(a));
  const [unlucky = null] = moments
    .filter(
      ({ judgement, step }) => judgement.cost < COSTS.loose && !judgement.decisive && metSnarkas(steps, step),
    )
    .map((moment) => ({ ...moment, chance: riskOf(moment.view, moment.play) }))
    .filter(({ chance }) => chance < UNLIKELY)
    .sort((a, b) => a.chance - b.chance);
  return {
    accuracy: accuracyOf(moments.map(({ judgement }) => judgement)),
    best,
    mistakeCount: mistakes.length,
    costliest: mistakes
      .sort(
        ({ judgement: a }, { judgement: b }) => Number(b.decisive) - Number(a.decisive) || b.cost - a.cost,
      )
      .slice(0, MISTAKES_SHOWN),
    unlucky,
  };
}

function metSnarkas(steps: readonly SnarkasState[], step: number): boolean {
  return step + 2 < steps.length && (at(steps, step + 2).plays.at(-1)?.snarkas ?? false);
}
