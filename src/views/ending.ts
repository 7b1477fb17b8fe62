import type { PictureSpec } from '../art/picture-spec.js';
import { seatOf, type Ending, type PublicRecord } from '../tables/record.js';
import { ACCENT, button, customId, image, panel, row, text } from './components.js';
import type { Notice } from './screens.js';
import { seatName } from './words.js';

const ALT_TEXT_LENGTH = 1024;

/** A game's own part of its last message. */
export interface Summary {
  readonly lines: readonly string[];
  readonly picture?: { readonly spec: PictureSpec; readonly altText: string };
}

export interface RatingChange {
  readonly userId: string;
  readonly before: number;
  readonly after: number;
}

/** The last message of a game. */
export function endingNotice(
  table: PublicRecord,
  summary: Summary,
  ratings: readonly RatingChange[],
): Notice {
  const finished = table.status === 'finished';
  return {
    picture: summary.picture?.spec ?? null,
    message: (picture) => ({
      ...panel(
        finished ? ACCENT.gold : ACCENT.quiet,
        text(...summary.lines, table.ending && whyEnded(table, table.ending)),
        ratings.length > 0 && text('-# RATING', ...ratings.map((change) => ratingLine(table, change))),
        picture && summary.picture && image(picture, summary.picture.altText.slice(0, ALT_TEXT_LENGTH)),
        row(
          button('Rematch', customId('rematch', table.id), 'primary'),
          finished && button('Replay', customId('replay', table.id)),
        ),
      ),
      ...(picture && { picture }),
    }),
  };
}

/** Null for a game that was played to its end. */
export function whyEnded(table: PublicRecord, { reason, by, standings }: Ending): string | null {
  switch (reason) {
    case 'played-out':
      return null;
    case 'stopped':
      return by === null ? 'Stopped by a moderator.' : `Stopped by ${seatName(table.seats, by)}.`;
    case 'abandoned':
      return standings.length > 0 ? 'Nobody was playing any more.' : 'Everybody left.';
    case 'expired':
      return 'Nobody started it within 10 minutes.';
    case 'lost-channel':
      return 'The bot could no longer show it in this channel.';
    case 'fault':
      return 'The bot ran into a fault at this table. Its host can see the cause in the log.';
  }
}

function ratingLine(table: PublicRecord, { userId, before, after }: RatingChange): string | null {
  const seat = seatOf(table, userId);
  const change = `${after < before ? '−' : '+'}${Math.abs(after - before)}`;
  return seat === null ? null : `${seatName(table.seats, seat, 12)} ${before} → **${after}** (${change})`;
}
