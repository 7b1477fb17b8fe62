// What a feature gives the store. All of it works without a running bot, so that the command line needs none.
import type { ZodRawShape, ZodType } from 'zod';
import type { Game } from '../tables/game.js';
import type { Challenge } from '../tables/guests.js';
import type { Credit, Origin, PublicRecord, TableRecord } from '../tables/record.js';
import type { Connection } from './database/connection.js';

export interface StoredModules {
  readonly games: readonly Game[];
  readonly features: readonly StoredFeature[];
}

/** What every part of the store is built on. */
export interface StoreCore {
  readonly sql: Connection;
  readonly modules: StoredModules;
  /** Tells a running bot that what a club's figures go by has changed. It may be called inside a transaction. */
  changed(guildId: string): void;
}

/** What can stand against a member (`hide` from the boards, `bar` from playing) or a game (`void`). */
export type Sanction = 'hide' | 'bar' | 'void';

/** The hooks that write run inside their caller's transaction. */
export interface StoredFeature {
  readonly lists?: readonly StoredList[];
  /** Its fields in a club's settings. Each has a default, or is optional. */
  readonly settings?: ZodRawShape;
  /** The games that it opens. */
  readonly origins?: readonly OriginType[];
  /** A game has been stored with its people: at each change of its status, and in a rebuild. */
  seated?(store: StoreCore, game: TableRecord): void;
  /** A new row is in the ledger. */
  credited?(store: StoreCore, game: TableRecord, credit: Credit): void;
  gameEnded?(store: StoreCore, game: TableRecord): void;
  /** A game was voided or restored, and its results have just followed. */
  recounted?(store: StoreCore, game: TableRecord): void;
  /** Works out again all that it derives from a club's games and lists, after an upgrade or an import. */
  rebuild?(store: StoreCore, guildId: string): void;
  /** Runs in the transaction that begins an erasure, while everything still names the person. */
  erasureBegins?(store: StoreCore, erasure: Erasure): void;
  /** Runs before its lists lose a person, and before any other table with a `guild_id` and a `user_id` does. */
  erase?(store: StoreCore, erasure: Erasure): Steps;
  /** Runs before all of a club is deleted. What it returns runs afterwards, to note what must still be undone on Discord. */
  eraseClub?(store: StoreCore, guildId: string): () => void;
  /** For the host, after an erasure: what only a running bot can finish. */
  leftToDo?(store: StoreCore, guildId: string): string | false;
  /** The ids against which a sanction stands in a club; with `id`, that one or none. */
  sanctioned?(store: StoreCore, guildId: string, sanction: Sanction, id?: string): string[];
  /** Whether the very people of an ended game had already had their rated games for the day. */
  isRepeat?(store: StoreCore, game: PublicRecord): boolean;
  /** What two people have played against each other away from a table, where one won and that stands. */
  meetings?(store: StoreCore, guildId: string, userId: string, otherId: string): Meeting[];
  /** Whether a private round won its player such a meeting. */
  wonMeeting?(store: StoreCore, round: PublicRecord): boolean;
  /** Those that a user has made away from a table since then, in any club, and that weren't accepted. They count towards the limits. */
  challenges?(store: StoreCore, userId: string, since: number): Challenge[];
  /** Whether a user has signed up for something, and so may yet be pinged. */
  expects?(store: StoreCore, guildId: string, userId: string): boolean;
  /** Whether a running game of two must have a winner, or must have had if it has just ended. See `Verdict.decisive`. */
  isDecisive?(store: StoreCore, game: PublicRecord): boolean;
  /** Whether a user has lately had a result from a game of this kind and variant. */
  hasPlayed?(store: StoreCore, like: PublicRecord, userId: string): boolean;
}

export interface Meeting {
  readonly winnerId: string;
  readonly at: number;
}

export interface OriginType {
  readonly type: string;
  /** In an export, beside `type`. */
  readonly fields: ZodRawShape & { readonly id: ZodType<string> };
  /** Makes its games private rounds. */
  readonly private?: { readonly practice: boolean };
  /** Until when the cards of such a game must be kept from people who have yet to play them. */
  secretUntil?(origin: Origin, store: StoreCore, guildId: string): number;
  /** The ids of a club's games that only an import could have let a person play: see `PublicRecord.superseded`. */
  superseded?(store: StoreCore, guildId: string): string[];
  /** For import: what can't be true of such a game. */
  faultOf?(game: TableRecord): string | undefined;
}

export interface Erasure {
  readonly guildId: string;
  readonly userId: string;
  /** The random id that takes the person's place, wherever something must. */
  readonly alias: string;
  /** For one that is repeated: it spares what began after this time, when the person had come back. */
  readonly until?: number;
}

/** A long job, which may be paused wherever it yields. Each step may be repeated. */
export type Steps = Generator<void>;

/** A long job that only reads, and tells whether it found something. */
export type Search = Generator<undefined, boolean>;

export interface ListItem {
  readonly guildId: string;
}

/** One list of an export, kept in the table of the same name. `rowList` and `documentList` make one from a declaration. */
export interface StoredList<Item extends ListItem = ListItem> {
  readonly name: string;
  /** Its items only describe a club, and are no reason to keep one that has nothing else. */
  readonly incidental?: true;
  /** Makes its table, where no migration has. */
  readonly createTable?: string;

  format(modules: StoredModules): ZodType<Item>;
  /** What makes an item the only one of its kind. */
  keyOf(item: Item): string;
  /** The club in which the database has that item, if it has it. */
  clubOf(store: StoreCore, item: Item): string | undefined;
  /** With `naming`, it may leave out those in which no user id begins so. */
  items(store: StoreCore, guildId: string, naming?: string): Iterable<Item>;
  peopleIn(item: Item): string[];
  /** Whether any of a club's items names that person. */
  names(store: StoreCore, guildId: string, userId: string): Search;
  /** When it began, if that is known. A repeated erasure takes whatever is not known to be later. */
  beganAt(store: StoreCore, item: Item): number | undefined;
  /** What a person whom it names may be given of it, if not all. The export takes out other people's ids. */
  copyForPerson?(store: StoreCore, item: Item, userId: string): object;
  /** Pairs of ids, the file's and the database's, that provably stand for one person. */
  samePeople?(store: StoreCore, item: Item): [inFile: string, stored: string][];
  merge(store: StoreCore, item: Item, merge: Merge): void;
  /** Takes over what a restore must not undo. The restored database may be of an older version. */
  afterRestore?(store: StoreCore, replaced: StoreCore): void;
  /** Takes a person out of what is under way, in the transaction that begins their erasure. */
  anonymiseLive?(store: StoreCore, erasure: Erasure): void;
  erase(store: StoreCore, erasure: Erasure): Steps;
}

/** What is known while one club's part of a file is imported. Games are merged first. */
export interface Merge {
  /** Those that the database has had and the file hasn't, by the id that the file has for the person. */
  readonly erasures: ReadonlyMap<string, Erasure>;
  /** Whether the file has a later game of this club than the database had. */
  readonly fileIsNewer: boolean;
  readonly counts: MergeCounts;
}

export interface MergeCounts {
  addedGames: number;
  /** Stored games of which the file had a later copy. */
  advancedGames: number;
  /** Stored games that were as far on as the file's copy, or further. */
  keptGames: number;
  /** Stored games that went another way than the file's copy, and were kept. */
  divergedGames: string[];
  addedGems: number;
  /** Servers whose stored settings differ from the file's, and were kept. */
  keptSettings: string[];
}
