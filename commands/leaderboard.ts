import type { Command } from '../src/discord/interactions/app.js';
import {
  BOARD_FIGURES,
  figureName,
  gameFilters,
  leaderboardCommand,
  periodName,
  PERIODS,
} from '../src/features/standings/index.js';
import { slashCommand } from './slash-command.js';

export const leaderboard: Command = {
  define(offer) {
    const { t } = offer;
    const choices = {
      by: BOARD_FIGURES.map((value) => ({ name: figureName(value, offer), value })),
      game: Array.from(gameFilters(offer), ([value, name]) => ({ name, value })),
      // The choices are the same in every club, whatever its season, and a conversation has none.
      period: PERIODS.filter((it) => it !== 'last-season').map((value) => ({
        name:
          value === 'all'
            ? t('command.leaderboard.period.all')
            : periodName(value === 'all-seasons' ? 'all' : value, 1, t),
        value,
      })),
    };
    const command = slashCommand('leaderboard', t('command.leaderboard'));
    for (const name of ['by', 'game', 'period'] as const) {
      const description = t(`command.leaderboard.${name}`, { games: offer.games.length });
      command.addStringOption((it) => it.setName(name).setDescription(description).addChoices(choices[name]));
    }
    return command.toJSON();
  },

  run: leaderboardCommand,
};
