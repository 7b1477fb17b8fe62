import { pino } from 'pino';
import { systemClock } from '../lib/clock.js';
import { secureRandom } from '../lib/secure-random.js';
import { Supervisor } from '../lib/supervisor.js';
import { Work } from '../lib/work.js';
import { findGames, IS_PRIVATE } from '../store/games/game-rows.js';
import type { Store } from '../store/store.js';
import { clashing } from '../tables/registry/clashes.js';
import { Tables } from '../tables/tables.js';

/** Changes tables by the games' own rules while the bot is stopped. It shows the outcome when it next starts. */
export function withTables<T>(store: Store, change: (tables: Tables) => T): T {
  const log = pino({ level: 'silent' });
  const tables = new Tables(store.modules.games, {
    clock: systemClock,
    random: secureRandom,
    store: store.games,
    show: () => undefined,
    hasBot: () => true,
    reachableSince: () => Infinity,
    whenHeard: () => () => undefined,
    fairDeadline: (_guildId, { deadline }) => deadline,
    whenDue: () => () => undefined,
    thinker: new Supervisor({ log, work: new Work(), complaint: '' }),
    log,
  });
  try {
    return change(tables);
  } finally {
    tables.close();
  }
}

/** Ends the open games that others have taken the place of, and returns their ids. Throws SaveFailed. */
export function endClashingGames(store: Store): string[] {
  const open = findGames(store.sql, `ended_at IS NULL AND NOT ${IS_PRIVATE}`);
  const ids = clashing(open, store.modules.games, (it) => store.games.isDecisive(it)).map(({ id }) => id);
  withTables(store, (tables) => ids.forEach((id) => tables.find(id)?.stop('abandoned', null)));
  return ids;
}
