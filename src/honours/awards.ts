import { isAnonymous } from '../tables/anonymous.js';
import { NO_HONOURS, type Holding, type Honour } from '../standings/honours.js';
import type { Store } from '../store/store.js';
import { leaders } from './news.js';

/** Who should have which role now. */
export function dueHoldings(store: Store, guildId: string, now: number): Holding[] {
  const { honours = NO_HONOURS, practiceCounts } = store.settings.get(guildId);
  const ineligible = store.honours.ineligible(guildId);
  const earners = (honour: Honour): string[] => {
    if (honour === 'champion') return [store.tournaments.latestChampion(guildId) ?? []].flat();
    if (honour !== 'leader') return store.honours.withGems(guildId, honour, practiceCounts);
    return leaders(store, guildId, 'last-week', now).rows.flatMap((it) => (it.rank === 1 ? it.userId : []));
  };
  return honours.roles.flatMap(({ honour, roleId }) =>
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
