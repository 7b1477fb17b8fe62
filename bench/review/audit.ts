// Has the coach review a game, and hands all that it says to the checker.
import winningChances from '../../src/features/coach/analysis/chances.js';
import { contrastOf } from '../../src/features/coach/analysis/grades.js';
import { judge } from '../../src/features/coach/analysis/judge.js';
import {
  lessonsOf,
  momentsToExplain,
  turnsOf,
  type Moment,
} from '../../src/features/coach/analysis/lessons.js';
import { explain } from '../../src/games/snarkas/computer/advice/explain.js';
import { meritsOf } from '../../src/games/snarkas/computer/advice/merits.js';
import hintFor from '../../src/games/snarkas/computer/advice/hint.js';
import { formatPlay } from '../../src/games/snarkas/rules/plays.js';
import type { SnarkasState } from '../../src/games/snarkas/rules/types.js';
import { at } from '../../src/lib/lists.js';
import { seededRandom, shuffled } from '../../src/lib/random.js';
import { checkReason } from './checker/reasons.js';
import { checkBadLuck, checkHint, checkMerits } from './checker/remarks.js';

const HINTS_PER_GAME = 4;

export interface Audit {
  readonly reasons: number;
  readonly hints: number;
  readonly faults: string[];
  /** How much of the cost of the costliest mistake its reason covers, and its weightiest fact alone. Null in a clean game. */
  readonly costliest: { readonly cover: number; readonly alone: number } | null;
}

/** Of seat 0. */
export function audit(steps: readonly SnarkasState[], seed: number): Audit {
  const turns = turnsOf(steps).filter(({ view }) => view.turn === 0);
  const moments = turns.flatMap((turn): Moment[] => {
    const judgement = judge(turn.view, turn.play);
    return judgement ? [{ judgement, ...turn }] : [];
  });
  const lessons = lessonsOf(steps, moments, winningChances(steps));
  const { mistakes, unlucky } = lessons;
  const faults: string[] = [];
  const report = (what: string, step: number, found: readonly string[]): unknown =>
    faults.push(...found.map((fault) => `Game ${seed}, step ${step}, ${what}: ${fault}`));

  const findings = momentsToExplain(lessons).flatMap(({ step, view, play, judgement }) => {
    const contrast = contrastOf(play, judgement);
    if (!contrast) {
      report('praise', step, checkMerits(at(steps, step), play, meritsOf(view, play)));
      return [];
    }
    const finding = checkReason(at(steps, step), explain(view, contrast));
    report(`${formatPlay(contrast.better)} over ${formatPlay(contrast.worse)}`, step, finding.faults);
    return [{ cost: judgement.cost, ...finding }];
  });
  if (unlucky) {
    const { step, play, chance } = unlucky;
    const { plays } = at(steps, step + 2);
    report('bad luck', step, checkBadLuck(at(steps, step), play, at(plays, plays.length - 1), chance));
  }
  const hinted = shuffled(turns, seededRandom(seed)).slice(0, HINTS_PER_GAME);
  for (const { step, view } of hinted) report('hint', step, checkHint(at(steps, step), hintFor(view)));

  const [worst] = findings.slice(0, mistakes.length).sort((a, b) => b.cost - a.cost);
  const costliest = worst ? { cover: worst.worth / worst.cost, alone: worst.best / worst.cost } : null;
  return { reasons: findings.length, hints: hinted.length, faults, costliest };
}
