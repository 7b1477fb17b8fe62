// A person's record against the computer.
import { LEVELS, type Level } from '../../../tables/level.js';
import { isPerson, type Seat } from '../../../tables/record.js';

/** After this many wins in a row against a level, the next is offered. */
const WINS_TO_MOVE_UP = 3;

export interface LevelRecord {
  readonly level: Level;
  readonly wins: number;
  readonly losses: number;
  /** Wins since the last loss. */
  readonly streak: number;
}

/** Null if the computers differ in level, or there are none. */
export function levelOf(seats: readonly Seat[]): Level | null {
  const [level = null, other] = new Set(seats.flatMap((seat) => (isPerson(seat) ? [] : [seat.level])));
  return other ? null : level;
}

export interface Promotion {
  readonly from: LevelRecord;
  readonly to: Level;
}

/** What to offer after a win against `level`. */
export function promotionFrom(level: Level | null, records: readonly LevelRecord[]): Promotion | null {
  const from = records.find((it) => it.level === level);
  const to = from && LEVELS[LEVELS.indexOf(from.level) + 1];
  return from && to && from.streak >= WINS_TO_MOVE_UP ? { from, to } : null;
}
