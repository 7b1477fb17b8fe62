// What there is to announce. Each topic has only its latest edition, so an outage leaves no backlog.
import type { Services } from '../../discord/interactions/app.js';
import { DAY } from '../../lib/clock.js';
import type { Store } from '../../store/store.js';
import { present, type Message } from '../../views/components.js';
import { calendarOf, dailyNews } from '../daily/index.js';
import { currentSeason, MAIN_BOARD, Standings, turnOf, type Board, type Period } from '../standings/index.js';
import type { Topic } from './rules.js';
import { announcedBoardView } from './views.js';

/** Numbers that rise as a day, a week or a season ends. */
export function editionOf(topic: Topic, guildId: string, { store, clock }: Services): number {
  if (topic === 'season') return currentSeason(store.sql, guildId).number - 1;
  if (topic === 'day') return Date.parse(calendarOf(store, guildId).dayOf(clock.now())) / DAY;
  return Math.floor((turnOf('week', clock.now()) ?? 0) / DAY);
}

/** None if nobody played. */
export function newsOf(topic: Topic, guildId: string, deps: Services): Message[] {
  const { store, clock, readers } = deps;
  const reader = readers.ofClub(guildId);
  if (topic === 'day') return present([dailyNews(store, guildId, clock.now(), reader.t)]);
  const board = leaders(store, guildId, topic === 'week' ? 'last-week' : 'last-season', clock.now());
  return board.size > 0 ? [announcedBoardView(board, reader)] : [];
}

export function leaders(store: Store, guildId: string, period: Period, now: number, page = 0): Board {
  return new Standings(store).board(guildId, '', { ...MAIN_BOARD, period }, page, now);
}
