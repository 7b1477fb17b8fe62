import type { Language } from '../../../language/language.js';
import { ACCENT, panel, text, type Message } from '../../../views/components.js';
import { explain, type HintReason } from '../computer/hint.js';
import { BONUS } from '../rules/scoring.js';
import type { Play, SnarkasView } from '../rules/types.js';
import { cardName } from './cards.js';
import { playOffer } from './play-words.js';

const REASONS_SHOWN = 4;

/** The play is worded exactly as its option in the menu, so that it is easy to find. */
export function hintMessage(view: SnarkasView, play: Play, t: Language): Message {
  const reasons = explain(view, play).slice(0, REASONS_SHOWN);
  return panel(
    ACCENT.gold,
    text(
      `-# ${t('snarkas.hint.heading')}`,
      `**${playOffer(play, view.flop, t).label}**`,
      ...reasons.map((it) => `- ${why(it, t)}`),
    ),
  );
}

export function why(reason: HintReason, t: Language): string {
  switch (reason.type) {
    case 'snarkas':
    case 'gems':
    case 'keeps-gems':
      return t(`snarkas.why.${reason.type}`, reason);
    case 'squad':
      return t('snarkas.why.squad', { gems: BONUS.squad, ...reason });
    case 'breaks-squad':
      return t('snarkas.why.breaks-squad', reason);
    case 'last-capture':
      return t('snarkas.why.last-capture', reason);
    case 'risk':
      return t(reason.lowest ? 'snarkas.why.lowest-risk' : 'snarkas.why.risk', {
        percent: Math.max(1, Math.round(reason.chance * 100)),
      });
    case 'sets-up-snarkas':
      return t('snarkas.why.sets-up-snarkas', { card: cardName(reason.card, t) });
    case 'cards': {
      const { count, lead } = reason;
      const place = lead === 0 ? 'level' : lead > 0 ? 'ahead' : 'behind';
      return t('snarkas.why.cards', { count, gems: BONUS.mostCards, place, gap: Math.abs(lead) });
    }
    default:
      return t(`snarkas.why.${reason.type}`);
  }
}
