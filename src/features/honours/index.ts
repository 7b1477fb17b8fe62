// Announcements, and roles as prizes.
import type { Feature } from '../feature.js';
import { Honours } from './honours.js';
import { ANNOUNCEMENTS, HOLDINGS, HONOUR_SETTINGS, ROLES_TO_TAKE } from './lists.js';
import { HONOURS_PRESSES } from './presses.js';
import { StoredHonours } from './sql.js';
import { honoursSection } from './views.js';
import { warningsOf } from './warnings.js';

export const honoursFeature: Feature = {
  lists: [
    ANNOUNCEMENTS,
    HOLDINGS,
    { ...ROLES_TO_TAKE, afterRestore: (store, replaced) => new StoredHonours(store).afterRestore(replaced) },
  ],
  settings: { honours: HONOUR_SETTINGS.optional() },
  erase: (store, erasure) => new StoredHonours(store).erase(erasure),
  eraseClub: (store, guildId) => new StoredHonours(store).eraseClub(guildId),
  leftToDo: (store, guildId) =>
    new StoredHonours(store).unsure(guildId).length > 0 &&
    "When the bot next runs, it takes back the roles that it gave. Their holders' ids stay until then, and for a week at most after that.",
  presses: HONOURS_PRESSES,
  lines: {
    settings: (guildId, writing) =>
      honoursSection(
        new StoredHonours(writing.store).settingsOf(guildId),
        warningsOf(guildId, writing),
        writing,
      ),
  },
  start: (services) => new Honours(services),
};
