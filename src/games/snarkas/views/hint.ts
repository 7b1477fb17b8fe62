import type { Language } from '../../../language/language.js';
import { paragraph } from '../../../views/components.js';
import { justify, type HintReason } from '../computer/hint.js';
import { boxOf, type Box } from '../rules/box.js';
import { BONUS } from '../rules/scoring.js';
import type { Play, SnarkasView } from '../rules/types.js';
import { cardName } from './cards.js';
import { haul, playOffer } from './play-words.js';

/** With more, the hand would not fit a phone's screen. */
const REASONS_SHOWN = 3;

/** The play is worded exactly as its option in the menu. */
export function hintLines(view: SnarkasView, play: Play, t: Language): string {
  return paragraph(
    t('snarkas.hint.try', { play: playOffer(play, view, t).label }),
    ...justify(view, play)
      .slice(0, REASONS_SHOWN)
      .map((it) => `- ${why(it, boxOf(view.options), t)}`),
  );
}

export function why(reason: HintReason, box: Box, t: Language): string {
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
        percent: percentOf(reason.chance),
      });
    case 'capture-is-risky':
      return t('snarkas.why.capture-is-risky', {
        ...named(reason.capture, box, t),
        percent: percentOf(reason.chance),
      });
    case 'holds-back':
    case 'holds-for-last':
      return t(`snarkas.why.${reason.type}`, { ...named(reason.capture, box, t), gems: reason.gems });
    case 'leaves-bait':
      return t('snarkas.why.leaves-bait', named(reason.capture, box, t));
    case 'sets-up-snarkas':
      return t('snarkas.why.sets-up-snarkas', { card: cardName(reason.card, box, t) });
    case 'cards': {
      const { count, lead } = reason;
      const place = lead === 0 ? 'level' : lead > 0 ? 'ahead' : 'behind';
      return t('snarkas.why.cards', { count, gems: BONUS.mostCards, place, gap: Math.abs(lead) });
    }
    default:
      return t(`snarkas.why.${reason.type}`);
  }
}

function named(capture: Play, box: Box, t: Language): { card: string; taken: string } {
  return { card: cardName(capture.card, box, t), taken: haul(capture, (it) => cardName(it, box, t), t) };
}

/** Never 0 or 100 for what is not certain. */
export function percentOf(chance: number): number {
  return chance <= 0 || chance >= 1 ? chance * 100 : Math.min(99, Math.max(1, Math.round(chance * 100)));
}
