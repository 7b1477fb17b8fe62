import { isAnonymous } from '../../tables/anonymous.js';
import { listsOf } from '../lists/all.js';
import type { Store } from '../store.js';
import type { Merge, MergeCounts } from '../stored-feature.js';
import { Staging } from './staging.js';

export interface ImportReport extends MergeCounts {
  servers: number;
  /** Servers in the file that `wanted` turned down. */
  skippedServers: number;
  ignoredKeys: string[];
}

/** Merges an export into the database. Throws Damaged or SaveFailed. */
export function importExport(
  store: Store,
  chunks: Iterable<Uint8Array>,
  wanted: (guildId: string) => boolean = () => true,
): ImportReport {
  const file = new Staging(store);
  try {
    store.sql.write(() => file.load(chunks));
    const guilds = file.guilds().filter(wanted);
    const report: ImportReport = {
      servers: guilds.length,
      skippedServers: file.guilds().length - guilds.length,
      addedGames: 0,
      advancedGames: 0,
      keptGames: 0,
      divergedGames: [],
      addedGems: 0,
      keptSettings: [],
      forgotten: 0,
      ignoredKeys: file.ignored,
    };
    // Erasing empties the write-ahead log, which can't be done inside a transaction.
    const clubs = guilds.map((guildId) => ({
      guildId,
      aliases: agreeOnTheErased(store, file, guildId, report),
    }));
    store.sql.writeDurably(() => {
      for (const { guildId, aliases } of clubs)
        mergeClub(store, file, guildId, { aliases, fileIsNewer: file.isNewer(guildId), counts: report });
    });
    return report;
  } finally {
    file.drop();
  }
}

/**
 * No list of the erased is kept, but a place that is anonymous in only one copy of an item tells. Erases here whoever
 * was erased there, and returns the aliases of all who are erased here, by the id that the file has for them.
 */
function agreeOnTheErased(
  store: Store,
  file: Staging,
  guildId: string,
  counts: MergeCounts,
): Map<string, string> {
  const aliases = new Map<string, string>();
  for (const list of listsOf(store.modules))
    for (const item of list.samePeople ? file.items(list, guildId) : [])
      for (const [inFile, stored] of new Map(list.samePeople?.(store, item))) {
        if (isAnonymous(stored)) aliases.set(inFile, stored);
        else if (isAnonymous(inFile)) {
          aliases.set(inFile, store.erasures.repeatErasure(guildId, stored));
          counts.forgotten++;
        }
      }
  return aliases;
}

/** The caller holds a transaction. */
function mergeClub(store: Store, file: Staging, guildId: string, merge: Merge): void {
  const changes = (): unknown => store.sql.column('SELECT total_changes()')[0];
  const before = changes();
  for (const list of listsOf(store.modules))
    for (const item of file.items(list, guildId)) list.merge(store, item, merge);
  if (changes() !== before) store.rebuild(guildId);
}
