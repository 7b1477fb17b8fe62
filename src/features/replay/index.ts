// Stepping through a game that has ended.
import { button, customId } from '../../views/components.js';
import type { Feature } from '../feature.js';
import { hasReplay } from './ended-game.js';
import { REPLAY_PRESSES } from './presses.js';

export { endedGame, hasReplay, pastGame } from './ended-game.js';
export { captionOf, gameOption } from './list.js';
export { replayCommand } from './presses.js';

export const replayFeature: Feature = {
  presses: REPLAY_PRESSES,
  lines: {
    ending: (game, { reader: { t } }) => ({
      buttons: [hasReplay(game) && button(t('ending.replay'), customId('replay', game.id))],
    }),
    pages: (t) => [button(t('replay.list'), customId('replay-list'))],
    help: ({ t }) => [{ page: 'between', commands: ['replay'], text: t('help.command.replay') }],
  },
};
