import type { APIComponentInContainer } from 'discord-api-types/v10';
import type { ConcedingLines, Writing } from '../../../discord/interactions/lines.js';
import type { Language } from '../../../language/language.js';
import { at } from '../../../lib/lists.js';
import { isPerson, isPractice, isSolo, playerId, type PublicRecord } from '../../../tables/record.js';
import { button, customId, row, text } from '../../../views/components.js';
import type { EndingLines } from '../../../views/ending.js';
import { rating, signed } from '../../../views/words.js';
import { levelOf, promotionFrom, type Promotion } from '../rules/levels.js';
import type { RatingChange } from '../rules/ratings.js';
import { isRepeat } from '../sql/history.js';
import { Standings } from '../sql/standings.js';

/** How each rating moved, and the next level for somebody who has just beaten this one again. */
export function endingLines(game: PublicRecord, { store, reader: { t } }: Writing): EndingLines {
  const standings = new Standings(store);
  const changes = standings.ratingChanges(game.id);
  const [winner] = game.winners.map((seat) => game.seats[seat]).filter(isPerson);
  const levels = winner && isSolo(game) ? standings.levels(game.guildId, winner.userId, game.kind) : [];
  const promotion = promotionFrom(levelOf(game.seats), levels);
  const matchedErased = game.verdict?.unrated === 'repeat' && !isRepeat(store.sql, game, { exactly: true });
  return {
    figures: new Map(changes.map((change) => [change.userId, ratingMove(change, t)])),
    smallPrint: matchedErased
      ? t('rating.erased-match')
      : changes.some((it) => it.provisional && standings.isFirstRated(game, it.userId)) &&
        t('rating.provisional'),
    below: promotion ? nextLevel(game.id, promotion, t) : [],
  };
}

export function concedingLines(
  foreseen: PublicRecord,
  seat: number,
  { store, clock, reader: { t } }: Writing,
): ConcedingLines {
  const standings = new Standings(store);
  const points = -standings.ratingAtStake(foreseen, seat);
  const { streak } = standings.profile(foreseen.guildId, playerId(at(foreseen.seats, seat)), clock.now());
  return {
    costs: [
      points > 0 && t('concede.rating', { points }),
      !isPractice(foreseen) && streak > 0 && t('concede.streak', { streak }),
    ],
  };
}

function nextLevel(gameId: string, { from, to }: Promotion, t: Language): APIComponentInContainer[] {
  return [
    text(t('ending.next-level', { count: from.streak, level: from.level })),
    row(button(t('ending.next-level.button', { level: to }), customId('rematch', gameId, to), 'go')),
  ];
}

function ratingMove({ before, after, provisional }: RatingChange, t: Language): string {
  return `${t.number(before)} → **${rating(t, after, provisional)}** (${signed(t, after - before)})`;
}
