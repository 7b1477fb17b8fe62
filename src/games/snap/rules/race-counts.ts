import type { LogEntry } from '../../../tables/rules.js';
import type { FalseCallEntry, Figures, RaceEntry, SnapEntry } from './types.js';

export const NO_FIGURES: Readonly<Figures> = { racesWon: 0, bestMs: null, falseCalls: 0 };

/** Adds a race or a false call to each seat's figures. */
export function tally(figures: readonly Figures[], entry: RaceEntry | FalseCallEntry): void {
  figures.forEach((own, seat) => {
    if (entry.type === 'false-call') {
      if (entry.seat === seat) own.falseCalls++;
      return;
    }
    if (entry.winner === seat) own.racesWon++;
    const call = entry.calls.find((other) => other.seat === seat);
    if (call) own.bestMs = Math.min(call.ms, own.bestMs ?? Infinity);
  });
}

/** Each seat's figures, from the log alone. */
export function figuresOf(log: readonly LogEntry[], seatCount: number): Figures[] {
  const figures = Array.from({ length: seatCount }, () => ({ ...NO_FIGURES }));
  for (const entry of log as readonly SnapEntry[])
    if (entry.type === 'race' || entry.type === 'false-call') tally(figures, entry);
  return figures;
}
