import { newsLines } from '../../../src/features/achievements/views/news.js';
import type { Store } from '../../../src/store/store.js';
import { READER } from '../../support/english.js';
import { ManualClock } from '../../support/manual-clock.js';

/** What a game's ending would say now. */
export function newsOf(store: Store, gameId: string): string {
  const lines = newsLines(store.games.find(gameId)!, { store, clock: new ManualClock(0), reader: READER });
  return lines.join('\n').replaceAll(/\*\*|-# /g, '');
}
