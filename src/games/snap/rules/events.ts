import type { LogEntry } from '../../../tables/rules.js';
import { cardsHeld } from './draft.js';
import type { SnapOptions } from './options.js';
import { stepsOf } from './replay.js';
import type { SnapEntry } from './types.js';

const EVENTS = ['race', 'false-call', 'out', 'leave', 'unstick'] as const;

/** Something that moved cards or a player, other than a flip. */
export interface GameEvent {
  readonly entry: Extract<SnapEntry, { type: (typeof EVENTS)[number] }>;
  /** How many cards each seat held afterwards; null where the log can't be played that far. */
  readonly held: readonly number[] | null;
}

/** A game's events, without those of a flip that was taken back. */
export function eventsOf(options: SnapOptions, seatCount: number, log: readonly LogEntry[]): GameEvent[] {
  const events: GameEvent[] = [];
  let beforeFlip = 0;
  try {
    for (const { state, entries } of stepsOf(options, seatCount, log)) {
      if (state.unlogged) beforeFlip = events.length;
      if (entries.some(({ type }) => type === 'take-back')) events.length = beforeFlip;
      const held = state.players.map(cardsHeld);
      events.push(...entries.filter(isEvent).map((entry) => ({ entry, held })));
    }
    if (events.length > 0) return events;
  } catch {
    // A game that was stopped for a fault may hold a broken log, which is told as it stands.
  }
  return log.filter(isEvent).map((entry) => ({ entry, held: null }));
}

function isEvent(entry: LogEntry): entry is GameEvent['entry'] {
  return EVENTS.some((type) => type === entry.type);
}
