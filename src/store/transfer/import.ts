import { beginStep, counted } from '../../lib/progress.js';
import { forgetIfDeserted } from '../clubs/deserted.js';
import { listsOf } from '../lists/all.js';
import { ANY_CLUB, ERASED, erasedAt, noteServerBack } from '../lists/erased.js';
import type { Store } from '../store.js';
import type { MergeCounts } from '../stored-feature.js';
import { guildsIn } from './export.js';
import { OtherErasures, type ErasedPerson } from './other-erasures.js';
import { Staging } from './staging.js';

export interface ImportReport extends MergeCounts {
  clubs: string[];
  /** Those in the file that `wanted` turned down. */
  skippedClubs: string[];
  /** Those that had been erased here. */
  returnedClubs: string[];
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
      clubs: guilds,
      skippedClubs: file.guilds().filter((id) => !wanted(id)),
      returnedClubs: [],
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
        mergeAll(store, file, guilds, report);
      }),
    );
    // The files may still have the old rows of whoever was erased.
    store.erasures.wipeAtOnce();
    return report;
  } finally {
    file.drop();
  }
}

/** The erasures that name no club hold for those of the database too. */
function mergeAll(store: Store, file: Staging, guilds: readonly string[], report: ImportReport): void {
  const anywhere = [...file.items(ERASED, ANY_CLUB)];
  const news = anywhere.filter((it) => it.at > erasedAt(store, it.fingerprint));
  const recorded = new Map(anywhere.map((it) => [it.fingerprint, it.at]));
  const inFile = new Set(guilds);
  for (const guildId of news.length > 0 ? guildsIn(store).filter((it) => !inFile.has(it)) : []) {
    const erased = new OtherErasures(store, guildId, recorded, () => []).repeatHere();
    if (erased.length > 0) Array.from(forgetIfDeserted(store, guildId));
    report.erased.push(...erased);
  }
  for (const guildId of counted('server or conversation', guilds))
    mergeClub(store, file, guildId, recorded, report);
  for (const item of news) if (item.at >= erasedAt(store, item.fingerprint)) ERASED.put(store, item);
}

function mergeClub(
  store: Store,
  file: Staging,
  guildId: string,
  anywhere: ReadonlyMap<string, number>,
  report: ImportReport,
): void {
  if (noteServerBack(store, guildId)) report.returnedClubs.push(guildId);
  const recorded = new Map([
    ...anywhere,
    ...[...file.items(ERASED, guildId)].map((it) => [it.fingerprint, it.at] as const),
  ]);
  const others = new OtherErasures(store, guildId, recorded, (list) => file.items(list, guildId));
  const erasures = others.missingThere(file.people(guildId));
  const erased = others.repeatHere();
  report.erased.push(...erased);

  const merge = { erasures, fileIsNewer: file.isNewer(guildId), counts: report };
  const changes = (): unknown => store.sql.column('SELECT total_changes()')[0];
  const before = changes();
  for (const list of listsOf(store.modules))
    for (const item of file.items(list, guildId)) list.merge(store, item, merge);
  if (changes() !== before) store.rebuild(guildId);
  if (erasures.size + erased.length > 0) Array.from(forgetIfDeserted(store, guildId));
}
