import type { TurnAction } from '../../../tables/rules.js';
import type { Box } from './box.js';
import type { Card } from './cards.js';

export interface SnarkasOptions {
  readonly goal: number;
  readonly must_capture: boolean;
  readonly turn_seconds: number;
  readonly turn_hours?: number;
  /** A game leaves out `usual`. */
  readonly menu?: 'usual' | 'plain';
  /** Left out for the usual box. */
  readonly gems?: Box;
}

/** A card from the hand and the Flop cards that it collects, sorted; none when it is laid. */
export interface Play {
  readonly card: Card;
  readonly taken: readonly Card[];
}

export interface MadePlay extends Play {
  readonly seat: number;
  readonly snarkas: boolean;
}

/** One side's score for one round. Every field but the counts is in gems. */
export interface SideScore {
  readonly cardCount: number;
  readonly snarkasCount: number;
  readonly onCards: number;
  readonly snarkases: number;
  readonly mostCards: number;
  readonly asters: number;
  readonly jolts: number;
  readonly gems: number;
  /** The side's game total, this round included. */
  readonly total: number;
}

export interface RoundResult {
  /** By side. */
  readonly scores: readonly SideScore[];
  readonly lastPlay: MadePlay;
  /** What lay on the Flop at the end, and the seat that got it (null if nobody ever collected). */
  readonly leftovers: { readonly seat: number | null; readonly cards: readonly Card[] };
}

/** One player, or with four players a team of two. */
export interface Side {
  readonly seats: readonly number[];
  /** Gems from finished rounds. */
  readonly total: number;
  /** This round's cards, all of which everybody saw being collected. */
  readonly collected: readonly Card[];
  readonly snarkasCount: number;
}

/** What everybody at or around the table knows. */
interface PublicState {
  readonly options: SnarkasOptions;
  readonly dealer: number;
  /** The seat to play. */
  readonly turn: number;
  /** How many plays the whole game has had. */
  readonly turnNumber: number;
  /** Sorted. */
  readonly flop: readonly Card[];
  readonly sides: readonly Side[];
  readonly lastCollector: number | null;
  /** This round's plays, oldest first. */
  readonly plays: readonly MadePlay[];
  /** Finished rounds, oldest first. */
  readonly rounds: readonly RoundResult[];
  /** Seats, once the game is over. */
  readonly winners: readonly number[] | null;
}

export interface SnarkasState extends PublicState {
  /** By seat, each sorted. */
  readonly hands: readonly (readonly Card[])[];
  readonly stock: readonly Card[];
}

export interface SnarkasView extends PublicState {
  readonly seat: number | null;
  /** Sorted; empty for a spectator. */
  readonly hand: readonly Card[];
  readonly handSizes: readonly number[];
  readonly stockSize: number;
}

export type SnarkasEntry =
  | {
      readonly type: 'round';
      readonly dealer: number;
      readonly flop: readonly Card[];
      readonly stock: readonly Card[];
    }
  | ({ readonly type: 'play' } & TurnAction);

export type SnarkasRefusal = 'game-over' | 'not-your-turn' | 'illegal-play';
