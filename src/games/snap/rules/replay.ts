import type { LogEntry } from '../../../tables/rules.js';
import { act, dealt, type SnapStep } from './actions.js';
import type { Card } from './cards.js';
import type { SnapOptions } from './options.js';
import type { SnapAction, SnapEntry, SnapState } from './types.js';

/** Plays the log's actions through the rules again. Throws if the rules and the log disagree. */
export function replay(options: SnapOptions, seatCount: number, log: readonly LogEntry[]): SnapState {
  let last: SnapState | undefined;
  for (const { state } of stepsOf(options, seatCount, log)) last = state;
  if (!last) throw new Error('The log has no deal');
  return last;
}

/** The deal, and each step after it. An entry that only tells of something is a step that changes nothing. */
export function* stepsOf(
  options: SnapOptions,
  seatCount: number,
  log: readonly LogEntry[],
): Generator<SnapStep> {
  const entries = log as readonly SnapEntry[];
  const deal = entries.find((entry) => entry.type === 'deal');
  if (!deal) return;
  const endedAt = entries.find((entry) => entry.type === 'end')?.at ?? 0;
  const shuffles = entries.flatMap((entry) => (entry.type === 'shuffle' ? [entry.cards] : []));

  const shuffle = (cards: readonly Card[]): readonly Card[] => {
    const next = shuffles.shift();
    if (next?.length !== cards.length || !cards.every((card) => next.includes(card)))
      throw new Error(`The log has no shuffle of ${cards.join(' ')}`);
    return next;
  };

  let last = dealt(options, seatCount, deal.dealer, deal.deck, deal.rulesVersion ?? 1);
  yield last;
  for (const [index, entry] of entries.entries()) {
    if (entry.type === 'match' || entry.type === 'late') yield { state: last.state, entries: [entry] };
    const made: SnapEntry[] = [];
    for (const action of actionsBehind(entry, last.state, endedAt)) {
      // A flip that ends the game is logged at once.
      if (action.type === 'shown' && last.state.result) break;
      const step = act(last.state, action, shuffle);
      if ('refused' in step) throw new Error(`Entry ${index} (${entry.type}) is refused: ${step.refused}`);
      made.push(...step.entries);
      yield (last = step);
    }
    if ((entry.type === 'flip' || entry.type === 'race') && !made.some((it) => agree(it, entry)))
      throw new Error(`Entry ${index} (${entry.type}) is not what the rules give`);
  }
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
