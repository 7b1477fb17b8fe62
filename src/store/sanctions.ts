import { erasuresUnderWay } from './lists/people.js';
import type { Sanction, StoreCore } from './stored-feature.js';

/** The ids against which a sanction stands in a club. */
export function sanctioned(store: StoreCore, guildId: string, sanction: Sanction, id?: string): string[] {
  return store.modules.features.flatMap((it) => it.sanctioned?.(store, guildId, sanction, id) ?? []);
}

export function isSanctioned(store: StoreCore, guildId: string, sanction: Sanction, id: string): boolean {
  return sanctioned(store, guildId, sanction, id).length > 0;
}

/** Those whom no board shows: the hidden, and whoever is being erased. */
export function unlisted(store: StoreCore, guildId: string): string[] {
  return [
    ...sanctioned(store, guildId, 'hide'),
    ...erasuresUnderWay(store.sql, guildId).map((it) => it.userId),
  ];
}
