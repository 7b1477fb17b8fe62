import type { App, Command } from '../src/discord/interactions/command.js';
import { endedGame, renamed } from '../src/discord/interactions/ended-game.js';
import type { Interaction } from '../src/discord/interactions/interaction.js';
import { gameOf } from '../src/tables/game.js';
import { MENU_SIZE, text, type Message } from '../src/views/components.js';
import { replayList } from '../src/views/replay/list.js';
import { indexIn } from './presses.js';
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
      interaction.update(show(interaction, app, gameId, indexIn(interaction.values[0] ?? step))),
  },
};

function list({ guildId }: Interaction, app: App): Message {
  const games = app.store.games.recentlyFinished(guildId, MENU_SIZE).map((game) => renamed(game, app));
  return replayList(games, app.clock.now(), app.reader);
}

function show(interaction: Interaction, app: App, gameId = '', step = 0): Message {
  const { store, reader } = app;
  const game = endedGame(interaction, app, gameId);
  if ('components' in game) return game;
  const replay = gameOf(reader.games, game).views.replay(game, store.games.log(game.id), step, reader);
  if (!store.moderation.isInForce(game.guildId, 'void', game.id)) return replay;
  return { components: [text(reader.t('replay.voided')), ...replay.components] };
}
