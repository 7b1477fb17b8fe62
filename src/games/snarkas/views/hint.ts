import type { Language } from '../../../language/language.js';
import { paragraph, present } from '../../../views/components.js';
import type { Hint } from '../computer/advice/hint.js';
import type { SnarkasView } from '../rules/types.js';
import { bullets, meritSentence, percentOf, playName, reasonSentences } from './reasons.js';

/** Of a line of play, a hand has room for this many. */
const PLAYS_TOLD = 2;

export function hintLines(view: SnarkasView, hint: Hint, t: Language): string {
  const { reason, merits, warning } = hint;
  // A reason that compares the risks has given this one.
  const isWarned = reason?.facts.some(({ type }) => type === 'risk');
  const sentences = present([
    ...(reason ? reasonSentences(view, reason, t, PLAYS_TOLD) : []),
    ...merits.map((merit) => meritSentence(merit, t)),
    warning &&
      !isWarned &&
      t(warning.lowest ? 'snarkas.why.lowest-risk' : 'snarkas.why.warning', {
        percent: percentOf(warning.chance),
      }),
  ]);
  return paragraph(t('snarkas.hint.try', { play: playName(view, hint, t) }), ...bullets(sentences));
}
