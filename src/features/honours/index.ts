// Announcements, and roles as prizes.
import type { Feature } from '../feature.js';
import { Honours } from './honours.js';
import { ANNOUNCEMENTS, HOLDINGS, HONOUR_SETTINGS } from './lists.js';
import { HONOURS_PRESSES } from './presses.js';
import { StoredHonours } from './sql.js';
import { honoursSection } from './views.js';

export const honoursFeature: Feature = {
  lists: [ANNOUNCEMENTS, HOLDINGS],
  settings: { honours: HONOUR_SETTINGS.optional() },
  erase: (store, erasure) => new StoredHonours(store).noteRolesToTake(erasure),
  presses: HONOURS_PRESSES,
  lines: {
    settings: (guildId, { store, reader }) =>
      honoursSection(new StoredHonours(store).settingsOf(guildId), reader.t),
  },
  start: (services) => new Honours(services),
};
