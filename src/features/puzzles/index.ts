// Positions from Snarkas's last deal, which have one provable answer.
import { button } from '../../views/components.js';
import type { Feature } from '../feature.js';
import { MissedWinFinder, noteEnded, reconcileSearch } from './finder.js';
import { MISSED_WINS, SEARCHES, SOLVERS } from './lists.js';
import { PUZZLE_PRESSES } from './presses.js';
import { trackId } from './views/buttons.js';
import { profileLine } from './views/result.js';

export { THEMES, type Theme } from './analysis/themes.js';
export { puzzleCommand } from './presses.js';
export { puzzleButton } from './views/buttons.js';

export const puzzlesFeature: Feature = {
  lists: [SOLVERS, MISSED_WINS, SEARCHES],
  gameEnded: noteEnded,
  rebuild: reconcileSearch,
  presses: PUZZLE_PRESSES,
  lines: {
    pages: (t) => [button(t('puzzle.name'), trackId('all'))],
    rulesPage: (kind, t) => (kind === 'snarkas' ? [button(t('puzzle.learn'), trackId('lessons'), 'go')] : []),
    profile(guildId, userId, { store, reader }) {
      const progress = SOLVERS.get(store, { guildId, userId });
      return progress ? [{ text: profileLine(progress, reader.t) }] : [];
    },
    help: ({ t }) => [{ page: 'alone', text: t('help.puzzles') }],
  },
  start: (services) => new MissedWinFinder(services),
};
