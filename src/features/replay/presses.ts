import type { App, Handler, Presses } from '../../discord/interactions/app.js';
import { indexIn } from '../../discord/interactions/guards.js';
import type { Interaction } from '../../discord/interactions/interaction.js';
import { IS_PRIVATE } from '../../store/games/game-rows.js';
import { gameOf } from '../../tables/game.js';
import type { Seat, TableRecord } from '../../tables/record.js';
import { MENU_SIZE, note, type Message } from '../../views/components.js';
import type { PastGame } from '../../views/game-views.js';
import { newGameButton } from '../../views/main-menu.js';
import { withOverruling } from '../../views/replay.js';
import { HAS_RESULT } from '../standings/index.js';
import { endedGame, pastGame } from './ended-game.js';
import { replayList } from './list.js';

/** How far back the list looks for games that its reader may see. */
const GAMES_SEARCHED = 500;

export const replayCommand: Handler = async (interaction, app) =>
  interaction.reply(await app.sight.informed(() => list(interaction, app)));

export const REPLAY_PRESSES: Presses = {
  // This one is on a game's final message, which is public and must stay as it is.
  replay: (interaction, app, [gameId]) => interaction.reply(show(interaction, app, gameId)),
  'replay-list': async (interaction, app) =>
    interaction.update(await app.sight.informed(() => list(interaction, app))),
  'replay-pick': (interaction, app) => interaction.update(show(interaction, app, interaction.values[0])),
  'replay-step': (interaction, app, [gameId, , step]) =>
    interaction.update(show(interaction, app, gameId, indexIn(interaction.values[0] ?? step))),
};

/** The club's latest games that were played to their end or conceded. Private rounds would crowd them out. */
function list(interaction: Interaction, app: App): Message {
  const { store, clock, reader, sight } = app;
  const guildId = interaction.club.id;
  const ended = store.sql.rows<Record<'id' | 'channelId' | 'seats', string>>(
    `SELECT id, channel_id AS channelId, seats FROM games
     WHERE guild_id = ? AND ended_at IS NOT NULL AND (status = 'finished' OR ${HAS_RESULT}) AND NOT ${IS_PRIVATE}
     ORDER BY ended_at DESC, id DESC LIMIT ${GAMES_SEARCHED}`,
    guildId,
  );
  const shown: PastGame[] = [];
  for (const { id, channelId, seats } of ended)
    if (
      shown.length < MENU_SIZE &&
      sight.seesGame({ guildId, channelId, seats: JSON.parse(seats) as Seat[] })
    )
      shown.push(pastGame(store.games.find(id) as TableRecord, interaction, app));
  if (shown.length > 0) return replayList(shown, clock.now(), reader);
  const { t } = reader;
  return note(t(ended.length > 0 ? 'replay.none-seen' : 'replay.none'), newGameButton(t));
}

function show(interaction: Interaction, app: App, gameId = '', step = 0): Message {
  const { store, reader } = app;
  const game = endedGame(interaction, app, gameId);
  if ('components' in game) return game;
  const replay = gameOf(reader.games, game).views.replay(game, store.games.log(game.id), step, reader);
  return withOverruling(game, replay);
}
