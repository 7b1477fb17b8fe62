import type { PublicRecord, TableRecord } from '../../../tables/record.js';
import type { SnapOptions } from '../rules/options.js';
import type { SnapState, SnapView } from '../rules/types.js';
import type { RecentNews } from './news.js';

export type SnapRecord = TableRecord<SnapOptions, SnapState>;

/** All that a started Snap table's message is made from. */
export interface SnapTableView
  extends PublicRecord<SnapOptions>, Pick<RecentNews, 'news' | 'lastRace' | 'stragglers'> {
  readonly game: SnapView;
  /** 3, 2 or 1 before the first flip, and after a pause. */
  readonly countdown: number | null;
  /** When the pause runs out. */
  readonly stopsAt: number | null;
  /** Presses can't reach the bot, and the game waits until they can. */
  readonly waitingForDiscord: boolean;
}
