// Gems, wins, ratings, seasons and boards. All but the seasons is derived from the games and the ledger.
import { z } from 'zod';
import { BackgroundTask } from '../../lib/background-task.js';
import { changeTheirRows } from '../../store/lists/people.js';
import { button, customId } from '../../views/components.js';
import type { Feature } from '../feature.js';
import { BOARD_PRESSES } from './presses.js';
import { MAIN_BOARD } from './rules/board.js';
import { boardSection, SEASON_PRESSES } from './settings.js';
import { ALIASES } from './sql/aliases.js';
import { hasPlayed, isRepeat } from './sql/history.js';
import { rerate } from './sql/rerating.js';
import { countEnding, countGems, rebuild } from './sql/scorer.js';
import { SEASONS } from './sql/seasons.js';
import { boardButton } from './views/board.js';
import { concedingLines, endingLines } from './views/ending.js';

export { gemsCommand, leaderboardCommand } from './presses.js';
export { BOARD_FIGURES, MAIN_BOARD, type Board } from './rules/board.js';
export { PERIODS, turnOf, type Period } from './rules/periods.js';
export type { Profile, Tally } from './rules/profile.js';
export { activityThisWeek } from './sql/activity.js';
export { HAS_RESULT } from './sql/history.js';
export { askRecount, IS_SETTLED, recount, recountAtOnce } from './sql/rerating.js';
export { currentSeason } from './sql/seasons.js';
export { Standings } from './sql/standings.js';
export { boardButton, boardRows, figureName, gameFilters, periodName } from './views/board.js';
export { ratingLine, tallyLine } from './views/profile.js';

export const standingsFeature: Feature = {
  lists: [SEASONS, ALIASES],
  settings: { practiceCounts: z.boolean().default(false) },
  credited: countGems,
  gameEnded: countEnding,
  rebuild,
  // The others' ratings can only be worked out again from an unbroken chain of games.
  erase: ({ sql }, erasure) => changeTheirRows(sql, 'UPDATE results SET user_id = @alias', erasure),
  isRepeat: ({ sql }, game) => isRepeat(sql, game),
  hasPlayed: ({ sql }, like, userId) => hasPlayed(sql, like, userId),
  presses: { ...BOARD_PRESSES, ...SEASON_PRESSES },
  lines: {
    ending: endingLines,
    conceding: concedingLines,
    settings: boardSection,
    pages: (t) => [button(t('profile.mine'), customId('profile')), boardButton(t('board.title'), MAIN_BOARD)],
    help: ({ t }) => [
      { page: 'between', commands: ['gems'], text: t('help.command.gems') },
      { page: 'between', commands: ['leaderboard'], text: t('help.command.leaderboard') },
      { page: 'between', text: t('help.rating') },
      { page: 'between', text: `-# ${t('help.gems')}` },
    ],
  },
  start({ store, clock, work, log }) {
    const task = new BackgroundTask(clock, async () => {
      await work
        .track(rerate(store))
        .catch((err: unknown) => log.error({ err }, 'Could not work out ratings again'));
      return null;
    });
    return { wake: () => task.ask(), changed: () => task.ask(), close: () => task.close() };
  },
};
