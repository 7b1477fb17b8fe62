import { sanctioned, unlisted } from '../../store/sanctions.js';
import type { Store } from '../../store/store.js';
import { isAnonymous } from '../../tables/anonymous.js';
import { Standings } from '../standings/index.js';
import { StoredTournaments } from '../tournaments/index.js';
import { leaders } from './news.js';
import type { Holding, Honour } from './rules.js';
import { StoredHonours } from './sql.js';

/** Who should have which role now. */
export function dueHoldings(store: Store, guildId: string, now: number): Holding[] {
  const ineligible = new Set([...unlisted(store, guildId), ...sanctioned(store, guildId, 'bar')]);
  const earners = (honour: Honour): string[] => {
    if (honour === 'champion') return [new StoredTournaments(store).latestChampion(guildId) ?? []].flat();
    if (honour !== 'leader') return new Standings(store).withGems(guildId, honour);
    return lastWeeksLeaders(store, guildId, now);
  };
  return new StoredHonours(store).settingsOf(guildId).roles.flatMap(({ honour, roleId }) =>
    earners(honour)
      .filter((userId) => !ineligible.has(userId) && !isAnonymous(userId))
      .map((userId) => ({ userId, roleId })),
  );
}

/** Those who share the lead may fill more than a page. */
function lastWeeksLeaders(store: Store, guildId: string, now: number, page = 0): string[] {
  const board = leaders(store, guildId, 'last-week', now, page);
  const first = board.rows.flatMap((it) => (board.page === page && it.rank === 1 ? it.userId : []));
  return first.length > 0 && first.length === board.rows.length
    ? [...first, ...lastWeeksLeaders(store, guildId, now, page + 1)]
    : first;
}
