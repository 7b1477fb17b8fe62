import type { APIComponentInContainer } from 'discord-api-types/v10';
import { text } from '../components.js';
import type { Page } from '../game-views.js';

/** A page's paragraphs as components. `isTight` makes its quoted examples small print, which `squeezing` never does. */
export function paragraphParts(paragraphs: Page['paragraphs'], isTight: boolean): APIComponentInContainer[] {
  return paragraphs.map((it) => {
    if (typeof it !== 'string') return it;
    return text(isTight ? it.replace(/^> /gm, '> -# ') : it);
  });
}
