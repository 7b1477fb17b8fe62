import type { Random } from './random.js';

/** One line of a game's log. A game's replay skips the types that it doesn't know. */
export interface LogEntry {
  readonly type: string;
}

/** What an action led to: the new state, and the log entries that record it. */
export interface Step<State, Entry> {
  readonly state: State;
  readonly entries: readonly Entry[];
}

export interface Refused<Reason extends string> {
  readonly refused: Reason;
}

/** A game's rules: pure functions over plain JSON, with no clock or randomness of their own. */
export interface Game<Options, State, Action, Entry extends LogEntry, View, Reason extends string> {
  readonly minSeats: number;
  readonly maxSeats: number;
  start(options: Options, seatCount: number, random: Random): Step<State, Entry>;
  apply(state: State, action: Action, random: Random): Step<State, Entry> | Refused<Reason>;
  /** All that a seat may see; `null` is a spectator. */
  view(state: State, seat: number | null): View;
  /** The winning seats, or null while the game goes on. */
  winners(state: State): readonly number[] | null;
  /** Rebuilds a game from its log alone. */
  replay(options: Options, seatCount: number, log: readonly LogEntry[]): State;
}
