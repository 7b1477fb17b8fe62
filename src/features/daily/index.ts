// One round of Snarkas a day, with the same cards for everybody in a club.
import { z } from 'zod';
import type { Services } from '../../discord/interactions/app.js';
import type { PastGameLines, Writing } from '../../discord/interactions/lines.js';
import type { Language } from '../../language/language.js';
import type { StoreCore } from '../../store/stored-feature.js';
import { isPerson, type TableRecord } from '../../tables/record.js';
import { button, customId, type Message } from '../../views/components.js';
import { relativeTime } from '../../views/words.js';
import type { Feature } from '../feature.js';
import { chooseDeal, type DailyDeal } from './choose-deal.js';
import { closingOf, DAYS_OUT, streakIn } from './days-out.js';
import { dayOf, endOf, isAttempt } from './days.js';
import { Dealer } from './dealer.js';
import { DAILY_PRESSES } from './presses.js';
import { laterAttempts, noteSpent, SPENT } from './spent.js';
import { DailyDeals } from './sql.js';
import { dailyBoardMessage, dailyFigures, dailyHeading } from './views.js';

export { dailyCommand } from './presses.js';

/** `choose` gives a day's deal, or null if it can't. */
export function dailyFeatureWith(choose: (services: Services) => Promise<DailyDeal | null>): Feature {
  return {
    lists: [SPENT, DAYS_OUT],
    origins: [
      {
        type: 'daily',
        fields: { id: z.iso.date(), par: z.int() },
        private: { practice: false },
        secretUntil: ({ id }) => endOf(id),
        superseded: laterAttempts,
        faultOf,
      },
    ],
    erasureBegins: noteSpent,
    presses: DAILY_PRESSES,
    lines: {
      pastGame,
      play: (_guildId, { reader: { t } }) => [button(t('daily.name'), customId('daily-open'))],
      profile(guildId, userId, { store, clock, reader }) {
        const results = new DailyDeals(store).resultsOf(guildId, userId);
        const streak = streakIn(store, guildId, userId, dayOf(clock.now()));
        return [{ kind: 'snarkas', text: dailyFigures(results, streak, reader.t) }];
      },
      help: ({ t }) => [{ page: 'alone', text: t('help.daily') }],
    },
    start: (services) => new Dealer(services, () => choose(services)),
  };
}

export const dailyFeature = dailyFeatureWith(chooseDeal);

/** How a club did at the deal of the day on which `time` falls; null if nobody played it. */
export function dailyNews(store: StoreCore, guildId: string, time: number, t: Language): Message | null {
  const board = new DailyDeals(store).board(guildId, dayOf(time));
  return board.rows.length > 0 ? dailyBoardMessage(board, t) : null;
}

function pastGame(
  game: TableRecord,
  viewerId: string,
  { store, clock, reader: { t } }: Writing,
): PastGameLines {
  if (!isAttempt(game)) return {};
  const own = new DailyDeals(store).attempt(game.guildId, game.origin.id, viewerId);
  // An outage can leave the viewer's own attempt open after its day.
  const turnsAt = own && !own.ending ? closingOf(store, own) : endOf(game.origin.id);
  const isSecret = game.hostId !== viewerId && clock.now() < turnsAt;
  return {
    occasion: { name: t('daily.name'), heading: dailyHeading(game.origin.id, t) },
    ...(isSecret && { secret: t('daily.secret', { when: relativeTime(turnsAt) }) }),
  };
}

function faultOf({ kind, seed, state, seats, hostId, ending }: TableRecord): string | undefined {
  if (!seed || !state) return 'a daily deal needs a "seed" and a "state"';
  const [person, opponent] = seats;
  const isSound =
    kind === 'snarkas' &&
    isPerson(person) &&
    person.userId === hostId &&
    !isPerson(opponent) &&
    seats.length === 2 &&
    (!ending || ending.standings.length === 2);
  return isSound
    ? undefined
    : 'a daily deal is played by its host, from the first seat, against one computer';
}
