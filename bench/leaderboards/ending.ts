import { FEATURES } from '../../src/features/index.js';
import type { Store } from '../../src/store/store.js';
import type { TableRecord } from '../../src/tables/record.js';
import { endingNotice } from '../../src/views/ending.js';
import { READER } from '../../test/support/english.js';
import { ManualClock } from '../../test/support/manual-clock.js';

/** A game's last message, with all that the features add to it. The game's own scores read nothing, and are left out. */
export function endingScreen(store: Store, gameId: string, now: number): unknown {
  const game = store.games.find(gameId) as TableRecord;
  const writing = { store, clock: new ManualClock(now), reader: READER, hasBot: true };
  const added = FEATURES.flatMap(({ lines }) => lines?.ending?.(game, writing) ?? []);
  return endingNotice(game, game.kind, { lines: [] }, added, READER.t).message(null);
}
