import type { Random } from '../lib/random.js';
import type { Seat, SideScore } from './record.js';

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

/** A play in a game of turns. The rules log it as an entry of the type `play`. */
export interface TurnAction {
  readonly seat: number;
  /** In the game's own notation, as the hand's menu has it. */
  readonly play: string;
  /** A user id, or `computer:<level>`. Only logged. */
  readonly by: string;
  /** Milliseconds since 1970. Only logged. */
  readonly at: number;
  /** A slow table made it at once, as the seat's only legal play. It counts neither for nor against anybody. */
  readonly forced?: true;
}

/** One stored change of a started game. */
export interface Progress<State> {
  readonly before: State;
  readonly state: State;
  readonly seats: readonly Seat[];
  /** Whether the game ends with it, played out or not. */
  readonly ends: boolean;
  /** Those whom its verdict then names, whatever the rules say. Nobody else is paid for winning. */
  readonly winners: readonly number[];
  /** The whole log, this change included. It is read from the store, so ask only when gems are due. */
  log(): readonly LogEntry[];
}

/** Gems due to a seat. A game credits a person once for each reason, and a computer never. */
export interface Earning {
  readonly seat: number;
  readonly gems: number;
  readonly reason: string;
  /** Makes them practice gems, which they are anyway unless two people took part. */
  readonly practice?: boolean;
}

/** What one seat's person did in a game, whatever its result. */
export interface Feats {
  /** How often they brought off the game's special move. */
  readonly count: number;
  /** Their quickest time, in a game that is `timed`. */
  readonly bestMs: number | null;
}

/** A game's rules: pure functions over plain JSON, with no clock or randomness of their own. */
export interface Rules<
  Options,
  State,
  Action = never,
  Entry extends LogEntry = LogEntry,
  View = unknown,
  Reason extends string = string,
> {
  start(options: Options, seatCount: number, random: Random): Step<State, Entry>;
  apply(state: State, action: Action, random: Random): Step<State, Entry> | Refused<Reason>;
  /** All that a seat may see; `null` is a spectator. */
  view(state: State, seat: number | null): View;
  /** Where a play is chosen in two steps: those that this first step leaves the seat in turn. None if it is no such step. */
  playsAfterPick?(state: State, pick: string): string[];
  /** The winning seats, or null while the game goes on. */
  winners(state: State): readonly number[] | null;
  /** Rebuilds a game from its log alone. Throws if the log can't have happened. */
  replay(options: Options, seatCount: number, log: readonly LogEntry[]): State;
  /** How the sides would stand if the game ended now. */
  standings(state: State, seats: readonly Seat[]): SideScore[];
  earnings(progress: Progress<State>): Earning[];
  /** Whether a seat's person has played enough for the game to count. */
  tookPart(log: readonly LogEntry[], seat: number): boolean;
  /** Whether a seat has gone out by the rules, which settles its place while the others play on. */
  isOut?(state: State, seat: number): boolean;
  /** Whether the rules named their winners only because somebody left. */
  wasCutShort?(log: readonly LogEntry[]): boolean;
  /** By seat. A broken log counts as far as it can be read, so that its game can still end. */
  feats(log: readonly LogEntry[], seats: readonly Seat[]): Feats[];
}
