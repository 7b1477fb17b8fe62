// Whom a slow game must tell of what happened while they weren't looking.
import { isPerson, isSolo, type PublicRecord } from '../record.js';
import type { LogEntry } from '../rules.js';
import { chosenPlays } from '../verdict.js';
import { isSlow } from './times.js';

export function tellsAbsentees(record: PublicRecord): boolean {
  return isSlow(record) && !isSolo(record);
}

/** The person whose seat this is, while the computer has it for their missed turns. */
export function whoLostSeat(record: PublicRecord, seat: number): string | null {
  const person = record.seats[seat];
  const isLost = record.status === 'playing' && isPerson(person) && person.presence === 'away';
  return isLost && tellsAbsentees(record) ? person.userId : null;
}

/** Everybody who stayed in an ended game, but whoever ended it with a play or a command. */
export function whoMissedEnding({ seats, ending }: PublicRecord, log: readonly LogEntry[]): string[] {
  const lastPlayer = ending?.reason === 'played-out' ? chosenPlays(log).at(-1)?.by : undefined;
  return seats
    .filter((_, seat) => seat !== ending?.by)
    .filter(isPerson)
    .filter(({ userId, presence }) => presence !== 'left' && userId !== lastPlayer)
    .map(({ userId }) => userId);
}
