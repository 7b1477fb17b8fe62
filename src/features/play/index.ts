// The front door: a club's welcome, and /play, from which a member reaches all else.
import { mainMenuButton } from '../../views/main-menu.js';
import type { Feature } from '../feature.js';
import { Greeter } from './greeter.js';
import { PLAY_PRESSES } from './presses.js';
import { wayBack } from './views/menu.js';
import { welcomeSection } from './views/welcome.js';
import { keepWelcomeSpent, WELCOMES } from './welcomes.js';
import { WITHOUT_BOT } from './without-bot.js';

export { playCommand } from './presses.js';
export { playsWithoutBot } from './without-bot.js';

export const playFeature: Feature = {
  lists: [WELCOMES, WITHOUT_BOT],
  eraseClub: keepWelcomeSpent,
  presses: PLAY_PRESSES,
  lines: {
    wayBack,
    // Without the bot, those who read these may have no commands.
    ending: (_game, { hasBot, reader: { t } }) => ({ buttons: [!hasBot && mainMenuButton(t)] }),
    nobodyAround: ({ ending }, { hasBot, reader: { t } }) => (ending && !hasBot ? [mainMenuButton(t)] : []),
    settings: (_guildId, { reader: { t } }) => welcomeSection(t),
    help: ({ t }) => [
      { page: 'games', text: t('help.play') },
      { page: 'commands', commands: ['play'], text: t('help.command.play') },
    ],
  },
  start: (services) => new Greeter(services),
};
