import { serverCommand, type App, type Command } from '../src/discord/command.js';
import type { Interaction } from '../src/discord/interaction.js';
import { replaySteps } from '../src/games/snarkas/game.js';
import { isOpen, isPerson, type TableRecord } from '../src/tables/record.js';
import { MENU_SIZE, type Message } from '../src/views/components.js';
import { NO_REPLAY, replayList } from '../src/views/replay/list.js';
import { snapReplay } from '../src/views/replay/snap.js';
import { snarkasReplay } from '../src/views/replay/snarkas.js';

export const replay: Command = {
  definition: serverCommand('replay', "Step through one of this server's finished games").toJSON(),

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
  return replayList(games, app.clock.now());
}

function show({ guildId }: Interaction, app: App, gameId = '', step = 0): Message {
  const stored = app.store.games.find(gameId);
  if (stored?.guildId !== guildId) return NO_REPLAY.unknown;
  if (isOpen(stored)) return NO_REPLAY.open;
  if (stored.state === null) return NO_REPLAY.unplayed;
  const game = renamed(stored, app);
  const log = app.store.games.log(game.id);
  if (game.kind === 'snap') return snapReplay(game, log, step);
  return snarkasReplay(game, replaySteps(game.options, game.seats.length, log), step, app.emoji);
}

/** The game with its people under the names that they go by now. */
function renamed(game: TableRecord, { store }: App): TableRecord {
  const seats = game.seats.map((seat) =>
    isPerson(seat) ? { ...seat, name: store.members.nameOf(game.guildId, seat.userId) ?? seat.name } : seat,
  );
  return { ...game, seats };
}
