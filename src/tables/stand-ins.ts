import { isPerson, type Seat } from './record.js';
import type { LogEntry } from './rules.js';

/** The numbers of the turns, from 0, that the computer played in a person's seat. */
export function standInTurns(seats: readonly Seat[], log: readonly LogEntry[]): Set<number> {
  const plays = log.filter(({ type }) => type === 'play') as (LogEntry & { seat: number; by: string })[];
  return new Set(
    plays.flatMap(({ seat, by }, turn) => (isPerson(seats[seat]) && by.startsWith('computer:') ? turn : [])),
  );
}
