import type { LogEntry } from '../../../tables/rules.js';
import { act, dealt } from './actions.js';
import type { Card } from './cards.js';
import type { SnapOptions } from './options.js';
import type { SnapAction, SnapEntry, SnapState } from './types.js';

/** Plays the log's actions through the rules again. Throws if the rules and the log disagree. */
export function replay(options: SnapOptions, seatCount: number, log: readonly LogEntry[]): SnapState {
  const entries = log as readonly SnapEntry[];
  const deal = entries.find((entry) => entry.type === 'deal');
  if (!deal) throw new Error('The log has no deal');
  const endedAt = entries.find((entry) => entry.type === 'end')?.at ?? 0;
  const shuffles = entries.flatMap((entry) => (entry.type === 'shuffle' ? [entry.cards] : []));

  const shuffle = (cards: readonly Card[]): readonly Card[] => {
    const next = shuffles.shift();
    if (next?.length !== cards.length || !cards.every((card) => next.includes(card)))
      throw new Error(`The log has no shuffle of ${cards.join(' ')}`);
    return next;
  };

  let { state } = dealt(options, seatCount, deal.dealer, deal.deck);
  entries.forEach((entry, index) => {
    for (const action of actionsBehind(entry, state, endedAt)) {
      const step = act(state, action, shuffle);
      if ('refused' in step) throw new Error(`Entry ${index} (${entry.type}) is refused: ${step.refused}`);
      if (action.type === 'shown' || action.type === 'race') {
        if (!step.entries.some((made) => agree(made, entry)))
          throw new Error(`Entry ${index} (${entry.type}) is not what the rules give`);
      }
      state = step.state;
    }
  });
  return state;
}

function actionsBehind(entry: SnapEntry, state: SnapState, endedAt: number): SnapAction[] {
  switch (entry.type) {
    case 'flip':
      return [
        { type: 'flip', at: entry.dealtAt },
        { type: 'shown', at: entry.shownAt },
      ];
    case 'race':
      return [{ ...entry, at: endedAt }];
    case 'false-call':
    case 'take-back':
    case 'no-race':
    case 'leave':
    case 'pause':
    case 'resume':
      return [entry];
    case 'end':
      // An ending that no earlier entry led to came from a count, or from a turn without a flip.
      return state.result ? [] : [{ type: entry.cause === 'counted' ? 'count' : 'flip', at: entry.at }];
    default:
      return [];
  }
}

function agree(made: SnapEntry, logged: SnapEntry): boolean {
  if (made.type === 'flip' && logged.type === 'flip')
    return made.seat === logged.seat && made.card === logged.card;
  return made.type === 'race' && logged.type === 'race' && made.winner === logged.winner;
}
