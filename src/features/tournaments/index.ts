// Swiss tournaments of any game for two.
import { discordId } from '../../store/lists/fields.js';
import type { Feature } from '../feature.js';
import { TOURNAMENTS } from './list.js';
import { TOURNAMENT_PRESSES } from './presses.js';
import { entrantOf, openMatchOf } from './rules/tournament.js';
import { StoredTournaments } from './sql.js';
import { Tournaments } from './tournaments.js';
import { waitingEntries } from './views/board.js';

export { isForTwo } from './opening.js';
export { tournamentCommand } from './presses.js';
export { disagreementOf } from './rules/results.js';
export { ENTRANTS, MOST_HOURS_AHEAD, MOST_ROUNDS } from './rules/types.js';
export { StoredTournaments } from './sql.js';

export const tournamentsFeature: Feature = {
  lists: [TOURNAMENTS],
  origins: [{ type: 'tournament', fields: { id: discordId } }],
  isDecisive: (store, game) => new StoredTournaments(store).isDecisive(game),
  gameEnded: (store, game) => new StoredTournaments(store).gameEnded(game),
  expects(store, guildId, userId) {
    const cup = new StoredTournaments(store).latest(guildId);
    return !!cup && !cup.ending && entrantOf(cup, userId) !== null;
  },
  presses: TOURNAMENT_PRESSES,
  lines: {
    conceding: ({ verdict, origin }, _seat, { reader: { t } }) =>
      verdict?.decisive && origin?.type === 'tournament'
        ? { costs: [t('cup.forfeit')], smallPrint: t('cup.forfeit.stay-in') }
        : {},
    waiting(guildId, userId, { store, reader }) {
      const cup = new StoredTournaments(store).latest(guildId);
      const gameId = cup && openMatchOf(cup, userId)?.gameId;
      // A game that has been dealt is listed as a table.
      return cup && !(gameId && store.games.find(gameId)) ? waitingEntries(cup, userId, reader) : [];
    },
    profile(guildId, userId, { store, reader: { t } }) {
      const titles = new StoredTournaments(store).titlesOf(guildId, userId);
      return titles > 0 ? [{ text: t('profile.titles', { titles }) }] : [];
    },
    help: ({ t }) => [
      {
        page: 'commands',
        needs: 'bot',
        commands: ['start', 'status', 'leave', 'stop'].map((it) => ['tournament', it].join(' ')),
        text: t('help.command.tournament'),
      },
    ],
  },
  start: (services) => new Tournaments(services),
};
