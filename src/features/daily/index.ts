// One round of Snarkas a day, with the same cards for everybody in a club.
import { z } from 'zod';
import type { PastGameLines, Writing } from '../../discord/interactions/lines.js';
import { faultOfRound } from '../../games/snarkas/seeded-round/round.js';
import type { Language } from '../../language/language.js';
import type { StoreCore } from '../../store/stored-feature.js';
import type { TableRecord } from '../../tables/record.js';
import { button, customId, type Message } from '../../views/components.js';
import { relativeTime } from '../../views/words.js';
import type { Feature } from '../feature.js';
import { chooseDeal } from './choose-deal.js';
import { DAYS_OUT, secretUntil, streakIn } from './days-out.js';
import { isAttempt } from './days.js';
import { Dealer } from './dealer.js';
import { noteOwedPar } from './par.js';
import { DAILY_PRESSES, putDown } from './presses.js';
import { isToldByCard } from './ritual/cards.js';
import { laterAttempts, noteSpent, SPENT } from './spent.js';
import { DailyDeals } from './sql.js';
import { dailyBoardMessage, dailyFigures, dailyHeading } from './views.js';
import { calendarOf, reconcileCalendar, ZONE_CHANGES } from './zone-changes.js';

export { dailyCommand } from './presses.js';
export { ritualFeature } from './ritual/feature.js';
export { suggestZones, timeZoneCommand } from './ritual/presses.js';
export { calendarOf } from './zone-changes.js';

/** `choose` gives a day's deal. */
export function dailyFeatureWith(choose: typeof chooseDeal): Feature {
  return {
    lists: [SPENT, DAYS_OUT, ZONE_CHANGES],
    rebuild: reconcileCalendar,
    origins: [
      {
        type: 'daily',
        fields: { id: z.iso.date(), par: z.int().optional(), shared: z.literal(true).optional() },
        private: { practice: false },
        secretUntil: ({ id }, store, guildId) => secretUntil(store, guildId, id),
        superseded: laterAttempts,
        faultOf: (game) => faultOfRound(game, 'a daily deal'),
      },
    ],
    seated: noteOwedPar,
    erasureBegins: noteSpent,
    presses: DAILY_PRESSES,
    lines: {
      pastGame,
      putDown,
      play: (_guildId, { reader: { t } }) => [button(t('daily.name'), customId('daily-open'))],
      profile(guildId, userId, { store, clock, reader }) {
        const results = new DailyDeals(store).resultsOf(guildId, userId);
        const streak = streakIn(store, guildId, userId, calendarOf(store, guildId).dayOf(clock.now()));
        return [{ kind: 'snarkas', text: dailyFigures(results, streak, reader.t) }];
      },
      help: ({ t }) => [{ page: 'alone', text: t('help.daily') }],
    },
    start: (services) => new Dealer(services, (options) => choose(services.random, options)),
  };
}

export const dailyFeature = dailyFeatureWith(chooseDeal);

/** How a club did at the last deal that was over at `time`; null if nobody played it, or a card tells. */
export function dailyNews(store: StoreCore, guildId: string, time: number, t: Language): Message | null {
  const calendar = calendarOf(store, guildId);
  const board = new DailyDeals(store).board(guildId, calendar.dayBefore(calendar.dayOf(time)));
  return board.rows.length > 0 && !isToldByCard(store, guildId, board.day)
    ? dailyBoardMessage(board, t)
    : null;
}

/** The streak that a game brought its player to as it ended; 0 unless it is a finished attempt. */
export function dailyStreakWith(store: StoreCore, game: TableRecord): number {
  if (!isAttempt(game) || game.status !== 'finished') return 0;
  return streakIn(store, game.guildId, game.hostId, game.origin.id, game.ending?.at);
}

function pastGame(
  game: TableRecord,
  viewerId: string,
  { store, clock, reader: { t } }: Writing,
): PastGameLines {
  if (!isAttempt(game)) return {};
  const turnsAt = secretUntil(store, game.guildId, game.origin.id);
  const isSecret = game.hostId !== viewerId && clock.now() < turnsAt;
  return {
    occasion: { name: t('daily.name'), heading: dailyHeading(game.origin.id, t) },
    ...(isSecret && { secret: t('daily.secret', { when: relativeTime(turnsAt) }) }),
  };
}
