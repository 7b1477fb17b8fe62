// The best that each seat's person did in a game.
import { at } from '../../../lib/lists.js';
import type { PublicRecord } from '../../../tables/record.js';
import type { LogEntry } from '../../../tables/rules.js';
import { figuresOf } from './race-counts.js';
import { feats, wasCutShort } from './results.js';
import type { SnapEntry } from './types.js';

/** `cleanRaces`: those of a game that they played out and won without a false call. */
export type Highlights = Partial<Record<'races' | 'racesInRow' | 'cleanRaces' | 'callMs', number>>;

export function highlights({ seats, status, winners }: PublicRecord, log: readonly LogEntry[]): Highlights[] {
  const times = feats(log, seats);
  const isPlayedOut = status === 'finished' && !wasCutShort(log);
  return figuresOf(log, seats.length).map(({ racesWon, falseCalls }, seat) => ({
    races: racesWon,
    racesInRow: longestRun(log as readonly SnapEntry[], seat),
    cleanRaces: isPlayedOut && winners.includes(seat) && falseCalls === 0 ? racesWon : 0,
    callMs: at(times, seat).bestMs ?? undefined,
  }));
}

function longestRun(log: readonly SnapEntry[], seat: number): number {
  let [run, longest] = [0, 0];
  for (const entry of log) {
    if (entry.type === 'race') run = entry.winner === seat ? run + 1 : 0;
    longest = Math.max(longest, run);
  }
  return longest;
}
