import { gameOf } from '../tables/game.js';
import type { PublicRecord } from '../tables/record.js';
import { button, row, type Message } from './components.js';
import type { Reader } from './game-views.js';
import { myHandButton } from './turns.js';

/** A private message covers its reader's running game, so it carries the button that brings the game back. */
export function withWayBack(message: Message, table: PublicRecord, { t, games }: Reader): Message {
  const hand = myHandButton(table.id, t);
  if (JSON.stringify(message.components).includes(`"${hand.custom_id}"`)) return message;
  const back = gameOf(games, table).views.hand ? hand : button(t('table.back'), hand.custom_id, 'primary');
  return { ...message, components: [...message.components, row(back)] };
}
