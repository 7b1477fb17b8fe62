import type { Sanction, StoreCore } from './stored-feature.js';

/** The ids against which a sanction stands in a club. */
export function sanctioned(store: StoreCore, guildId: string, sanction: Sanction, id?: string): string[] {
  return store.modules.features.flatMap((it) => it.sanctioned?.(store, guildId, sanction, id) ?? []);
}

export function isSanctioned(store: StoreCore, guildId: string, sanction: Sanction, id: string): boolean {
  return sanctioned(store, guildId, sanction, id).length > 0;
}
