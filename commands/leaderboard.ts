import { InteractionResponseType } from 'discord.js';
import { serverCommand, type App, type Command } from '../src/discord/command.js';
import type { Interaction } from '../src/discord/interaction.js';
import {
  GAME_FILTERS,
  MAIN_BOARD,
  MEASURES,
  type Board,
  type BoardChoice,
} from '../src/standings/figures.js';
import {
  boardView,
  FILTER_NAMES,
  MEASURE_NAMES,
  periodName,
  periodsIn,
  sharedBoardView,
} from '../src/views/standings/board.js';

export const leaderboard: Command = {
  definition: serverCommand('leaderboard', 'See who leads this server')
    .addStringOption((option) =>
      option
        .setName('by')
        .setDescription('What to rank by (default: gems)')
        .addChoices(MEASURES.map((value) => ({ name: MEASURE_NAMES[value], value }))),
    )
    .addStringOption((option) =>
      option
        .setName('game')
        .setDescription('Which game (default: both)')
        .addChoices(GAME_FILTERS.map((value) => ({ name: FILTER_NAMES[value], value }))),
    )
    .addStringOption((option) =>
      option
        .setName('period')
        .setDescription('Over what time (default: all time, or the current season)')
        .addChoices(periodsIn(1).map((value) => ({ name: periodName(value, 1), value }))),
    )
    .toJSON(),

  run(interaction, app) {
    const board = read(interaction, app, interaction.options, 0);
    interaction.reply(boardView(board, interaction.user.userId, app.clock.now()));
  },

  presses: {
    board(interaction, app, [control = '', by, game, period, page]) {
      // A menu's control is the name of the part of the choice that it changes.
      const asked = { by, game, period, [control]: interaction.values[0] };
      const board = read(interaction, app, asked, Math.trunc(Number(page)) || 0);
      const { userId, name } = interaction.user;
      if (control !== 'share') return interaction.update(boardView(board, userId, app.clock.now()));
      void interaction.answer({
        type: InteractionResponseType.ChannelMessageWithSource,
        message: sharedBoardView(board, name),
        private: false,
      });
    },
  },
};

/** Whatever in `asked` isn't known falls back to the main board's. */
function read(
  { guildId, user }: Interaction,
  { store, clock }: App,
  asked: Readonly<Record<string, unknown>>,
  page: number,
): Board {
  const periods = periodsIn(store.seasons.current(guildId).number);
  const choice: BoardChoice = {
    by: MEASURES.find((it) => it === asked.by) ?? MAIN_BOARD.by,
    game: GAME_FILTERS.find((it) => it === asked.game) ?? MAIN_BOARD.game,
    period: periods.find((it) => it === asked.period) ?? MAIN_BOARD.period,
  };
  return store.standings.board(guildId, user.userId, choice, page, clock.now());
}
