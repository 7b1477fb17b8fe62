import type { Command, Presses } from '../src/discord/command.js';
import { ENGLISH } from '../src/language/language.js';
import type { ShownGame } from '../src/views/game-views.js';
import { forgetMe } from './forget-me.js';
import { gameCommand } from './game.js';
import { gems } from './gems.js';
import { help } from './help.js';
import { leaderboard } from './leaderboard.js';
import { moderate } from './moderate.js';
import { replay } from './replay.js';
import { settings } from './settings.js';
import { CLOSING_PRESSES } from './table/close.js';
import { HAND_PRESSES } from './table/hand.js';
import { LOBBY_PRESSES } from './table/lobby.js';
import { OPENING_PRESSES } from './table/open.js';

/** The buttons and menus that the tables of all games share. */
export const TABLE_PRESSES: readonly Presses[] = [
  OPENING_PRESSES,
  LOBBY_PRESSES,
  HAND_PRESSES,
  CLOSING_PRESSES,
];

export function commandsFor(games: readonly ShownGame[]): Command[] {
  return [...games.map(gameCommand), gems, leaderboard, replay, settings, moderate, help, forgetMe];
}

export function definitionsFor(games: readonly ShownGame[]): ReturnType<Command['define']>[] {
  return commandsFor(games).map((command) => command.define({ t: ENGLISH, games }));
}
