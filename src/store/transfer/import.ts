import { beginStep, counted } from '../../lib/progress.js';
import { listsOf } from '../lists/all.js';
import { ERASED, noteServerBack } from '../lists/erased.js';
import type { Store } from '../store.js';
import type { MergeCounts } from '../stored-feature.js';
import { OtherErasures, type ErasedPerson } from './other-erasures.js';
import { Staging } from './staging.js';

export interface ImportReport extends MergeCounts {
  servers: number;
  /** Servers in the file that `wanted` turned down. */
  skippedServers: number;
  /** Those that had been erased here. */
  returnedServers: string[];
  /** People whom the file proved to have been erased, and who now are here too. */
  erased: ErasedPerson[];
  ignoredKeys: string[];
}

/**
 * Merges an export into the database, in one transaction. Once the file is known to be sound, `around` runs that,
 * with whatever should come before and after. Throws Damaged or SaveFailed.
 */
export function importExport(
  store: Store,
  chunks: Iterable<Uint8Array>,
  wanted: (guildId: string) => boolean = () => true,
  around = (merge: () => void): void => merge(),
): ImportReport {
  const file = new Staging(store);
  try {
    beginStep('Checking the file');
    store.sql.write(() => file.load(counted('piece', chunks)));
    const guilds = file.guilds().filter(wanted);
    const report: ImportReport = {
      servers: guilds.length,
      skippedServers: file.guilds().length - guilds.length,
      returnedServers: [],
      addedGames: 0,
      advancedGames: 0,
      keptGames: 0,
      divergedGames: [],
      addedGems: 0,
      keptSettings: [],
      erased: [],
      ignoredKeys: file.ignored,
    };
    around(() =>
      store.sql.write(() => {
        beginStep('Importing');
        store.erasures.finishAtOnce();
        for (const guildId of counted('server', guilds)) mergeClub(store, file, guildId, report);
      }),
    );
    // The files may still have the old rows of whoever was erased.
    store.erasures.wipeAtOnce();
    return report;
  } finally {
    file.drop();
  }
}

function mergeClub(store: Store, file: Staging, guildId: string, report: ImportReport): void {
  if (noteServerBack(store, guildId)) report.returnedServers.push(guildId);
  const recorded = new Map([...file.items(ERASED, guildId)].map((it) => [it.fingerprint, it.at]));
  const others = new OtherErasures(store, guildId, recorded, (list) => file.items(list, guildId));
  const erasures = others.missingThere(file.people(guildId));
  report.erased.push(...others.repeatHere());

  const merge = { erasures, fileIsNewer: file.isNewer(guildId), counts: report };
  const changes = (): unknown => store.sql.column('SELECT total_changes()')[0];
  const before = changes();
  for (const list of listsOf(store.modules))
    for (const item of file.items(list, guildId)) list.merge(store, item, merge);
  if (changes() !== before) store.rebuild(guildId);
}
