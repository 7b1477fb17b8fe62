// Reviews of ended games of Snarkas.
import type { APIButtonComponent } from 'discord-api-types/v10';
import type { TableRecord } from '../../tables/record.js';
import { present } from '../../views/components.js';
import type { Reader } from '../../views/game-views.js';
import type { Feature } from '../feature.js';
import { hasReplay } from '../replay/index.js';
import { Coach } from './coach.js';
import { formLine, REVIEWS } from './memory.js';
import { COACH_PRESSES } from './presses.js';
import { reviewButton } from './words.js';

export { reviewButton } from './words.js';

export const coachFeature: Feature = {
  lists: [REVIEWS],
  presses: COACH_PRESSES,
  lines: {
    ending: (game, { reader }) => (hasReplay(game) ? review(game, reader) : {}),
    pastGame: (game, _viewerId, { reader }) => review(game, reader),
    // Somebody's weaknesses are their own business.
    profile: (guildId, userId, { store, reader }, viewerId) =>
      present([userId === viewerId && formLine(store, guildId, userId, reader.t)]),
    help: ({ t }) => [{ page: 'alone', text: t('help.coach') }],
  },
  start: ({ thinker }) => new Coach(thinker),
};

function review({ id, kind }: TableRecord, { t }: Reader): { buttons: APIButtonComponent[] } {
  return { buttons: kind === 'snarkas' ? [reviewButton(id, t)] : [] };
}
