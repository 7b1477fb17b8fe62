import type { Store } from '../store.js';
import { GuildMerge, type MergeCounts } from './merge.js';
import { Staging } from './staging.js';

export interface ImportReport extends MergeCounts {
  servers: number;
  /** Servers in the file that `wanted` turned down. */
  skippedServers: number;
  ignoredKeys: string[];
}

/** Merges an export into the database, as docs/export.md describes. Throws Damaged or SaveFailed. */
export function importExport(
  store: Store,
  chunks: Iterable<Uint8Array>,
  wanted: (guildId: string) => boolean = () => true,
): ImportReport {
  const file = new Staging(store.sql, store.kinds);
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
    const merges = guilds.map((guildId) => new GuildMerge(store, file, guildId, report));
    // Forgetting empties the write-ahead log, which can't be done inside a transaction.
    for (const merge of merges) merge.agreeOnTheForgotten();
    store.sql.writeDurably(() => merges.forEach((merge) => merge.run()));
    return report;
  } finally {
    file.drop();
  }
}
