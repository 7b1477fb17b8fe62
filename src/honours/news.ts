// What there is to announce. Each topic has only its latest edition, so an outage leaves no backlog.
import { DAY } from '../lib/clock.js';
import { MAIN_BOARD, type Board } from '../standings/board.js';
import type { Topic } from '../standings/honours.js';
import { turnOf, type Period } from '../standings/periods.js';
import type { Store } from '../store/store.js';
import { present, type Message } from '../views/components.js';
import { announcedBoardView } from '../views/standings/board.js';
import type { HonourDeps } from './deps.js';

/** Numbers that rise as a day, a week or a season ends. */
export function editionOf(topic: Topic, guildId: string, { store, clock }: HonourDeps): number {
  if (topic === 'season') return store.seasons.current(guildId).number - 1;
  return Math.floor((topic === 'day' ? clock.now() : (turnOf('week', clock.now()) ?? 0)) / DAY);
}

/** None if nobody played. */
export function newsOf(topic: Topic, guildId: string, deps: HonourDeps): Message[] {
  const { store, games, clock } = deps;
  const reader = deps.readerOf(guildId);
  if (topic === 'day')
    return present(games.map((it) => it.dailyNews?.(guildId, clock.now() - DAY, store, reader.t)));
  const board = leaders(store, guildId, topic === 'week' ? 'last-week' : 'last-season', clock.now());
  return board.size > 0 ? [announcedBoardView(board, reader)] : [];
}

export function leaders(store: Store, guildId: string, period: Period, now: number): Board {
  return store.standings.board(guildId, '', { ...MAIN_BOARD, period }, 0, now);
}
