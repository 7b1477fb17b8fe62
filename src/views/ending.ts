import type { Language } from '../language/language.js';
import type { Promotion } from '../standings/levels.js';
import type { RatingChange } from '../standings/ratings.js';
import type { Ending, PublicRecord } from '../tables/record.js';
import { isSlow } from '../tables/slow/times.js';
import { ACCENT, button, customId, image, panel, row, text, type Notice } from './components.js';
import type { Summary } from './game-views.js';
import { creditLines, headline, reasons } from './verdict.js';
import { seatName } from './words.js';

/** The last message of a game. */
export function endingNotice(
  table: PublicRecord,
  name: string,
  summary: Summary,
  ratings: readonly RatingChange[],
  t: Language,
  promotion: Promotion | null = null,
): Notice {
  const decided = table.winners.length > 0;
  const credits = creditLines(table, ratings, t);
  const hasReplay = table.status === 'finished' || table.verdict?.findings.some(({ result }) => result);
  return {
    drawing: summary.picture?.drawing ?? null,
    message: (picture) => ({
      ...panel(
        decided ? ACCENT.gold : ACCENT.quiet,
        text(
          headline(table, name, t),
          table.ending && whyEnded(table, table.ending, t),
          ...reasons(table, t),
          ...summary.lines,
        ),
        credits.length > 0 && text(...credits),
        picture && summary.picture && image(picture, summary.picture.altText),
        row(
          button(t('ending.rematch'), customId('rematch', table.id), 'primary'),
          hasReplay && button(t('ending.replay'), customId('replay', table.id)),
          ...((hasReplay && summary.buttons) || []),
        ),
        promotion &&
          text(t('ending.next-level', { count: promotion.from.streak, level: promotion.from.level })),
        promotion &&
          row(
            button(
              t('ending.next-level.button', { level: promotion.to }),
              customId('rematch', table.id, promotion.to),
              'go',
            ),
          ),
      ),
      ...(picture && { picture }),
    }),
  };
}

/** Null where the verdict says it all. */
export function whyEnded(table: PublicRecord, { reason, by, standings }: Ending, t: Language): string | null {
  if (reason === 'played-out') return null;
  if (reason === 'stopped' && by !== null)
    return t('ending.stopped-by', { name: seatName(t, table.seats, by) });
  if (table.opponentId && (reason === 'expired' || reason === 'abandoned'))
    return t(`challenge.why.${reason}`);
  if (reason === 'expired' && standings.length === 0 && isSlow(table)) return t('slow.lobby-expired');
  // The verdict names those who went.
  if (reason === 'abandoned' && table.winners.length > 0) return null;
  return reason === 'abandoned' && standings.length === 0 ? t('ending.all-left') : t(`ending.why.${reason}`);
}
