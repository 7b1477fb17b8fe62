import type { Language } from '../../language/language.js';
import { at } from '../../lib/lists.js';
import { startOf, type DailyBoard, type Day } from './days.js';
import { ACCENT, button, customId, panel, row, text, type Message } from '../../views/components.js';
import { listedNames, rankMark, signed } from '../../views/words.js';

const ROWS_SHOWN = 10;

/** Not one of Discord's timestamps, which would show readers in other time zones another date. */
export function dailyHeading(day: Day, t: Language): string {
  const date = new Date(startOf(day)).toLocaleDateString(t.code, {
    day: 'numeric',
    month: 'long',
    timeZone: 'UTC',
  });
  return t('daily.heading', { date });
}

/** Opens today's deal for whoever presses it, privately. */
export function playDailyButton(t: Language): ReturnType<typeof button> {
  return button(t('daily.play'), customId('daily'), 'go');
}

/** The top of a board, with the viewer's own row wherever it is. */
export function dailyBoardLines(
  { rows }: DailyBoard,
  viewerId: string | null,
  t: Language,
  count = ROWS_SHOWN,
): string[] {
  if (rows.length === 0) return [t('daily.board.empty')];
  const shown = rows.filter(({ userId }, index) => index < count || userId === viewerId);
  const names = listedNames(t, shown);
  return shown.map(({ userId, score, rank }, index) => {
    const line = `${at(names, index)} · ${signed(t, score)}`;
    return `${rankMark(t, rank)} ${userId === viewerId ? `**${line}**` : line}`;
  });
}

/** A day's board for a channel. It gives no card away. */
export function dailyBoardMessage(board: DailyBoard, t: Language): Message {
  const { day, par, rows } = board;
  return panel(
    ACCENT.gold,
    text(
      `### ${dailyHeading(day, t)}`,
      par !== null && `-# ${t('daily.board.par', { par: signed(t, par), count: rows.length })}`,
    ),
    text(...dailyBoardLines(board, null, t)),
    row(playDailyButton(t)),
  );
}
