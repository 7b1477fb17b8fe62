import type { APIButtonComponent } from 'discord-api-types/v10';
import type { Language } from '../../../language/language.js';
import { button, customId } from '../../../views/components.js';
import type { Theme } from '../analysis/themes.js';
import type { Track } from '../attempt.js';

/** Opens a track's next puzzle, privately, for whoever presses. Among the lessons one can be named. */
export function trackId(track: Track, ...lesson: number[]): string {
  return customId('puzzle', track, ...lesson);
}

export function puzzleButton(theme: Theme, t: Language): APIButtonComponent {
  return button(t(`puzzle.practise.${theme}`), trackId(theme));
}

export function nextButton(id: string, t: Language): APIButtonComponent {
  return button(t('puzzle.next'), id, 'primary');
}
