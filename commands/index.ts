import type { Command, GameModule, Presses } from '../src/discord/interactions/command.js';
import { localised } from '../src/discord/setup/localise.js';
import type { Language } from '../src/language/language.js';
import { Languages } from '../src/language/languages.js';
import { dailyCommand } from './daily.js';
import { forgetMe } from './forget-me.js';
import { gameCommand } from './game.js';
import { gamesList } from './games.js';
import { gemsCommand } from './gems.js';
import { help } from './help.js';
import { leaderboard } from './leaderboard.js';
import { moderate } from './moderate.js';
import { preferences } from './preferences.js';
import { replay } from './replay.js';
import { settings } from './settings.js';
import { CLOSING_PRESSES } from './table/close.js';
import { GUEST_PRESSES } from './table/guests.js';
import { HAND_PRESSES } from './table/hand.js';
import { LOBBY_PRESSES } from './table/lobby.js';
import { OPENING_PRESSES } from './table/open.js';
import { tournament } from './tournament.js';

/** The buttons and menus that the tables of all games share. */
export const TABLE_PRESSES: readonly Presses[] = [
  OPENING_PRESSES,
  LOBBY_PRESSES,
  GUEST_PRESSES,
  HAND_PRESSES,
  CLOSING_PRESSES,
];

export function commandsFor(games: readonly GameModule[]): Command[] {
  const daily = games.flatMap((game) => (game.daily ? [dailyCommand(game.daily)] : []));
  return [
    ...games.map(gameCommand),
    ...daily.slice(0, 1),
    gamesList,
    tournament,
    gemsCommand(games),
    leaderboard,
    replay,
    preferences,
    settings,
    moderate,
    help,
    forgetMe,
  ];
}

export function definitionsFor(
  games: readonly GameModule[],
  languages = new Languages(),
): ReturnType<Command['define']>[] {
  return localised(
    commandsFor(games).map((command) => (t: Language) => command.define({ t, games })),
    languages,
  );
}
