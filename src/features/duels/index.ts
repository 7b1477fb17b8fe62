// Two people each play one private round of Snarkas on the same cards, whenever they like, and the higher score wins.
import { faultOfRound } from '../../games/snarkas/seeded-round/round.js';
import { discordId } from '../../store/lists/fields.js';
import type { Feature } from '../feature.js';
import { Duels } from './duels.js';
import { DUEL_LINES } from './lines.js';
import { DUELS } from './list.js';
import { OPENING_PRESSES } from './opening.js';
import { DUEL_PRESSES } from './presses.js';
import { StoredDuels } from './sql.js';

export { KIND as DUEL_KIND } from './duel.js';
export { duelCommand } from './opening.js';
export { pickButton as duelButton } from './views/offers.js';

export const duelsFeature: Feature = {
  lists: [DUELS],
  origins: [
    {
      type: 'duel',
      fields: { id: discordId },
      private: { practice: true },
      // An outage can put off any deadline.
      secretUntil: ({ id }, store) => (new StoredDuels(store).find(id)?.ending ? 0 : Infinity),
      superseded: (store, guildId) => new StoredDuels(store).superseded(guildId),
      faultOf: (game) => faultOfRound(game, 'a round of a duel'),
    },
  ],
  gameEnded: (store, game) => new StoredDuels(store).follow(game),
  recounted: (store, game) => new StoredDuels(store).follow(game),
  rebuild: (store, guildId) => new StoredDuels(store).rebuild(guildId),
  erasureBegins: (store, erasure) => new StoredDuels(store).erasureBegins(erasure),
  meetings: (store, guildId, userId, otherId) => new StoredDuels(store).meetings(guildId, userId, otherId),
  wonMeeting: (store, round) => new StoredDuels(store).wasWonBy(round),
  challenges: (store, userId, since) => new StoredDuels(store).unacceptedBy(userId, since),
  presses: { ...OPENING_PRESSES, ...DUEL_PRESSES },
  lines: DUEL_LINES,
  start: (services) => new Duels(services),
};
