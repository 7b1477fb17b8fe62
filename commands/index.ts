import type { Command, GameModule, Presses } from '../src/discord/command.js';
import { ENGLISH } from '../src/language/language.js';
import { dailyCommand } from './daily.js';
import { forgetMe } from './forget-me.js';
import { gameCommand } from './game.js';
import { gemsCommand } from './gems.js';
import { help } from './help.js';
import { leaderboard } from './leaderboard.js';
import { moderate } from './moderate.js';
import { preferences } from './preferences.js';
import { replay } from './replay.js';
import { settings } from './settings.js';
import { CLOSING_PRESSES } from './table/close.js';
import { HAND_PRESSES } from './table/hand.js';
import { LOBBY_PRESSES } from './table/lobby.js';
import { OPENING_PRESSES } from './table/open.js';
import { tournament } from './tournament.js';

/** The buttons and menus that the tables of all games share. */
export const TABLE_PRESSES: readonly Presses[] = [
  OPENING_PRESSES,
  LOBBY_PRESSES,
  HAND_PRESSES,
  CLOSING_PRESSES,
];

export function commandsFor(games: readonly GameModule[]): Command[] {
  const daily = games.flatMap((game) => (game.daily ? [dailyCommand(game.daily)] : []));
  return [
    ...games.map(gameCommand),
    ...daily.slice(0, 1),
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

export function definitionsFor(games: readonly GameModule[]): ReturnType<Command['define']>[] {
  return commandsFor(games).map((command) => command.define({ t: ENGLISH, games }));
}
