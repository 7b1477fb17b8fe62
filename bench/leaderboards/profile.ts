import { FEATURES } from '../../src/features/index.js';
import { Standings } from '../../src/features/standings/index.js';
import { profileView } from '../../src/features/standings/views/profile.js';
import type { Store } from '../../src/store/store.js';
import { fitted } from '../../src/views/fit/forms.js';
import { READER } from '../../test/support/english.js';
import { ManualClock } from '../../test/support/manual-clock.js';

/** All that /gems reads and writes, with the lines that features add to it. */
export function profileScreen(
  store: Store,
  guildId: string,
  userId: string,
  now: number,
  viewerId = userId,
): unknown {
  const writing = { store, clock: new ManualClock(now), reader: READER, hasBot: true };
  const added = FEATURES.flatMap(({ lines }) => lines?.profile?.(guildId, userId, writing, viewerId) ?? []);
  return fitted(
    profileView(
      { userId, name: 'Ana', at: 0 },
      new Standings(store).profile(guildId, userId, now),
      READER,
      added,
    ),
  );
}
