import { GAMES } from '../../src/games/index.js';
import { ENGLISH } from '../../src/language/language.js';
import { textOf } from '../../src/local-discord/message-parts.js';
import type { Refusal } from '../../src/tables/refusal.js';
import type { Reader } from '../../src/views/game-views.js';
import { refusalNote } from '../../src/views/notes.js';

export const t = ENGLISH;

/** Reads English, and sees cards as text. */
export const READER: Reader = { t, emoji: new Map(), games: GAMES };

export function refusal(reason: Refusal): string {
  return textOf(refusalNote(reason, READER) as never);
}
