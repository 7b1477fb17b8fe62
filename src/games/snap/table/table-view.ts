import type { PublicRecord, TableRecord } from '../../../tables/record.js';
import type { SnapOptions } from '../rules/options.js';
import type { SnapState, SnapView } from '../rules/types.js';
import type { Tidings } from './news.js';

export type SnapRecord = TableRecord<SnapOptions, SnapState>;

/** All that a started Snap table's message is made from. */
export interface SnapTableView extends PublicRecord<SnapOptions>, Tidings {
  readonly game: SnapView;
  /** 3, 2 or 1 before the first flip, and after a pause. */
  readonly countdown: number | null;
  /** A first game says how to play before its countdown. */
  readonly teaching: boolean;
  /** It has only just taken its lobby's place. */
  readonly justStarted: boolean;
  /** The game pauses as soon as no race is open. */
  readonly pauseComing: boolean;
  /** When the pause runs out. */
  readonly stopsAt: number | null;
  /** The seats that must press Resume too, once another has. */
  readonly awaited: readonly number[];
  /** Presses can't reach the bot, and the game waits until they can. */
  readonly waitingForDiscord: boolean;
}
