import { gameOf } from '../tables/game.js';
import type { PublicRecord } from '../tables/record.js';
import { row, type Message } from './components.js';
import type { Reader } from './game-views.js';
import { myHandButton } from './turns.js';

/** A private message covers its reader's running game, so it carries the button that brings the game back. */
export function withWayBack(message: Message, table: PublicRecord, { t, games }: Reader): Message {
  const back = gameOf(games, table).views.backButton?.(table.id, t) ?? myHandButton(table.id, t);
  if (JSON.stringify(message.components).includes(`"${back.custom_id}"`)) return message;
  return { ...message, components: [...message.components, row(back)] };
}
