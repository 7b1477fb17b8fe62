import { InteractionResponseType } from 'discord.js';
import type { App, Command, Handler } from '../src/discord/interactions/command.js';
import type { Interaction } from '../src/discord/interactions/interaction.js';
import { MAIN_BOARD, BOARD_FIGURES, type Board, type BoardChoice } from '../src/standings/board.js';
import { PERIODS } from '../src/standings/periods.js';
import {
  boardView,
  gameFilters,
  measureName,
  periodName,
  periodsIn,
  sharedBoardView,
} from '../src/views/standings/board.js';
import { indexIn, oneTap } from './presses.js';
import { serverCommand } from './server-command.js';

export const leaderboard: Command = {
  define(offer) {
    const { t } = offer;
    const choices = {
      by: BOARD_FIGURES.map((value) => ({ name: measureName(value, offer), value })),
      game: Array.from(gameFilters(offer), ([value, name]) => ({ name, value })),
      // The choices are the same in every server, whatever its season.
      period: PERIODS.filter((it) => it !== 'last-season').map((value) => ({
        name: value === 'all' ? t('board.period.this-season') : periodName(value, 1, t),
        value,
      })),
    };
    const command = serverCommand('leaderboard', t('command.leaderboard'));
    for (const name of ['by', 'game', 'period'] as const) {
      const description = t(`command.leaderboard.${name}`, { games: offer.games.length });
      command.addStringOption((it) => it.setName(name).setDescription(description).addChoices(choices[name]));
    }
    return command.toJSON();
  },

  run(interaction, app) {
    const board = read(interaction, app, interaction.options, 0);
    interaction.reply(boardView(board, interaction.user.userId, app.clock.now(), app.reader));
  },

  presses: {
    board: (press, app, args) => (args[0] === 'share' ? share : turn)(press, app, args),
  },
};

const turn: Handler = (press, app, [control = '', by, game, period, page]) => {
  // A menu's control is the name of the part of the choice that it changes.
  const board = read(press, app, { by, game, period, [control]: press.values[0] }, indexIn(page));
  press.update(boardView(board, press.user.userId, app.clock.now(), app.reader));
};

const share = oneTap((press, app, [, by, game, period, page]) => {
  const board = read(press, app, { by, game, period }, indexIn(page));
  void press.answer({
    type: InteractionResponseType.ChannelMessageWithSource,
    message: sharedBoardView(board, press.user.name, app.readers.ofServer(press.guildId)),
    private: false,
  });
});

/** Whatever in `asked` isn't known falls back to the main board's. */
function read(
  { guildId, user }: Interaction,
  { store, clock, reader }: App,
  asked: Readonly<Record<string, unknown>>,
  page: number,
): Board {
  const periods = periodsIn(store.seasons.current(guildId).number);
  const choice: BoardChoice = {
    by: BOARD_FIGURES.find((it) => it === asked.by) ?? MAIN_BOARD.by,
    game: reader.games.find(({ kind }) => kind === asked.game)?.kind ?? MAIN_BOARD.game,
    period: periods.find((it) => it === asked.period) ?? MAIN_BOARD.period,
  };
  return store.standings.board(guildId, user.userId, choice, page, clock.now());
}
