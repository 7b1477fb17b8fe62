import { serverCommand, type App, type Command } from '../src/discord/command.js';
import type { Interaction } from '../src/discord/interaction.js';
import { GAME_FILTERS, MAIN_BOARD, MEASURES, type BoardChoice } from '../src/standings/figures.js';
import type { Message } from '../src/views/components.js';
import {
  boardView,
  FILTER_NAMES,
  MEASURE_NAMES,
  periodName,
  periodsIn,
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

  run: (interaction, app) => interaction.reply(show(interaction, app, interaction.options, 0)),

  presses: {
    board(interaction, app, [control = '', by, game, period, page]) {
      // A menu's control is the name of the part of the choice that it changes.
      const asked = { by, game, period, [control]: interaction.values[0] };
      interaction.update(show(interaction, app, asked, Math.trunc(Number(page)) || 0));
    },
  },
};

/** Whatever in `asked` isn't known falls back to the main board's. */
function show(
  { guildId, user }: Interaction,
  { store, clock }: App,
  asked: Readonly<Record<string, unknown>>,
  page: number,
): Message {
  const periods = periodsIn(store.seasons.current(guildId).number);
  const choice: BoardChoice = {
    by: MEASURES.find((it) => it === asked.by) ?? MAIN_BOARD.by,
    game: GAME_FILTERS.find((it) => it === asked.game) ?? MAIN_BOARD.game,
    period: periods.find((it) => it === asked.period) ?? MAIN_BOARD.period,
  };
  const now = clock.now();
  return boardView(store.standings.board(guildId, user.userId, choice, page, now), user.userId, now);
}
