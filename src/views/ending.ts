import type { Language } from '../language/language.js';
import type { RatingChange } from '../standings/ratings.js';
import { seatOf, type Ending, type PublicRecord } from '../tables/record.js';
import { ACCENT, button, customId, image, panel, row, text, type Notice } from './components.js';
import type { Summary } from './game-views.js';
import { seatName } from './words.js';

/** The last message of a game. */
export function endingNotice(
  table: PublicRecord,
  summary: Summary,
  ratings: readonly RatingChange[],
  t: Language,
): Notice {
  const finished = table.status === 'finished';
  return {
    drawing: summary.picture?.drawing ?? null,
    message: (picture) => ({
      ...panel(
        finished ? ACCENT.gold : ACCENT.quiet,
        text(...summary.lines, table.ending && whyEnded(table, table.ending, t)),
        ratings.length > 0 &&
          text(`-# ${t('ending.rating')}`, ...ratings.map((change) => ratingLine(table, change, t))),
        picture && summary.picture && image(picture, summary.picture.altText),
        row(
          button(t('ending.rematch'), customId('rematch', table.id), 'primary'),
          finished && button(t('ending.replay'), customId('replay', table.id)),
        ),
      ),
      ...(picture && { picture }),
    }),
  };
}

/** Null for a game that was played to its end. */
export function whyEnded(table: PublicRecord, { reason, by, standings }: Ending, t: Language): string | null {
  if (reason === 'played-out') return null;
  if (reason === 'stopped' && by !== null)
    return t('ending.stopped-by', { name: seatName(t, table.seats, by) });
  return reason === 'abandoned' && standings.length === 0 ? t('ending.all-left') : t(`ending.why.${reason}`);
}

function ratingLine(
  table: PublicRecord,
  { userId, before, after }: RatingChange,
  t: Language,
): string | null {
  const seat = seatOf(table, userId);
  const change = `${after < before ? '−' : '+'}${Math.abs(after - before)}`;
  return seat === null ? null : `${seatName(t, table.seats, seat, 12)} ${before} → **${after}** (${change})`;
}
