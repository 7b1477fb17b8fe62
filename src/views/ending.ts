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
  ping,
  row,
  text,
  type Message,
  type Notice,
  type Optional,
} from './components.js';
import type { Summary } from './game-views.js';
import { queueLine } from './queue.js';
import { creditLines, headline, reasons, type CreditLines } from './verdict.js';
import { seatName } from './words.js';

/** What a feature adds to a game's last message. */
export interface EndingLines extends CreditLines {
  /** Under the result: what it means beyond this game. */
  readonly news?: readonly Optional<string>[];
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
          ...added.flatMap((it) => it.news ?? []),
          queueLine(table, t),
        ),
        credits.length > 0 && text(...credits),
        picture && summary.picture && image(picture, summary.picture.altText),
        row(rematchButton(table, t), ...added.flatMap((it) => it.buttons ?? [])),
        ...added.flatMap((it) => it.below ?? []),
      ),
  };
}

/** Follows a slow game's last message, for those who weren't there to see it. */
export function resultPing(
  table: PublicRecord,
  userIds: readonly string[],
  game: string,
  t: Language,
): Message {
  const sentence = t('slow.result', {
    players: userIds.map((id) => `<@${id}>`).join(' '),
    game,
    names: t.and(table.winners.map((seat) => seatName(t, table.seats, seat))),
    count: table.winners.length,
  });
  return ping(userIds, sentence, rematchButton(table, t));
}

function rematchButton({ id }: PublicRecord, t: Language): APIButtonComponent {
  return button(t('ending.rematch'), customId('rematch', id), 'primary');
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
