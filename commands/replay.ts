import type { App, Command } from '../src/discord/command.js';
import type { Interaction } from '../src/discord/interaction.js';
import { gameOf } from '../src/tables/game.js';
import { isOpen, isPerson, type TableRecord } from '../src/tables/record.js';
import { MENU_SIZE, note, text, type Message } from '../src/views/components.js';
import { replayList } from '../src/views/replay/list.js';
import { serverCommand } from './server-command.js';

export const replay: Command = {
  define: ({ t }) => serverCommand('replay', t('command.replay')).toJSON(),

  run: (interaction, app) => interaction.reply(list(interaction, app)),

  presses: {
    // This one is on a game's final message, which is public and must stay as it is.
    replay: (interaction, app, [gameId]) => interaction.reply(show(interaction, app, gameId)),
    'replay-list': (interaction, app) => interaction.update(list(interaction, app)),
    'replay-pick': (interaction, app) => interaction.update(show(interaction, app, interaction.values[0])),
    'replay-step': (interaction, app, [gameId, , step]) =>
      interaction.update(
        show(interaction, app, gameId, Math.trunc(Number(interaction.values[0] ?? step)) || 0),
      ),
  },
};

function list({ guildId }: Interaction, app: App): Message {
  const games = app.store.games.recentlyFinished(guildId, MENU_SIZE).map((game) => renamed(game, app));
  return replayList(games, app.clock.now(), app.reader);
}

function show({ guildId }: Interaction, app: App, gameId = '', step = 0): Message {
  const { store, reader } = app;
  const game = store.games.find(gameId);
  if (game?.guildId !== guildId) return note(reader.t('replay.unknown'));
  if (isOpen(game)) return note(reader.t('replay.open'));
  if (game.state === null) return note(reader.t('replay.unplayed'));
  const replay = gameOf(reader.games, game).views.replay(
    renamed(game, app),
    store.games.log(game.id),
    step,
    reader,
  );
  if (!store.moderation.isInForce(guildId, 'void', game.id)) return replay;
  return { components: [text(reader.t('replay.voided')), ...replay.components] };
}

/** The game with its verdict, and its people under the names that they go by now. */
function renamed(game: TableRecord, { store }: App): TableRecord {
  const seats = game.seats.map((seat) =>
    isPerson(seat) ? { ...seat, name: store.members.nameOf(game.guildId, seat.userId) ?? seat.name } : seat,
  );
  return { ...store.games.withVerdict(game), seats };
}
