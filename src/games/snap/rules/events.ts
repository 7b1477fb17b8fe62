import type { LogEntry } from '../../../tables/rules.js';
import type { Card } from './cards.js';
import { cardsHeld } from './draft.js';
import { TOO_QUICK } from './judge.js';
import type { SnapOptions } from './options.js';
import { stepsOf } from './replay.js';
import type { LateEntry, RaceEntry, SnapEntry } from './types.js';

const EVENTS = ['race', 'false-call', 'out', 'leave', 'unstick'] as const;

type Logged = Extract<SnapEntry, { type: (typeof EVENTS)[number] }>;

/** A match that had no race. */
interface Unclaimed {
  readonly type: 'unclaimed';
  readonly card: Card;
  readonly shownAt: number;
}

/** Something that moved cards or a player, other than a flip, or a match that was pressed for only in vain. */
export interface GameEvent {
  readonly entry: Logged | Unclaimed;
  /** How many cards each seat held afterwards; null if none moved, or the log can't be played that far. */
  readonly held: readonly number[] | null;
  /** For a match: the presses that could not win it, one for each seat. */
  readonly late: LateEntry[];
}

type MatchEvent = GameEvent & { readonly entry: RaceEntry | Unclaimed };

/** A game's events, without those of a flip that was taken back. */
export function eventsOf(options: SnapOptions, seatCount: number, log: readonly LogEntry[]): GameEvent[] {
  try {
    const events = played(options, seatCount, log);
    if (events.length > 0) return events;
  } catch {
    // A game that was stopped for a fault may hold a broken log, which is told as it stands.
  }
  return log.filter(isEvent).map((entry) => ({ entry, held: null, late: [] }));
}

function played(options: SnapOptions, seatCount: number, log: readonly LogEntry[]): GameEvent[] {
  const events: GameEvent[] = [];
  let beforeFlip = 0;
  let flip: Omit<Unclaimed, 'type'> | undefined;
  for (const { state, entries } of stepsOf(options, seatCount, log)) {
    if (state.unlogged) beforeFlip = events.length;
    for (const entry of entries) {
      if (entry.type === 'flip') flip = entry;
      if (entry.type === 'take-back') events.length = beforeFlip;
      if (entry.type === 'match' && flip)
        events.push({ entry: { ...flip, type: 'unclaimed' }, held: null, late: [] });
      if (entry.type === 'late') addToMatch(entry, events);
      if (!isEvent(entry)) continue;
      const match = entry.type === 'race' ? events.findLast(isMatch) : undefined;
      const late = match?.entry.type === 'unclaimed' ? match.late.splice(0) : [];
      events.push({ entry, held: state.players.map(cardsHeld), late });
    }
  }
  return events.filter(({ entry, late }) => entry.type !== 'unclaimed' || late.length > 0);
}

/** A press may be logged after the next match has appeared. */
function addToMatch(press: LateEntry, events: readonly GameEvent[]): void {
  const { seat, at = Infinity } = press;
  const match = events.findLast((it): it is MatchEvent => isMatch(it) && at > it.entry.shownAt + TOO_QUICK);
  if (!match) return;
  const known = [...(match.entry.type === 'race' ? match.entry.calls : []), ...match.late];
  if (!known.some((it) => it.seat === seat)) match.late.push(press);
}

function isMatch(event: GameEvent): event is MatchEvent {
  return event.entry.type === 'race' || event.entry.type === 'unclaimed';
}

function isEvent(entry: LogEntry): entry is Logged {
  return EVENTS.some((type) => type === entry.type);
}
