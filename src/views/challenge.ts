import type { APIButtonComponent } from 'discord-api-types/v10';
import type { Language } from '../language/language.js';
import { HOUR } from '../lib/clock.js';
import { CHALLENGE_LIMITS } from '../tables/guests.js';
import { LEVELS } from '../tables/level.js';
import type { PublicRecord } from '../tables/record.js';
import { ON_PING } from './calls.js';
import { button, customId, divider, note, panel, ping, row, rows, text, type Message } from './components.js';
import type { ShownGame } from './game-views.js';
import { slowLine } from './guests.js';
import { rulesButton } from './lobby.js';
import { openButton, type Wish } from './open-button.js';
import type { Reminder } from './turns.js';
import { nameAt, relativeTime, seatName } from './words.js';

/** A challenge's ping comes before the first turn's. */
const BEFORE_THE_DEAL = -1;

/** What a challenge has in place of a lobby. */
export function challenge(table: PublicRecord, deadline: number, { views }: ShownGame, t: Language): Message {
  const { id, options, hostId, opponentId = '' } = table;
  return panel(
    views.accent,
    text(`### ${views.title(options, t)}`, ...views.introduction(options, t, 'challenge')),
    divider(),
    text(
      t('challenge.between', {
        name: `**${nameAt(t, table, hostId)}**`,
        opponent: `**${nameAt(t, table, opponentId)}**`,
      }),
      `-# ${t('challenge.ends', { when: relativeTime(deadline) })}`,
      slowLine(table, t),
    ),
    row(...answers(t, id)),
    row(rulesButton(id, t), button(t('challenge.withdraw'), customId('leave', id))),
  );
}

export function challengePing(
  { id, seats, opponentId }: PublicRecord & { readonly opponentId: string },
  { views }: ShownGame,
  t: Language,
): Reminder {
  const sentence = t('challenge.ping', {
    opponent: `<@${opponentId}>`,
    name: seatName(t, seats, 0),
    game: views.name(t),
  });
  return { turn: BEFORE_THE_DEAL, message: ping([opponentId], sentence, ...answers(t, id, ON_PING)) };
}

/** For somebody who named the bot, or themselves: a way to play all the same. */
export function noOpponent(who: 'bot' | 'self', { kind, views }: ShownGame, t: Language): Message {
  return note(
    t(`challenge.no-opponent.${who}`, { kind }),
    button(t('help.try', { game: views.name(t) }), customId('practice', kind), 'go'),
  );
}

/** Says why no other person can play here, and offers the same game against the computer. */
export function computerInstead(
  why: string,
  { game, options }: Wish,
  t: Language,
  ...more: APIButtonComponent[]
): Message {
  const live = options && { ...options, turn_hours: undefined };
  const levels = LEVELS.map((it) => openButton(t(`level.${it}`), { game, options: live, computers: [it] }));
  return { components: [text(why, t('table.computer-instead')), row(...levels), ...rows(more)] };
}

/** For somebody who challenged their challenger to another game. */
export function challengedAlready({ id, seats }: PublicRecord, { views }: ShownGame, t: Language): Message {
  return note(
    t('challenge.crossed', { name: seatName(t, seats, 0), game: views.name(t) }),
    ...answers(t, id, ON_PING),
  );
}

export function tooManyChallenges(freeAt: number, { kind }: ShownGame, t: Language): Message {
  const { toOne, toAll, span } = CHALLENGE_LIMITS;
  return note(
    t('challenge.too-many', { toOne, toAll, hours: span / HOUR, when: relativeTime(freeAt), kind }),
  );
}

function answers(t: Language, ...args: string[]): APIButtonComponent[] {
  return [
    button(t('challenge.accept'), customId('accept', ...args), 'go'),
    button(t('challenge.decline'), customId('decline', ...args)),
  ];
}
