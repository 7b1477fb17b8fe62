// The questions before somebody leaves or stops a game.
import type { Language } from '../language/language.js';
import { gameOf } from '../tables/game.js';
import { isSolo, type PublicRecord } from '../tables/record.js';
import { button, customId, paragraph, type Message } from './components.js';
import { confirmation } from './confirmation.js';
import type { Reader } from './game-views.js';
import { seatName } from './words.js';

/** What conceding would take from somebody. */
export interface Cost {
  /** Negative, or 0 if the game isn't rated. */
  readonly ratingPoints: number;
  readonly streak: number;
}

export function confirmConceding(
  deed: 'leave' | 'stop',
  table: PublicRecord,
  cost: Cost,
  { t, games }: Reader,
): Message {
  const practice = isSolo(table);
  const mayReturn = deed === 'leave' && !practice && gameOf(games, table).views.hand !== undefined;
  const question = paragraph(
    t(deed === 'leave' ? 'concede.leave' : 'concede.stop'),
    `- ${t(practice ? 'concede.practice' : 'concede.loss')}`,
    cost.ratingPoints < 0 && `- ${t('concede.rating', { points: -cost.ratingPoints })}`,
    !practice && cost.streak > 0 && `- ${t('concede.streak', cost)}`,
  );
  const smallPrint = paragraph(t('concede.gems-kept'), mayReturn && t('concede.may-return'));
  return confirmation(question, yesButton(deed, table, t), smallPrint, t);
}

/** For a game that would count for nothing, were it not a tournament's. */
export function confirmForfeit(deed: 'leave' | 'stop', table: PublicRecord, t: Language): Message {
  return confirmation(t('cup.forfeit'), yesButton(deed, table, t), t('cup.forfeit.stay-in'), t);
}

/** For a moderator who doesn't sit at it. `own` is a table of theirs in another channel. */
export function confirmStoppingOthers(
  table: PublicRecord,
  own: PublicRecord | undefined,
  { t, games }: Reader,
): Message {
  const names = t.and(table.seats.map((_, seat) => seatName(t, table.seats, seat)));
  const title = gameOf(games, table).views.title(table.options, t);
  const question = paragraph(
    t('stop.others', { title, names }),
    own && t('stop.own-elsewhere', { channel: `<#${own.channelId}>` }),
  );
  return confirmation(question, yesButton('stop', table, t), t('stop.others.effect'), t);
}

function yesButton(deed: 'leave' | 'stop', { id }: PublicRecord, t: Language): ReturnType<typeof button> {
  return deed === 'leave'
    ? button(t('concede.yes-leave'), customId('quit', id, 'yes'), 'danger')
    : button(t('concede.yes-stop'), customId('stop', id, 'yes'), 'danger');
}
