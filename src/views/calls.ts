// The pings that get a game going.
import type { APIButtonComponent } from 'discord-api-types/v10';
import type { Language } from '../language/language.js';
import { isPerson, type Call, type PublicRecord } from '../tables/record.js';
import { button, customId, paragraph, ping, type Message, type Optional } from './components.js';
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

/** What a feature adds to a call. */
export interface CallLines {
  readonly smallPrint?: Optional<string>;
  readonly button: APIButtonComponent;
}

/** Null if it has become pointless. */
export function callPing(
  table: PublicRecord,
  { why, userIds }: Call,
  lines: readonly CallLines[],
  { views }: ShownGame,
  t: Language,
): Message | null {
  const { id, seats, hostId } = table;
  const isNamed = (userId: string): boolean =>
    why === 'joined' ? !userIds.includes(userId) : userId === hostId;
  const named = seats.flatMap((seat, index) =>
    isPerson(seat) && isNamed(seat.userId) ? seatName(t, seats, index) : [],
  );
  if (userIds.length === 0 || (why === 'joined' && named.length === 0)) return null;
  const words = {
    people: userIds.map((it) => `<@${it}>`).join(' '),
    names: t.and(named),
    game: views.name(t),
  };
  const join = button(t('lobby.join'), customId('join', id, ON_PING), 'primary');
  const buttons: Record<Call['why'], APIButtonComponent> = {
    opened: join,
    joined: button(t('lobby.start'), customId('start', id, ON_PING), 'go'),
    rematch: join,
    reopened: join,
    seated: button(t('lobby.leave'), customId('leave', id, ON_PING)),
    next: button(t('ending.rematch'), customId('rematch', id), 'primary'),
  };
  const smallPrint = lines.map((it) => it.smallPrint && `-# ${it.smallPrint}`);
  return ping(
    userIds,
    paragraph(t(`call.${why}`, words), ...smallPrint),
    buttons[why],
    ...lines.map((it) => it.button),
  );
}
