import type { Credit, TableRecord } from './record.js';
import type { LogEntry } from './rules.js';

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
