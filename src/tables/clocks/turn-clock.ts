import { isPerson, isSolo, type PersonSeat, type TableRecord } from '../record.js';
import type { Showing } from '../showing.js';
import type { Table, TableDeps } from '../table.js';
import type { TableTimers } from './timers.js';

export interface TurnOptions {
  readonly turn_seconds: number;
  readonly turn_hours?: number;
}

export interface TurnState {
  /** The seat to play. */
  readonly turn: number;
  /** How many plays the whole game has had. */
  readonly turnNumber: number;
}

export type TurnRecord = TableRecord<TurnOptions, TurnState>;

/** The turn being waited for. It isn't stored. */
export interface Turn {
  /** The first revision that shows this turn. */
  readonly revision: number;
  /** Null until it is shown. It is missed only if its player could have played ever since. */
  startedAt: number | null;
  /** How often its time started again, because Discord was out of reach. */
  restarts: number;
  /** Once time is up: the revision whose confirmation proves that Discord can be reached. */
  probe: number | null;
  /** Its player's hand could not be shown, or they aren't back since it was put away. It is never missed. */
  unseen: boolean;
}

/** The person who is choosing a play, if one is. */
export function personInTurn({ state, status, seats }: TurnRecord): PersonSeat | null {
  const player = state && status === 'playing' ? seats[state.turn] : undefined;
  return isPerson(player) && player.presence === 'here' ? player : null;
}

/** Nobody hurries a person who plays alone. */
export function isTimed(record: TurnRecord): boolean {
  return personInTurn(record) !== null && !isSolo(record) && record.shelvedAt === null;
}

/** Times the people in a game of turns: `LiveClock` with timers in memory, `StoredClock` in the game's record. */
export abstract class TurnClock {
  turn: Turn | null = null;
  /** By seat, the turns missed in a row. */
  readonly misses = new Map<number, number>();

  constructor(
    protected readonly table: Table<TurnOptions, TurnState>,
    protected readonly timers: TableTimers,
    protected readonly deps: TableDeps,
  ) {}

  /** Null if it is timing nothing. */
  abstract get deadline(): number | null;
  /** The ping that the person in turn is due, if any. */
  abstract get ping(): { readonly last?: boolean } | null;
  /** Whether it keeps time with the table out of memory. */
  abstract get maySleep(): boolean;
  /** Time is up, but the person may not have been able to play. */
  protected abstract giveAgain(turn: Turn): void;

  /** A person's turn is on their screen. */
  run?(turn: Turn): void;
  /** The table is about to leave memory, with all of it shown. */
  sleep?(): void;
  /** The table can't be shown. Returns whether the clock sees to that. */
  stranded?(): boolean;
  /** Adds what the clock stores to a record that is about to be saved. */
  stamp?<R extends TurnRecord>(next: R): R;

  /** Forgets the last turn, and waits for the one that the table has just asked to show. */
  begin(): Turn {
    this.timers.cancel('turn');
    return (this.turn = {
      revision: this.table.revision,
      startedAt: null,
      restarts: 0,
      probe: null,
      unseen: false,
    });
  }

  missesOf(seat: number): number {
    return this.misses.get(seat) ?? 0;
  }

  /** Discord confirmed a revision. If that ends a turn's probe, the turn is either missed or given again. */
  confirm(turn: Turn, { revision, failedAt }: Showing, onMissed: () => void): void {
    const { startedAt, probe } = turn;
    if (startedAt === null || probe === null || revision < probe) return;
    const reachableSince = this.deps.reachableSince(this.table.record.guildId);
    if (Math.max(reachableSince, failedAt) > startedAt) return this.giveAgain(turn);
    turn.probe = null;
    onMissed();
  }

  /** Time is up. Before that costs anything, Discord must show that it can be reached. */
  protected probe(turn: Turn): void {
    this.table.refresh({ force: true });
    turn.probe = this.table.revision;
  }
}
