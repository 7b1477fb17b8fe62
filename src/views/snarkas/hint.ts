import { BONUS } from '../../games/snarkas/scoring.js';
import type { Play, SnarkasView } from '../../games/snarkas/types.js';
import { explain, type HintReason } from '../../opponents/snarkas/hint.js';
import { cardName } from '../cards.js';
import { ACCENT, panel, text, type Message } from '../components.js';
import { counted, gems } from '../words.js';
import { playOffer } from './play-words.js';

const REASONS_SHOWN = 4;
const SQUADS = { A: 'Asters', J: 'Jolts' } as const;

/** The play is worded exactly as its option in the menu, so that it is easy to find. */
export function hintMessage(view: SnarkasView, play: Play): Message {
  const reasons = explain(view, play).slice(0, REASONS_SHOWN);
  return panel(
    ACCENT.gold,
    text('-# 💡 TRY THIS', `**${playOffer(play, view.flop).label}**`, ...reasons.map((it) => `- ${why(it)}`)),
  );
}

function why(reason: HintReason): string {
  switch (reason.type) {
    case 'only-play':
      return 'It is your only play.';
    case 'snarkas':
      return `It clears the Flop: a SNARKAS, worth ${gems(reason.gems)}.`;
    case 'gems':
      return `The cards that you get carry ${gems(reason.gems)}.`;
    case 'squad':
      return reason.count === 4
        ? `That makes all four ${SQUADS[reason.robot]}, worth ${gems(BONUS.squad)}.`
        : `You would hold ${reason.count} of the four ${SQUADS[reason.robot]}. All four are worth ${gems(BONUS.squad)}.`;
    case 'breaks-squad':
      return `Nobody else can then get all four ${SQUADS[reason.robot]}.`;
    case 'last-capture':
      return `If nobody collects after you, the ${counted(reason.cards, 'card')} left on the Flop will be yours too.`;
    case 'safe':
      return 'The next player can’t make a SNARKAS of what it leaves.';
    case 'risk': {
      const chance = `a chance of about ${Math.max(1, Math.round(reason.chance * 100))}%`;
      return `It leaves the next player ${chance} of a SNARKAS${reason.lowest ? ', and no play leaves less.' : '.'}`;
    }
    case 'empties-flop':
      return 'The next player has to lay a card on the empty Flop.';
    case 'sets-up-snarkas':
      return `If the Flop stays like that, your ${cardName(reason.card)} makes a SNARKAS.`;
    case 'cards':
      return `It brings ${counted(reason.count, 'card')} towards the ${gems(BONUS.mostCards)} for most cards (${lead(reason.lead)}).`;
    case 'saves-zap':
      return 'It saves your ZAP for a richer Flop.';
    case 'nothing-to-collect':
      return 'None of your cards can collect now.';
    case 'keeps-gems':
      return `It keeps the ${gems(reason.gems)} in your hand out of reach.`;
    case 'waits':
      return 'It keeps your other cards for a better moment.';
  }
}

function lead(cards: number): string {
  if (cards === 0) return 'you would be level';
  return `you would be ${Math.abs(cards)} ${cards > 0 ? 'ahead' : 'behind'}`;
}
