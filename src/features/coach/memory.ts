// What the coach remembers of the games in which members have reviewed their own play.
import { z } from 'zod';
import type { ProfileLine } from '../../discord/interactions/lines.js';
import type { Language } from '../../language/language.js';
import { sum } from '../../lib/lists.js';
import { rowList } from '../../store/lists/declare.js';
import { clubId, discordId, time } from '../../store/lists/fields.js';
import { isSanctioned } from '../../store/sanctions.js';
import type { StoreCore } from '../../store/stored-feature.js';
import type { PublicRecord } from '../../tables/record.js';
import { SaveFailed } from '../../tables/table-store.js';
import { dotted } from '../../views/components.js';
import { puzzleButton, THEMES } from '../puzzles/index.js';
import type { Analysis } from './analysis/lessons.js';
import { themeOf } from './themes.js';

const GAMES_COUNTED = 10;
/** The rest stand in for games that are voided. */
const GAMES_KEPT = 2 * GAMES_COUNTED;
/** A kind of mistake recurs once it is in this many games. */
const RECURS = 2;

export const REVIEWS = rowList({
  name: 'reviews',
  fields: {
    guildId: clubId,
    userId: discordId,
    gameId: discordId,
    endedAt: time,
    accuracy: z.number().min(0).max(1),
    /** Those of the mistakes shown, the weightiest first, with spaces between. */
    themes: z.string().max(100),
  },
  key: ['guildId', 'userId', 'gameId'],
  owner: 'userId',
  beganAt: (_, { endedAt }: { guildId: string; endedAt: number }) => endedAt,
});

/** The latest game first, so that reviewing a game again, or an old one, can't push a newer one out. */
function reviewsOf(store: StoreCore, guildId: string, userId: string): ReturnType<typeof REVIEWS.where> {
  return REVIEWS.where(
    store,
    'guild_id = ? AND user_id = ? ORDER BY ended_at DESC, game_id',
    guildId,
    userId,
  );
}

export function remember(
  store: StoreCore,
  { id: gameId, guildId, ending }: PublicRecord,
  userId: string,
  { lessons, reasons }: Analysis,
  seat: number,
): void {
  const { accuracy = null, mistakes = [] } = lessons[seat] ?? {};
  if (!ending || accuracy === null || REVIEWS.get(store, { guildId, userId, gameId })) return;
  const themes = mistakes.flatMap(({ step }) => {
    const reason = reasons.get(step);
    return (reason && themeOf(reason)) ?? [];
  });
  try {
    store.sql.write(() => {
      REVIEWS.put(store, { guildId, userId, gameId, endedAt: ending.at, accuracy, themes: themes.join(' ') });
      for (const old of reviewsOf(store, guildId, userId).slice(GAMES_KEPT)) REVIEWS.remove(store, old);
    });
  } catch (err) {
    // The review is worth showing all the same, and its next page tries again.
    if (!(err instanceof SaveFailed)) throw err;
  }
}

/** Null before their first review. */
export function formLine(store: StoreCore, guildId: string, userId: string, t: Language): ProfileLine | null {
  const reviews = reviewsOf(store, guildId, userId)
    .filter(({ gameId }) => !isSanctioned(store, guildId, 'void', gameId))
    .slice(0, GAMES_COUNTED);
  if (reviews.length === 0) return null;
  const percent = Math.floor((100 * sum(reviews.map(({ accuracy }) => accuracy))) / reviews.length);
  const byGame = reviews.map(({ themes }) => themes.split(' '));
  const [recurring] = THEMES.map((theme) => ({
    theme,
    games: byGame.filter((themes) => themes.includes(theme)).length,
    times: byGame.flat().filter((it) => it === theme).length,
  }))
    .filter(({ games }) => games >= RECURS)
    .sort((a, b) => b.games - a.games || b.times - a.times);
  const theme = recurring?.theme;
  return {
    kind: 'snarkas',
    text: dotted(t('coach.form', { percent, count: reviews.length }), theme && t(`coach.habit.${theme}`)),
    ...(theme && { button: puzzleButton(theme, t) }),
  };
}
