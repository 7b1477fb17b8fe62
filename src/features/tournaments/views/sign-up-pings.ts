import { MINUTE } from '../../../lib/clock.js';
import { gameOf } from '../../../tables/game.js';
import { linkButton, paragraph, ping, type Message } from '../../../views/components.js';
import type { Offer } from '../../../views/game-views.js';
import { relativeTime } from '../../../views/words.js';
import { startsAt, TIMES } from '../rules/tournament.js';
import { ENTRANTS, type Tournament } from '../rules/types.js';
import { joinButton, leaveButton, linkToCup } from './board.js';

/** For the entrants, shortly before it starts by itself. */
export function reminderPing(cup: Tournament, userIds: readonly string[], { t, games }: Offer): Message {
  const missing = ENTRANTS.min - cup.entrants.length;
  const sentences = paragraph(
    t('cup.reminder', { game: gameOf(games, cup).views.name(t), when: relativeTime(startsAt(cup) ?? 0) }),
    missing > 0
      ? t('cup.reminder.too-few', { missing })
      : t('cup.reminder.stay', { minutes: TIMES.ready / MINUTE }),
    mentionsOf(userIds),
  );
  return ping(
    userIds,
    sentences,
    joinButton(cup, t),
    leaveButton(cup, t),
    linkButton(t('cup.go'), linkToCup(cup)),
  );
}

/** For those who had signed up for the one that expired. */
export function reopeningPing(cup: Tournament, userIds: readonly string[], { t, games }: Offer): Message {
  const sentences = paragraph(
    t('cup.reopened', { game: gameOf(games, cup).views.name(t) }),
    mentionsOf(userIds),
  );
  return ping(userIds, sentences, joinButton(cup, t), linkButton(t('cup.go'), linkToCup(cup)));
}

/** They come last, since a notification shows only the beginning. */
function mentionsOf(userIds: readonly string[]): string {
  return userIds.map((id) => `<@${id}>`).join(' ');
}
