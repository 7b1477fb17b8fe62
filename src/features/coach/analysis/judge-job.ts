import type { Play, SnarkasView } from '../../../games/snarkas/rules/types.js';
import type { Judgement } from './grades.js';
import { judge } from './judge.js';

export interface JudgeRequest {
  readonly view: SnarkasView;
  readonly play: Play;
}

/** Wrapped, because a job's null means that it failed. */
export default function judgeJob({ view, play }: JudgeRequest): { judgement: Judgement | null } {
  return { judgement: judge(view, play) };
}
