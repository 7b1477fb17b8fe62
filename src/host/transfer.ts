// The export, import, backup and restore commands. Standard output carries only the export itself.
import { closeSync, existsSync, openSync, readSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { MODULES } from '../features/index.js';
import { clubInWords, clubsMeantBy, isConversation, shardOf } from '../lib/club-ids.js';
import { HostError } from '../lib/host-error.js';
import { beginStep } from '../lib/progress.js';
import { isPlaygroundClub } from '../playground/ids.js';
import { explained, openChecked, Unusable } from '../store/database/file.js';
import { versionOf } from '../store/database/migrations.js';
import { identityOf, SIDE_FILES } from '../store/database/paths.js';
import type { Database } from '../store/database/sqlite.js';
import { backUpTo, openStore, openStoreForReading, type Store } from '../store/store.js';
import { exportText, guildsIn } from '../store/transfer/export.js';
import { importExport, type ImportReport } from '../store/transfer/import.js';
import { Damaged } from '../store/transfer/json-lists.js';
import type { ErasedPerson } from '../store/transfer/other-erasures.js';
import { restore, type RestoreReport } from '../store/transfer/restore.js';
import { SaveFailed } from '../tables/table-store.js';
import { Backups, GRACE_DAYS } from './backups.js';
import { botDatabase, type Config } from './config/config.js';
import {
  databaseToRead,
  meansRealBot,
  playgroundDatabase,
  requireWritable,
  clubsWithGames,
  upgradedLine,
} from './databases.js';
import { endClashingGames } from './offline-tables.js';
import { printable } from './redact.js';

const CHUNK = 64 * 1024;

function pathToRead(config: Config): string {
  const path = databaseToRead(config);
  if (path !== botDatabase(config)) console.error(`Reading the playground's database, ${path}`);
  return path;
}

export async function exportDatabase(config: Config, ids?: readonly string[], user?: string): Promise<void> {
  const path = pathToRead(config);
  const store = openStoreForReading(path, MODULES);
  try {
    const known = guildsIn(store);
    const guilds = ids?.flatMap(clubsMeantBy);
    for (const id of ids ?? [])
      if (!clubsMeantBy(id).some((it) => known.includes(it)))
        console.error(`${path} has nothing of a server or conversation ${id}.`);
    if (user && !(guilds ?? known).some((id) => store.erasures.knows(id, user)))
      console.error(`${path} has nothing of user ${user}${guilds ? ' there' : ''}.`);
    await pipeline(exportText(store, guilds, user), process.stdout);
  } catch (error) {
    const { syscall, code } = error as NodeJS.ErrnoException;
    if (syscall === 'write') throw new HostError(`The export could not be written to its end (${code}).`);
    throw explained(error, path);
  } finally {
    store.close();
  }
}

/** Returns what to tell the host. */
export function backUp(config: Config, file: string): string {
  const target = resolve(config.directory, file);
  if (/[\\/]$/.test(file) || (existsSync(target) && statSync(target).isDirectory()))
    throw new HostError(`${target} is a folder. Name a file in it, such as backup.db.`);
  if (existsSync(target))
    throw new HostError(
      `${target} exists already, and was left as it is. Choose another name, or delete it first.`,
    );
  if (['', '.lock', ...SIDE_FILES].some((suffix) => target === botDatabase(config) + suffix))
    throw new HostError(`${target} is a name that the bot needs for its own files. Choose another.`);
  const path = pathToRead(config);
  let db: Database | undefined;
  try {
    db = openChecked(path);
    backUpTo(db, target, MODULES);
  } catch (error) {
    if (error instanceof HostError) throw error;
    throw new HostError(`No backup was made at ${target} (${(error as Error).message}).`);
  } finally {
    db?.close();
  }
  return `Copied ${path} to ${target}`;
}

/** Returns what to tell the host. */
export function restoreFile(config: Config, file: string, withErasedServers = false): string {
  const source = resolve(config.directory, file);
  const { db: backup, clubs } = openBackup(config, source);
  try {
    // A host who has only played in the playground may well bring a real bot's games before its token.
    const isPlaygrounds = clubs.length > 0 && clubs.every(isPlaygroundClub);
    const database = isPlaygrounds ? placeForPlayground(config) : botDatabase(config);
    if (identityOf(source) === identityOf(database))
      throw new HostError(`${source} is the database itself. Name a backup.`);
    if (clubs.length > 0 && !clubs.some((id) => isInShards(config, id)))
      throw new HostError(
        `${source} has only games of other shards than DISCORD_SHARD_IDS, so this bot would never look at them. Nothing was changed.`,
      );
    requireWritable(database);
    const copies = new Backups(database, config.backupsKept).copies();
    const report = restore({ backup, database, copies, withErasedServers, now: Date.now() }, MODULES);
    return [
      `Restored ${database} from ${source}`,
      ...linesOf(report, copies.length > 0),
      !isPlaygrounds && whenItIsUsed(config),
    ]
      .filter(Boolean)
      .join('\n');
  } finally {
    backup.close();
  }
}

function openBackup(config: Config, path: string): { db: Database; clubs: string[] } {
  if (!existsSync(path) || !statSync(path).isFile())
    throw new HostError(
      `There is no file ${path}. The bot's own backups are in ${new Backups(botDatabase(config), 0).folder}`,
    );
  let db: Database | undefined;
  try {
    beginStep('Checking the backup');
    db = openChecked(path, Infinity);
    if (versionOf(db) === 0) throw new HostError(`${path} is empty.`);
    return { db, clubs: clubsWithGames(db) };
  } catch (err) {
    db?.close();
    const cause = explained(err, path);
    if (!(cause instanceof HostError)) throw cause;
    throw new HostError(`${cause instanceof Unusable ? cause.fault : cause.message} Nothing was changed.`);
  }
}

/** A DATABASE_PATH that can't be read is what the host wants replaced. */
function placeForPlayground(config: Config): string {
  try {
    return playgroundDatabase(config);
  } catch (error) {
    if (error instanceof HostError) return botDatabase(config);
    throw error;
  }
}

function isInShards({ shards }: Config, guildId: string): boolean {
  return shards?.ids.includes(shardOf(guildId, shards.total)) ?? true;
}

function whenItIsUsed(config: Config): string | false {
  return (
    !meansRealBot(config) &&
    config.databasePath === undefined &&
    `The bot uses that file once it is started in ${config.directory} with a token. snarkas-bot setup asks for one.`
  );
}

function linesOf(report: RestoreReport, hasBackups: boolean): (string | false | null)[] {
  return [
    report.kept && `What it replaced is kept as ${report.kept}`,
    report.kept &&
      `The bot deletes that ${GRACE_DAYS} days after the next erasure, so move it if you need it for longer.`,
    !report.wasRead &&
      (report.kept !== null || hasBackups) &&
      `The database ${report.kept ? 'could not be read' : 'was missing'}, so people who erased their data after its newest backup may be back.`,
    ...report.erased.map((it) => erasedLine(it, 'the newer data')),
    ...report.erasedClubs.map(
      (id) =>
        `Left out ${clubInWords(id)}, which was erased since. To bring it back, restore again with --with-erased-servers.`,
    ),
    report.wasUpgraded &&
      "The backup was upgraded for that. To go back to an older version, use that version's restore.",
  ];
}

function erasedLine({ guildId, userId, name, proof }: ErasedPerson, source: string): string {
  const why =
    'erasedAt' in proof
      ? `records their erasure at ${new Date(proof.erasedAt).toISOString()}`
      : `has their place anonymous in its ${proof.list} (${proof.key})`;
  return printable(
    `Erased user ${userId}${name === null ? '' : ` ("${name}")`} in ${clubInWords(guildId)}: ${source} ${why}`,
  );
}

/** Returns what to tell the host. */
export function importFile(
  config: Config,
  file: string,
  ownShards: boolean,
  source = openSource(config, file),
): string {
  const path = botDatabase(config);
  const backups = new Backups(path, config.backupsKept);
  const isOurs = (guildId: string): boolean => !ownShards || isInShards(config, guildId);
  const lines: (string | false | null)[] = [];

  /** `around` runs the merge, and returns the backup that it made. */
  function bringIn(store: Store, around: (merge: () => void) => string | null): void {
    let [ended, backup]: [string[], string | null] = [[], null];
    const report = importExport(store, chunksOf(source), isOurs, (merge) => {
      backup = around(() => {
        merge();
        ended = endClashingGames(store);
      });
    });
    lines.push(summary(report, ended, path, backup));
  }

  let store: Store | undefined;
  try {
    if (ownShards && !config.shards)
      throw new HostError('--own-shards needs DISCORD_SHARD_IDS and DISCORD_SHARD_TOTAL.');
    requireWritable(path);
    // Both or neither, so that a bad file doesn't cost an older bot its database.
    const opened = (store = openStore(path, MODULES, (upgrade, old) => {
      const both = (): void => {
        upgrade();
        bringIn(old, (merge) => (merge(), null));
      };
      lines.push(upgradedLine(path, backups.around(both, old.sql.db, Date.now())));
    }));
    if (lines.length > 0) opened.erasures.wipeAtOnce();
    else {
      // A backup of nothing would only push out a real one.
      const before = guildsIn(opened).length > 0 ? backups : new Backups(path, 0);
      bringIn(opened, (merge) => before.around(merge, opened.sql.db, Date.now(), '-before-import'));
    }
    return [...lines, whenItIsUsed(config)].filter(Boolean).join('\n');
  } catch (error) {
    if (error instanceof Damaged)
      throw new HostError(`${file} can't be imported: ${error.message}. Nothing was changed.`);
    if (error instanceof SaveFailed) throw new HostError(`${error.message}. Nothing was changed.`);
    throw explained(error, path);
  } finally {
    store?.close();
    closeSync(source);
  }
}

export function openSource({ directory }: Config, file: string): number {
  const path = resolve(directory, file);
  if (!existsSync(path)) throw new HostError(`There is no file ${path}.`);
  if (statSync(path).isDirectory()) throw new HostError(`${path} is a folder. Name a file made by export.`);
  try {
    return openSync(path, 'r');
  } catch (error) {
    throw new HostError(`Can't read ${path} (${(error as NodeJS.ErrnoException).code}).`);
  }
}

/** How the files begin that get mistaken for an export. */
const OTHER_FILES = [
  ['SQLite format 3', 'it is a database, not an export; to bring a backup back, use snarkas-bot restore'],
  ['\x1f\x8b', 'it is compressed; unpack it first'],
  ['PK\x03\x04', 'it is compressed; unpack it first'],
  ['\n> snarkas-bot', "it begins with npm's own lines; export with npx snarkas-bot export"],
] as const;

function* chunksOf(source: number): Generator<Uint8Array> {
  const buffer = Buffer.alloc(CHUNK);
  let size = readSync(source, buffer);
  const other = OTHER_FILES.find(([start]) => buffer.toString('latin1', 0, start.length) === start);
  if (other) throw new Damaged(other[1]);
  for (; size > 0; size = readSync(source, buffer)) yield buffer.subarray(0, size);
}

function summary(
  report: ImportReport,
  endedGames: readonly string[],
  path: string,
  backup: string | null,
): string {
  const some = (ids: readonly string[]): string =>
    ids.slice(0, 10).join(', ') + (ids.length > 10 ? ' …' : '');
  const count = (isOfKind: (id: string) => boolean): string => {
    const [taken, skipped] = [report.clubs, report.skippedClubs].map((ids) => ids.filter(isOfKind).length);
    return `${taken}${skipped ? `, and ${skipped} of other shards left out` : ''}`;
  };
  const { divergedGames, keptSettings, returnedClubs, ignoredKeys } = report;
  return [
    `Imported into ${path}`,
    `  Servers: ${count((id) => !isConversation(id))}`,
    [...report.clubs, ...report.skippedClubs].some(isConversation) &&
      `  Conversations: ${count(isConversation)}`,
    `  Games: ${report.addedGames} added, ${report.advancedGames} brought up to date, ${report.keptGames} already here`,
    `  Gem credits: ${report.addedGems} added`,
    ...report.erased.map((it) => `  ${erasedLine(it, 'the file')}`),
    returnedClubs.length > 0 && `  Erased here before, and now back: ${some(returnedClubs.map(clubInWords))}`,
    divergedGames.length > 0 && `  Games that went another way here, and were kept: ${some(divergedGames)}`,
    endedGames.length > 0 &&
      `  Open games that were ended, because another has their seat or table: ${some(endedGames)}`,
    keptSettings.length > 0 && `  Servers whose settings differ here, and were kept: ${some(keptSettings)}`,
    ignoredKeys.length > 0 &&
      `  Keys that this version doesn't know, and ignored: ${JSON.stringify(ignoredKeys)}`,
    backup && `The database as it was before is kept as ${backup}`,
  ]
    .filter(Boolean)
    .join('\n');
}
