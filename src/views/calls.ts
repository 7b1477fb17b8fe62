// The pings that get a game going.
import type { APIButtonComponent } from 'discord-api-types/v10';
import type { Language } from '../language/language.js';
import { isPerson, type Call, type PublicRecord } from '../tables/record.js';
import { button, customId, ping, type Message } from './components.js';
import type { ShownGame } from './game-views.js';
import { seatName } from './words.js';

/** The last argument of a lobby's button that is on a ping, and not on the lobby. */
export const ON_PING = 'ping';

export interface CallMessage {
  /** Tells it from the table's other calls. */
  readonly number: number;
  /** It outlasts its lobby's expiry. */
  readonly lasting: boolean;
  readonly message: Message;
}

/** Null if it has become pointless. */
export function callPing(
  table: PublicRecord,
  { why, userIds }: Call,
  { views }: ShownGame,
  t: Language,
): Message | null {
  const { id, seats, hostId } = table;
  const named = seats.flatMap((seat, index) =>
    isPerson(seat) && (seat.userId === hostId) !== (why === 'joined') ? seatName(t, seats, index) : [],
  );
  if (userIds.length === 0 || (why === 'joined' && named.length === 0)) return null;
  const words = {
    people: userIds.map((it) => `<@${it}>`).join(' '),
    names: t.and(named),
    game: views.name(t),
  };
  const join = button(t('lobby.join'), customId('join', id, ON_PING), 'primary');
  const buttons: Record<Call['why'], APIButtonComponent> = {
    joined: button(t('lobby.start'), customId('start', id, ON_PING), 'go'),
    rematch: join,
    reopened: join,
    seated: button(t('lobby.leave'), customId('leave', id, ON_PING)),
    next: button(t('ending.rematch'), customId('rematch', id), 'primary'),
  };
  return ping(userIds, t(`call.${why}`, words), buttons[why]);
}
