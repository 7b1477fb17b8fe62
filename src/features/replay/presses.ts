import type { App, Handler, Presses } from '../../discord/interactions/app.js';
import { indexIn } from '../../discord/interactions/guards.js';
import type { Interaction } from '../../discord/interactions/interaction.js';
import { findGames, IS_PRIVATE } from '../../store/games/game-rows.js';
import { isSanctioned } from '../../store/sanctions.js';
import { gameOf } from '../../tables/game.js';
import { MENU_SIZE, text, type Message } from '../../views/components.js';
import { HAS_RESULT } from '../standings/index.js';
import { endedGame, pastGame, renamed } from './ended-game.js';
import { replayList } from './list.js';

export const replayCommand: Handler = (interaction, app) => interaction.reply(list(interaction, app));

export const REPLAY_PRESSES: Presses = {
  // This one is on a game's final message, which is public and must stay as it is.
  replay: (interaction, app, [gameId]) => interaction.reply(show(interaction, app, gameId)),
  'replay-list': (interaction, app) => interaction.update(list(interaction, app)),
  'replay-pick': (interaction, app) => interaction.update(show(interaction, app, interaction.values[0])),
  'replay-step': (interaction, app, [gameId, , step]) =>
    interaction.update(show(interaction, app, gameId, indexIn(interaction.values[0] ?? step))),
};

/** The club's latest games that were played to their end or conceded. Private rounds would crowd them out. */
function list(interaction: Interaction, app: App): Message {
  const { store, clock, reader } = app;
  const latest = findGames(
    store.sql,
    `guild_id = ? AND ended_at IS NOT NULL AND (status = 'finished' OR ${HAS_RESULT})
     AND NOT ${IS_PRIVATE} ORDER BY ended_at DESC, id DESC LIMIT ?`,
    interaction.club.id,
    MENU_SIZE,
  );
  return replayList(
    latest.map((game) => pastGame(renamed(game, app), interaction, app)),
    clock.now(),
    reader,
  );
}

function show(interaction: Interaction, app: App, gameId = '', step = 0): Message {
  const { store, reader } = app;
  const game = endedGame(interaction, app, gameId);
  if ('components' in game) return game;
  const replay = gameOf(reader.games, game).views.replay(game, store.games.log(game.id), step, reader);
  if (!isSanctioned(store, game.guildId, 'void', game.id)) return replay;
  return { components: [text(reader.t('replay.voided')), ...replay.components] };
}
