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
    !reason && merits.length === 0 && !warning?.lowest && t('snarkas.why.no-reason'),
    warning && !isWarned && warningSentence(warning, t),
  ]);
  return paragraph(t('snarkas.hint.try', { play: playName(view, hint, t) }), ...bullets(sentences));
}

function warningSentence({ chance, lowest }: NonNullable<Hint['warning']>, t: Language): string {
  if (chance >= 1) return t(lowest ? 'snarkas.why.no-escape' : 'snarkas.why.sure-risk');
  return t(lowest ? 'snarkas.why.lowest-risk' : 'snarkas.why.warning', { percent: percentOf(chance) });
}
