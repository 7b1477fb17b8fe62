import type { App, Handler, Presses } from '../../discord/interactions/app.js';
import { forOthers, indexIn, oneTap } from '../../discord/interactions/guards.js';
import type { Interaction } from '../../discord/interactions/interaction.js';
import { note, type Message } from '../../views/components.js';
import { BOARD_FIGURES, MAIN_BOARD, type Board, type BoardChoice } from './rules/board.js';
import { currentSeason } from './sql/seasons.js';
import { Standings } from './sql/standings.js';
import { boardView, gameFilters, periodsIn, sharedBoardView } from './views/board.js';
import { profileView } from './views/profile.js';

export const gemsCommand: Handler = (interaction, app, [asked = '', at]) => {
  const { store, clock, reader, lines, names } = app;
  const { club, user } = interaction;
  const member = interaction.userOption('member');
  if (member?.bot) return interaction.reply(note(reader.t('profile.bot')));
  const askedName = names.of(club.id, asked);
  const { userId, name } = member ?? (askedName === null ? user : { userId: asked, name: askedName });
  const added = lines.flatMap((it) => it.profile?.(club.id, userId, app, user.userId) ?? []);
  interaction.update(
    profileView(
      { userId, name, at: indexIn(at) },
      new Standings(store).profile(club.id, userId, clock.now()),
      reader,
      added,
    ),
  );
};

export const leaderboardCommand: Handler = (interaction, app) => {
  const board = read(interaction, app, interaction.options, 0);
  interaction.reply(shown(board, interaction, app));
};

export const BOARD_PRESSES: Presses = {
  profile: gemsCommand,
  board: (press, app, args) => (args[0] === 'share' ? share : turn)(press, app, args),
};

const turn: Handler = (press, app, [, by, game, period, page]) => {
  // A value in the menu belongs to one part of the choice, and the others stay.
  const [value] = press.values;
  const asked = { by: [value, by], game: [value, game], period: [value, period] };
  const board = read(press, app, asked, indexIn(page));
  press.update(shown(board, press, app));
};

const share = oneTap(
  forOthers((press, app, [, by, game, period, page]) => {
    const board = read(press, app, { by, game, period }, indexIn(page));
    void press.post(sharedBoardView(board, press.user.name, app.readers.ofPost(press)));
  }),
);

function shown(board: Board, { user }: Interaction, { clock, reader, lines }: App): Message {
  const pages = lines.flatMap((it) => it.boardPages?.(reader.t) ?? []);
  return boardView(board, user.userId, clock.now(), reader, pages);
}

/** Whatever in `asked` isn't known falls back to the main board's. */
function read(
  { club, user }: Interaction,
  { store, clock, reader }: App,
  asked: Readonly<Record<string, unknown>>,
  page: number,
): Board {
  const periods = periodsIn(currentSeason(store.sql, club.id).number);
  const choice: BoardChoice = {
    by: firstKnown(asked.by, BOARD_FIGURES) ?? MAIN_BOARD.by,
    game: firstKnown(asked.game, [...gameFilters(reader).keys()]) ?? MAIN_BOARD.game,
    period: firstKnown(asked.period, periods) ?? MAIN_BOARD.period,
  };
  return new Standings(store).board(club.id, user.userId, choice, page, clock.now());
}

function firstKnown<Value>(asked: unknown, known: readonly Value[]): Value | undefined {
  return [asked].flat().flatMap((value) => known.filter((it) => it === value))[0];
}
