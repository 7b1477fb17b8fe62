// Hiding, barring and erasing members, and voiding games.
import { isSanctioned } from '../../store/sanctions.js';
import type { Feature } from '../feature.js';
import { ACTS, inForce, recogniseMarked } from './acts.js';
import { MODERATION_PRESSES } from './presses.js';

export { moderateCommand } from './presses.js';

export const moderationFeature: Feature = {
  lists: [ACTS],
  sanctioned: inForce,
  seated: recogniseMarked,
  presses: MODERATION_PRESSES,
  lines: {
    pastGame: ({ guildId, id }, _viewerId, { store, reader: { t } }) =>
      isSanctioned(store, guildId, 'void', id)
        ? { overruled: { word: t('moderate.void.mark'), sentence: t('replay.voided') } }
        : {},
    help: ({ t }) => [
      { page: 'between', commands: ['moderate'], needs: 'server', text: t('help.command.moderate') },
    ],
  },
};
