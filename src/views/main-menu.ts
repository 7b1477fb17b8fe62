// The ways to the main menu, from which somebody who has no commands reaches everything.
import type { Language } from '../language/language.js';
import { button } from './components.js';

export const MAIN_MENU = 'play-menu';

export function mainMenuButton(t: Language): ReturnType<typeof button> {
  return button(t('play.menu'), MAIN_MENU);
}

/** For somebody who came for a game, and found none. */
export function newGameButton(t: Language): ReturnType<typeof button> {
  return button(t('play.new-game'), MAIN_MENU);
}
