// The pieces that a review and Try again share.
import type { Language } from '../../language/language.js';
import { button, customId, note, type Message } from '../../views/components.js';
import type { Reader } from '../../views/game-views.js';
import { relativeTime } from '../../views/words.js';
import { boxOf, type Box } from '../../games/snarkas/rules/box.js';
import type { Card } from '../../games/snarkas/rules/cards.js';
import type { Play, SnarkasView } from '../../games/snarkas/rules/types.js';
import { cardName } from '../../games/snarkas/views/cards.js';
import { percentOf, why } from '../../games/snarkas/views/hint.js';
import { playOffer } from '../../games/snarkas/views/play-words.js';
import { contrast, type Difference } from './analysis/contrast.js';
import { REVIEW_LIMITS, type CoachRefusal } from './coach.js';

const REASONS_SHOWN = 3;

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

/** A play is worded as its option in a hand's menu. */
export function playName(view: SnarkasView, play: Play, t: Language): string {
  return playOffer(play, view, t).label;
}

export function wholeGems(gems: number): number {
  return Math.max(1, Math.round(gems));
}

/** A list of what speaks for `better`. */
export function reasonLines(
  view: SnarkasView,
  worse: Play,
  better: Play,
  t: Language,
  most = REASONS_SHOWN,
): string[] {
  return contrast(view, worse, better)
    .slice(0, most)
    .map((it) => `- ${sentenceOf(it, playName(view, worse, t), boxOf(view.options), t)}`);
}

/** `play` names the worse play. */
function sentenceOf(difference: Difference, play: string, box: Box, t: Language): string {
  const names = (cards: readonly Card[]): string[] => cards.map((card) => cardName(card, box, t));
  switch (difference.type) {
    case 'merit':
      return why(difference.reason, box, t);
    case 'risk':
      return t('coach.why.risk', {
        play,
        cards: t.or(names(difference.cards)),
        worse: percentOf(difference.worse),
        better: percentOf(difference.better),
      });
    case 'keeps':
      return t('coach.why.keeps', { card: cardName(difference.card, box, t) });
    case 'counted':
    case 'flop':
      return t(`coach.why.${difference.type}`, { cards: t.and(names(difference.cards)) });
    default:
      return t(`coach.why.${difference.type}`, { play, ...difference });
  }
}
