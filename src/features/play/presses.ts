import type { App, Handler, Presses } from '../../discord/interactions/app.js';
import type { Club } from '../../discord/interactions/club.js';
import { noBounce, oneTap } from '../../discord/interactions/guards.js';
import { optionsAsked } from '../../store/clubs/settings.js';
import { note, type Message } from '../../views/components.js';
import { MAIN_MENU } from '../../views/main-menu.js';
import { forManagers } from '../settings/index.js';
import { glance } from '../tables/index.js';
import { postWelcome } from './greeter.js';
import { challengePage, gamePage } from './views/game-page.js';
import { GAME, menuView } from './views/menu.js';
import { welcome } from './views/welcome.js';
import { wayChoice, type WayChoice } from './ways.js';

export const playCommand: Handler = async (interaction, app) =>
  interaction.update(
    await app.sight.informed(() => menuView(interaction.club.id, glance(interaction, app), app)),
  );

/** A welcome may outlast one of its games, whose button then leads to what there is. */
function pageOfGame(render: (choice: WayChoice, app: App, chosenId: string, club: Club) => Message): Handler {
  return (press, app, [kind, wayId = '']) => {
    const { club, values } = press;
    const game = app.games.find((it) => it.kind === kind);
    if (!game) return playCommand(press, app, []);
    const usual = optionsAsked(game, app.store.settings.get(club.id), { mayBeSlow: club.botMayPost });
    const chosenId = values[0] ?? wayId;
    press.update(render(wayChoice(game, usual, chosenId, club.hasBot), app, chosenId, club));
  };
}

const showGame = pageOfGame((choice, { lines, reader }) =>
  gamePage(
    choice,
    lines.flatMap((it) => it.gamePage?.(choice.game.kind, reader.t) ?? []),
    reader,
  ),
);

const postHere: Handler = async (press, app) => {
  const { id, club, channelId } = press;
  const { t } = app.reader;
  const notice = welcome(club.id, { ...app, reader: app.readers.ofPost(press) }, club.botMayAttach);
  // An answer needs no permission.
  if (!club.botMayPost) return void press.post(notice.message(null));
  press.defer();
  if ((await press.deferred).byRival) return press.acknowledge();
  const isPosted = await postWelcome(app, { guildId: club.id, channelId }, notice, id);
  press.reply(note(t(isPosted ? 'welcome.posted' : 'welcome.not-posted')));
};

export const PLAY_PRESSES: Presses = {
  // It is at the foot of every page, where the button that led there may just have been.
  [MAIN_MENU]: noBounce(playCommand),
  [GAME]: showGame,
  'play-way': showGame,
  'play-challenge': pageOfGame((choice, { reader }, chosenId, club) =>
    challengePage(choice, { chosenId, mayBePrivate: !club.whyNoPrivateThread }, reader),
  ),
  'welcome-post': forManagers(oneTap(postHere)),
};
