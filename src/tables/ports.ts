import type { Logger } from 'pino';
import type { Clock } from '../clock.js';
import type { LogEntry } from '../games/game.js';
import type { Random } from '../games/random.js';
import type { Thinker } from '../opponents/snarkas/thinker.js';
import type { Credit, TableRecord } from './record.js';
import type { Table } from './table.js';

/** A write did not happen (a full disk, a locked file). Nothing of it was stored. */
export class SaveFailed extends Error {
  override readonly name = 'SaveFailed';
}

export interface TableStore {
  /** Stores the record, appends to its log and credits gems, all or nothing. Throws SaveFailed. */
  save(record: TableRecord, entries: readonly LogEntry[], credits: readonly Credit[]): void;
  find(id: string): TableRecord | null;
  log(id: string): LogEntry[];
  /** What a restart picks up: open games that aren't put away, and ended ones that still have a placement. */
  awake(): TableRecord[];
  /** Open games that are put away. */
  shelvedIn(channelId: string): TableRecord[];
  shelvedBefore(time: number): TableRecord[];
}

export interface ShowRequest {
  /** A good moment to post the table anew, if chat has buried it. */
  readonly naturalBreak?: boolean;
  /** Send it even if nothing in it changed, to learn whether Discord can be reached. */
  readonly force?: boolean;
}

/** Discord confirmed that it shows a table. Times are on Discord's clock. */
export interface Showing {
  /** The table's revision when the message was rendered. Revisions in between may have been skipped. */
  readonly revision: number;
  /** When the first attempt to show this content left. It cannot have been visible earlier. */
  readonly sentAt: number;
  /** Discord's own timestamp if `exact`; else when the confirmation arrived. */
  readonly shownAt: number;
  readonly exact: boolean;
}

/** Where tables are shown. */
export interface Stage {
  /**
   * Shows the table as it is when the request leaves, retrying through rate limits and outages. The outcome
   * comes later, never during this call, as `table.shown` or `table.stranded`.
   */
  show(table: Table, request: ShowRequest): void;
  /** Whether the gateway that carries this table's presses has been connected ever since `time`. */
  reachableSince(table: Table, time: number): boolean;
  /** Whether a request for this table went unanswered, or a press could not be answered, since `time`. */
  failedSince(table: Table, time: number): boolean;
}

export interface TableDeps {
  /** Runs on Discord's time, as far as it is known, so that it compares with interaction ids. */
  readonly clock: Clock;
  readonly random: Random;
  readonly store: TableStore;
  readonly stage: Stage;
  readonly thinker: Thinker;
  readonly log: Logger;
}
