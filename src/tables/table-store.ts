import type { Challenge } from './guests.js';
import type { Credit, Origin, Person, TableRecord } from './record.js';
import type { LogEntry } from './rules.js';

/** A write did not happen (a full disk, a locked file). Nothing of it was stored. */
export class SaveFailed extends Error {
  override readonly name = 'SaveFailed';
}

export type Sleeper = Pick<TableRecord, 'id' | 'guildId'>;

/** What may still change once a table has ended. */
export type Afterwards = Pick<TableRecord, 'queue' | 'sequelId'>;

/** A channel, or a whole club. */
export type ChannelOrClub = Pick<TableRecord, 'channelId'> | Pick<TableRecord, 'guildId'>;

/** The slow tables that have a `wait`. Asked about a person, it gives every table of theirs that `isWaiting`. */
export interface WaitStore {
  readonly any: boolean;
  /** All of them, so not for a press. */
  in(place: ChannelOrClub): TableRecord[];
  /** Those of a club in which this user has or had a seat, or is named without one. */
  naming(guildId: string, userId: string): TableRecord[];
  /** A club's newest few lobbies. */
  lobbies(guildId: string): TableRecord[];
  /** A club's lobbies that follow a game which names this user. */
  rematchesOf(guildId: string, userId: string): TableRecord[];
  /** Those of a channel that name this user, and its newest few, lobbies first. */
  someIn(channelId: string, userId: string): TableRecord[];
  count(guildId: string): number;
  /** The ids of those, in all clubs, at which this user has a seat. */
  seating(userId: string): string[];
  /** The longest overdue first, a page at a time. */
  due(now: number): Iterable<Sleeper[]>;
  /** Infinity if none is due later. */
  firstAfter(now: number): number;
  /**
   * Adds a long outage to the deadlines of the next few tables, which are then due to be shown again. Returns their ids,
   * or null if nothing is owed. Throws SaveFailed.
   */
  giveBack(): string[] | null;
}

export interface TableStore {
  readonly waits: WaitStore;
  /** Stores the record, appends to its log and credits gems, all or nothing. Throws SaveFailed. */
  save(
    record: TableRecord,
    entries: readonly LogEntry[],
    credits: readonly Credit[],
    isFleeting?: boolean,
  ): void;
  /** Changes nothing else of an ended table. Throws SaveFailed. */
  amendEnded(id: string, fields: Afterwards): void;
  find(id: string): TableRecord | null;
  /** The open tables, but for those put away, that have this person under another name. */
  misnaming(guildId: string, person: Person): string[];
  /** A stored game as it may be shown while somebody in it is being erased. */
  withoutErased(record: TableRecord): TableRecord;
  log(id: string): LogEntry[];
  /** A game's rows in the ledger. */
  credits(id: string): Credit[];
  /** Whether the very people of an ended game had already had their rated games for the day. */
  isRepeat(record: TableRecord): boolean;
  /** Whether the private rounds of that origin earn practice gems, and not the club's own. */
  earnsPractice(origin: Origin): boolean;
  /** Whether a game of two must have a winner. See `Verdict.decisive`. */
  isDecisive(record: TableRecord): boolean;
  isBarred(guildId: string, userId: string): boolean;
  wantsPingAtOnce(guildId: string, userId: string): boolean;
  /** Whether the user has lately had a result, in that club, from a game of this kind and variant. */
  hasPlayed(like: TableRecord, userId: string): boolean;
  /** The challenges that a user has made in any club since then, and that weren't accepted. */
  challengesBy(userId: string, since: number): Challenge[];
  /** What a restart picks up: open games that aren't put away or waiting, and ended ones that still have a placement. */
  awake(ownsGuild: (guildId: string) => boolean): TableRecord[];
  /** A channel's put-away games: this user's, and then a few of the others. */
  shelvedIn(channelId: string, userId: string): TableRecord[];
  /** Up to `count` of the put-away games that this user hosts in a club. */
  shelvedBy(guildId: string, userId: string, count: number): TableRecord[];
  /**
   * The games put away before then, the unfinished private rounds dealt before then, and the games whose ending has
   * waited since then to be posted. Each is read when it is asked for.
   */
  idleBefore(time: number): Generator<TableRecord>;
}
