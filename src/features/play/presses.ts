import type { App, Handler, Presses } from '../../discord/interactions/app.js';
import { oneTap } from '../../discord/interactions/guards.js';
import type { Interaction } from '../../discord/interactions/interaction.js';
import { optionsAsked } from '../../store/clubs/settings.js';
import { note } from '../../views/components.js';
import { forManagers } from '../settings/index.js';
import { glance } from '../tables/index.js';
import { postWelcome } from './greeter.js';
import { gamePage } from './views/game-page.js';
import { MENU, menuView } from './views/menu.js';
import { welcome } from './views/welcome.js';
import { wayChoice } from './ways.js';

export const playCommand: Handler = async (interaction, app) =>
  interaction.update(
    await app.sight.informed(() => menuView(interaction.club.id, glance(interaction, app), app)),
  );

/** A welcome may outlast one of its games, whose button then leads to what there is. */
function showGame(press: Interaction, app: App, [kind]: readonly string[]): ReturnType<Handler> {
  const { club, values } = press;
  const game = app.games.find((it) => it.kind === kind);
  if (!game) return playCommand(press, app, []);
  const usual = optionsAsked(game, app.store.settings.get(club.id), { mayBeSlow: club.botMayPost });
  const added = app.lines.flatMap((it) => it.gamePage?.(game.kind, app.reader.t) ?? []);
  press.update(gamePage(wayChoice(game, usual, values[0]), added, app.reader));
}

const postHere: Handler = async (press, app) => {
  const { id, club, channelId } = press;
  const { t } = app.reader;
  const notice = welcome(club.id, { ...app, reader: app.readers.ofServer(club.id) }, club.botMayAttach);
  // An answer needs no permission.
  if (!club.botMayPost) return void press.post(notice.message(null));
  press.defer();
  if ((await press.deferred).byRival) return press.acknowledge();
  const isPosted = await postWelcome(app, { guildId: club.id, channelId }, notice, id);
  press.reply(note(t(isPosted ? 'welcome.posted' : 'welcome.not-posted')));
};

export const PLAY_PRESSES: Presses = {
  [MENU]: playCommand,
  'play-game': showGame,
  'play-way': showGame,
  'welcome-post': forManagers(oneTap(postHere)),
};
