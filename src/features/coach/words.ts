// The pieces that a review and Try again share.
import type { Language } from '../../language/language.js';
import { at } from '../../lib/lists.js';
import { button, customId, note, type Message } from '../../views/components.js';
import { shrinking, squeezing } from '../../views/fit/forms.js';
import type { Reader } from '../../views/game-views.js';
import { relativeTime } from '../../views/words.js';
import { meritsOf } from '../../games/snarkas/computer/advice/merits.js';
import type { Reason } from '../../games/snarkas/computer/advice/reason.js';
import type { Play, SnarkasView } from '../../games/snarkas/rules/types.js';
import { bullets, meritSentence, playName, reasonSentences } from '../../games/snarkas/views/reasons.js';
import { REVIEW_LIMITS, type CoachRefusal } from './coach.js';

const MERITS_SHOWN = 2;
/** How many plays of a line are told, in ever shorter forms of a page. */
const PLAYS_TOLD = [Infinity, 6, 4, 2];

export function reviewButton(gameId: string, t: Language): ReturnType<typeof button> {
  return button(t('coach.review'), customId('review', gameId));
}

export function coachRefusalNote(refusal: CoachRefusal, { t }: Reader): Message {
  if (refusal.type !== 'hourly') return note(t(`coach.refusal.${refusal.type}`));
  return note(t('coach.refusal.hourly', { count: REVIEW_LIMITS.perHour, when: relativeTime(refusal.until) }));
}

/** As the replay counts. */
export function placeOf({ rounds, plays }: SnarkasView, t: Language): string {
  return t('coach.place', { round: rounds.length + 1, play: plays.length + 1 });
}

export function wholeGems(gems: number): number {
  return Math.max(1, Math.round(gems));
}

/** What speaks for a best play: how it beats the obvious one, or else what it does. */
export function praise(
  view: SnarkasView,
  play: Play,
  reason: Reason | null | undefined,
  t: Language,
  mostPlays: number,
): string[] {
  if (!reason) {
    const merits = meritsOf(view, play).slice(0, MERITS_SHOWN);
    return bullets(merits.map((merit) => meritSentence(merit, t)));
  }
  const edge = t('coach.best.edge', { gems: wholeGems(reason.cost), play: playName(view, reason.worse, t) });
  return [
    ...(reason.facts.length > 0 ? [edge] : []),
    ...bullets(reasonSentences(view, reason, t, mostPlays)),
  ];
}

/** The better play, and why. */
export function correction(view: SnarkasView, reason: Reason, t: Language, mostPlays: number): string[] {
  return [
    t('coach.better', { play: playName(view, reason.better, t) }),
    ...bullets(reasonSentences(view, reason, t, mostPlays)),
  ];
}

/** Tells less of a line until the page fits a phone, and then resorts to small print. */
export function withLineToFit(render: (mostPlays: number) => Message): Message {
  const last = PLAYS_TOLD.length - 1;
  return shrinking(last, (cut) => {
    const message = render(at(PLAYS_TOLD, cut));
    return cut < last ? message : squeezing(message);
  });
}
