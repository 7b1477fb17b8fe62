import { sanctioned } from '../../store/sanctions.js';
import type { Store } from '../../store/store.js';
import { isAnonymous } from '../../tables/anonymous.js';
import { Standings } from '../standings/index.js';
import { StoredTournaments } from '../tournaments/index.js';
import { leaders } from './news.js';
import type { Holding, Honour } from './rules.js';
import { StoredHonours } from './sql.js';

/** Who should have which role now. */
export function dueHoldings(store: Store, guildId: string, now: number): Holding[] {
  const ineligible = new Set([
    ...sanctioned(store, guildId, 'hide'),
    ...sanctioned(store, guildId, 'bar'),
    ...store.erasures.underWay(guildId),
  ]);
  const earners = (honour: Honour): string[] => {
    if (honour === 'champion') return [new StoredTournaments(store).latestChampion(guildId) ?? []].flat();
    if (honour !== 'leader') return new Standings(store).withGems(guildId, honour);
    return leaders(store, guildId, 'last-week', now).rows.flatMap((it) => (it.rank === 1 ? it.userId : []));
  };
  return new StoredHonours(store).settingsOf(guildId).roles.flatMap(({ honour, roleId }) =>
    earners(honour)
      .filter((userId) => !ineligible.has(userId) && !isAnonymous(userId))
      .map((userId) => ({ userId, roleId })),
  );
}

/** Those of `some` that `others` lack, each once. */
export function without(some: readonly Holding[], others: readonly Holding[]): Holding[] {
  const keyOf = ({ userId, roleId }: Holding): string => `${userId} ${roleId}`;
  const left = new Map(some.map((it) => [keyOf(it), it]));
  for (const it of others) left.delete(keyOf(it));
  return [...left.values()];
}
