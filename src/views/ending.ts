import type { APIButtonComponent, APIComponentInContainer } from 'discord-api-types/v10';
import type { Language } from '../language/language.js';
import type { Ending, PublicRecord } from '../tables/record.js';
import { isSlow } from '../tables/slow/times.js';
import {
  ACCENT,
  button,
  customId,
  image,
  panel,
  row,
  text,
  type Notice,
  type Optional,
} from './components.js';
import type { Summary } from './game-views.js';
import { creditLines, headline, reasons, type CreditLines } from './verdict.js';
import { seatName } from './words.js';

/** What a feature adds to a game's last message. */
export interface EndingLines extends CreditLines {
  /** Beside Rematch. */
  readonly buttons?: readonly Optional<APIButtonComponent>[];
  /** Under those. */
  readonly below?: readonly APIComponentInContainer[];
}

/** The last message of a game. */
export function endingNotice(
  table: PublicRecord,
  name: string,
  summary: Summary,
  added: readonly EndingLines[],
  t: Language,
): Notice {
  const decided = table.winners.length > 0;
  const credits = creditLines(table, added, t);
  return {
    drawing: summary.picture?.drawing ?? null,
    message: (picture) =>
      panel(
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
          ...added.flatMap((it) => it.buttons ?? []),
        ),
        ...added.flatMap((it) => it.below ?? []),
      ),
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
