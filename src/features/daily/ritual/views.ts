import type { APIButtonComponent } from 'discord-api-types/v10';
import { ACCENT_COLOUR } from '../../../games/snarkas/views/parts.js';
import type { Language } from '../../../language/language.js';
import {
  ACCENT,
  button,
  customId,
  divider,
  panel,
  ping,
  row,
  text,
  type Message,
} from '../../../views/components.js';
import { squeezing } from '../../../views/fit/forms.js';
import { listedNames, relativeTime, signed } from '../../../views/words.js';
import type { DailyBoard, Day } from '../days.js';
import { dailyBoardLines, dailyHeading, playDailyButton, remindButton } from '../views.js';

const WINNERS_NAMED = 3;

interface CardFacts {
  readonly board: DailyBoard;
  readonly yesterday: DailyBoard;
  /** The club's own. */
  readonly streak: number;
  readonly isOpen: boolean;
}

export function cardView({ board, yesterday, streak, isOpen }: CardFacts, t: Language): Message {
  return squeezing(
    panel(
      isOpen ? ACCENT_COLOUR : ACCENT.quiet,
      text(
        `### ${dailyHeading(board.day, t)}`,
        isOpen && winnerLine(yesterday, t),
        streak > 0 && t('daily.card.streak', { streak }),
      ),
      divider(),
      text(
        ...dailyBoardLines(board, null, t),
        `-# ${isOpen ? t('daily.card.terms', { when: relativeTime(board.endsAt) }) : t('daily.card.over')}`,
      ),
      row(playDailyButton(t)),
    ),
  );
}

/** It names nobody. */
export function retiredCard(day: Day, t: Language): Message {
  return panel(
    ACCENT.quiet,
    text(`**${dailyHeading(day, t)}**`, `-# ${t('daily.card.over')}`),
    row(playDailyButton(t)),
  );
}

function winnerLine({ rows }: DailyBoard, t: Language): string | null {
  const winners = rows.filter(({ rank }) => rank === 1);
  if (!winners[0]) return null;
  const score = signed(t, winners[0].score);
  if (winners.length > WINNERS_NAMED) return t('daily.card.winners', { count: winners.length, score });
  return t('daily.card.winner', { names: t.and(listedNames(t, winners)), count: winners.length, score });
}

export function reminderPing(userId: string, streak: number, endsAt: number, t: Language): Message {
  const sentence = t('daily.remind.ping', { member: `<@${userId}>`, streak, when: relativeTime(endsAt) });
  return ping([userId], `${sentence}\n-# ${t('daily.remind.undo')}`, playDailyButton(t), remindButton(t));
}

export function cardOffer(t: Language): APIButtonComponent {
  return button(t('daily.card.offer'), customId('daily-card'));
}
