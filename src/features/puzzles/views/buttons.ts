import type { APIButtonComponent } from 'discord-api-types/v10';
import type { Language } from '../../../language/language.js';
import { button, customId } from '../../../views/components.js';
import type { Theme } from '../analysis/themes.js';

/** Opens a puzzle of that theme, privately, for whoever presses. */
export function puzzleButton(theme: Theme, t: Language): APIButtonComponent {
  return button(t(`puzzle.practise.${theme}`), customId('puzzle', theme));
}
