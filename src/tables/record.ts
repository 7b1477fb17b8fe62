import type { Level } from './level.js';

export interface Person {
  readonly userId: string;
  /** The display name, exactly as Discord sent it. */
  readonly name: string;
}

export interface PersonSeat extends Person {
  /** `away` after missed turns, `left` by choice. In a game of turns the computer plays such a seat. */
  readonly presence: 'here' | 'away' | 'left';
  /** In a game of speed, this seat's presses count as so many milliseconds earlier. */
  readonly headStart?: number;
}

interface ComputerSeat {
  readonly level: Level;
}

export type Seat = PersonSeat | ComputerSeat;

export const LONGEST_HEAD_START = 2000;

export type EndReason =
  /** The rules named a winner. Every other reason makes a `stopped` game. */
  | 'played-out'
  /** By the `stop` command. */
  | 'stopped'
  /** No person was left, or a pause ran out. */
  | 'abandoned'
  /** A lobby that nobody started, or a game against the computer that nobody brought back, or that made way. */
  | 'expired'
  /** A challenge that its opponent turned down. */
  | 'declined'
  /** The channel, or the bot's way into it, is gone. */
  | 'lost-channel'
  /** It ran past the time that it was allowed. */
  | 'overtime'
  /** The table kept throwing exceptions. */
  | 'fault';

/** How a side stood when the game ended. A higher score is better, in every game. */
export interface SideScore {
  readonly seats: readonly number[];
  readonly score: number;
}

export interface Ending {
  readonly reason: EndReason;
  /** The seat that stopped the game; null if nobody at the table did. */
  readonly by: number | null;
  readonly at: number;
  /** Empty if the game never started. */
  readonly standings: readonly SideScore[];
}

/** How a game counts for one seat. */
export interface Finding {
  /** Null if the game decided nothing for it. */
  readonly result: 'won' | 'lost' | null;
  /** Why it lost, where that was not the cards. */
  readonly forfeit: 'left' | 'away' | 'conceded' | null;
  /** Each side's place, from 0, as it counts for this seat's rating; in the order of the ending's standings. */
  readonly places: readonly number[];
  /** All that its person was credited in this game. */
  readonly gems: number;
  readonly practiceGems: number;
}

export interface Verdict {
  readonly why: 'cards' | 'forfeit' | 'undecided' | 'walked-away' | 'called-off';
  /** Null for a rated game. `practice`: it has a result, although fewer than two of its people took part. */
  readonly unrated: 'no-result' | 'practice' | 'computer' | 'head-start' | 'repeat' | null;
  /** By seat. */
  readonly findings: readonly Finding[];
  /** Its ratings were shown as established, and it is never one game too many. Games that release 1.0 ended are so. */
  readonly established?: true;
  /** Something waited for its winner, so whoever left or stopped it lost, and the score decided if it was cut short. */
  readonly decisive?: true;
}

/** What opened a game, where that was no `start` command: a `rematch` of the game with this id, or a feature. */
export interface Origin {
  readonly type: string;
  readonly id: string;
}

/** Whom a lobby's host lets in. */
export interface Guests {
  /** If there are any, only these may join. */
  readonly invited: readonly string[];
  readonly removed: readonly string[];
}

/** What a member lacks, where Discord shows each new message of theirs to them alone. */
export const LACKS = ['external-apps', 'cannot-post'] as const;
export type Lack = (typeof LACKS)[number];

/** A ping that a table owes, or has sent. */
export interface Call {
  /**
   * `opened` is for those who asked to hear of new tables, `joined` for a host who has looked away, and `seated` and
   * `next` for those who were in the queue.
   */
  readonly why: 'opened' | 'joined' | 'rematch' | 'reopened' | 'seated' | 'next';
  readonly at: number;
  readonly userIds: readonly string[];
}

/** What a slow table is waiting for: its lobby to start, or a person to play. */
export interface Wait {
  readonly since: number;
  readonly deadline: number;
  /** Whether the time for the last ping has come. */
  readonly warned: boolean;
  /** When the table is next loaded and shown. After a change that is at once, until Discord has the change. */
  readonly wakeAt: number;
  /** The first deadline at which the table could not be shown. */
  readonly strandedAt?: number;
}

/** A record without the hidden cards: what views are given. */
export interface PublicRecord<Options = object> {
  /** The id of the interaction that opened the table. */
  readonly id: string;
  readonly guildId: string;
  readonly channelId: string;
  readonly kind: string;
  readonly options: Options;
  readonly status: 'lobby' | 'playing' | 'finished' | 'stopped';
  readonly hostId: string;
  /** The first host's seat, once anybody has gone or come back. They host whenever they are here. */
  readonly hostSeat?: number;
  readonly seats: readonly Seat[];
  /** The verdict's, once there is one. */
  readonly winners: readonly number[];
  readonly createdAt: number;
  /** When an idle game was put away: one for one person, or any where the bot is absent. It stays `playing`. */
  readonly shelvedAt: number | null;
  /** Since when it has waited for somebody who hasn't come back. Its time on the shelf runs from then. */
  readonly awaitedSince?: number;
  readonly ending: Ending | null;
  /** Of a started game that has ended. */
  readonly verdict?: Verdict;
  readonly origin?: Origin;
  /** A round that one person plays in private messages. It is no table: see private-rounds.ts. */
  readonly private?: true;
  /** Why only its host sees the table. */
  readonly madePrivate?: Lack;
  /** A second go at what a person may play once, which an import brought to light. It counts for nothing. */
  readonly superseded?: true;
  /** Who is to play in the next game, in order. */
  readonly queue?: readonly Person[];
  /** Of an ended table: the lobby that was last opened from it, as its rematch or because it had expired. */
  readonly sequelId?: string;
  /** Only in a lobby. */
  readonly calls?: readonly Call[];
  /** Only in a lobby, and in one that expired. */
  readonly guests?: Guests;
  /** Only in a lobby: the names of the options that were changed while others sat there. */
  readonly changedOptions?: readonly string[];
  /** Only in a lobby that was slow: when it was made live, from which its time counts. */
  readonly liveSince?: number;
  /** Of a started game, if its lobby kept anybody out. */
  readonly byInvitation?: true;
  /** Makes the lobby a challenge to this user. It is dropped when they accept. */
  readonly opponentId?: string;
  /** Those of `listedIn`, in its order; null for one that isn't known. */
  readonly outsiderNames?: readonly (string | null)[];
  readonly wait?: Wait;
}

/** All that is stored about a table, apart from its log and gems. Plain JSON; a new field needs no migration. */
export interface TableRecord<Options = object, State = object> extends PublicRecord<Options> {
  /** Null until the game starts. It holds no user ids or names. */
  readonly state: State | null;
  /** The key of its shuffles, where other games must get the same cards. It is as secret as they are. */
  readonly seed?: string;
  /** What the seat in turn has picked, and must play. It is as secret as their hand. */
  readonly pick?: string;
}

/** What changes when people come to a lobby, go, or are let in. */
export type LineUp = Partial<Pick<PublicRecord, 'seats' | 'hostId' | 'guests' | 'queue' | 'calls'>>;

/** What a lobby drops when it starts or closes. */
export const LOBBY_ONLY = {
  guests: undefined,
  calls: undefined,
  changedOptions: undefined,
  liveSince: undefined,
} as const;

/** What the table itself logs, between the game's own entries. */
export type TableEntry =
  | {
      readonly type: 'presence';
      readonly seat: number;
      readonly presence: PersonSeat['presence'];
      readonly at: number;
    }
  | { readonly type: 'stop'; readonly reason: EndReason; readonly seat: number | null; readonly at: number };

/** A line of the gem ledger. A game credits a person once per reason. */
export interface Credit {
  readonly userId: string;
  readonly gems: number;
  /** The game's own word for it, such as `round 1` or `win`. */
  readonly reason: string;
  /** Not won against another person who took part. */
  readonly practice: boolean;
  readonly at: number;
}

export function isPerson(seat: Seat | undefined): seat is PersonSeat {
  return seat !== undefined && 'userId' in seat;
}

export function headStartOf(seat: Seat | undefined): number {
  return isPerson(seat) ? (seat.headStart ?? 0) : 0;
}

export function isOpen(record: Pick<TableRecord, 'status'>): boolean {
  return record.status === 'lobby' || record.status === 'playing';
}

/** Whether it is a lobby or a challenge whose time ran out. */
export function isExpiredLobby({ ending, state }: Pick<TableRecord, 'ending' | 'state'>): boolean {
  return ending?.reason === 'expired' && state === null;
}

/** Whether only one person ever sat in this game. */
export function isSolo(record: Pick<TableRecord, 'seats'>): boolean {
  return record.seats.filter(isPerson).length === 1;
}

/** Whether an open table keeps its people's places while it is out of memory. A solo game that is put away gives its one up. */
export function isWaiting(record: TableRecord): boolean {
  return record.wait !== undefined || (isOpen(record) && record.shelvedAt !== null && !isSolo(record));
}

/** Whether it is a game against the computer that nobody else can see. It stays so to its end. */
export function isOutOfSight(record: Pick<TableRecord, 'seats' | 'madePrivate'>): boolean {
  return record.madePrivate !== undefined && isSolo(record);
}

/** Whether an ended game's results are kept apart, since no two people played against each other. */
export function isPractice(record: Pick<TableRecord, 'seats' | 'verdict'>): boolean {
  return isSolo(record) || record.verdict?.unrated === 'practice';
}

export function peopleHere(record: Pick<TableRecord, 'seats'>): PersonSeat[] {
  return record.seats.filter(isPerson).filter(({ presence }) => presence === 'here');
}

/** The user's seat, even if they have left it. */
export function seatOf(record: Pick<TableRecord, 'seats'>, userId: string): number | null {
  const index = record.seats.findIndex((seat) => isPerson(seat) && seat.userId === userId);
  return index < 0 ? null : index;
}

/** Whether the user has a seat that they have not left. */
export function isSeated(record: Pick<TableRecord, 'seats'>, userId: string): boolean {
  return record.seats.some((seat) => isPerson(seat) && seat.userId === userId && seat.presence !== 'left');
}

/** How the log and the export name a player: a user id, or `computer:normal`. */
export function playerId(seat: Seat): string {
  return isPerson(seat) ? seat.userId : `computer:${seat.level}`;
}

/** A lobby's guests, and a challenge's opponent. */
export function listedIn({ guests, opponentId }: PublicRecord): string[] {
  return [...(guests?.invited ?? []), ...(guests?.removed ?? []), ...(opponentId ? [opponentId] : [])];
}

/** The people whom a record names apart from its seats. */
export function outsidersOf(record: PublicRecord): string[] {
  const { queue = [], calls = [] } = record;
  return [
    ...listedIn(record),
    ...queue.map(({ userId }) => userId),
    ...calls.flatMap(({ userIds }) => userIds),
  ];
}

/** An alias keeps a lobby locked, or a challenge one. Nobody waits for it, or pings it. */
export function withoutOutsider(record: TableRecord, userId: string, alias: string): TableRecord {
  const { guests, opponentId, queue, calls } = record;
  const rename = (id: string): string => (id === userId ? alias : id);
  return {
    ...record,
    guests: guests && { invited: guests.invited.map(rename), removed: guests.removed.map(rename) },
    opponentId: opponentId && rename(opponentId),
    queue: queue?.filter((it) => it.userId !== userId),
    calls: calls?.map((call) => ({ ...call, userIds: call.userIds.filter((it) => it !== userId) })),
  };
}

export function withoutCards<Options>(record: TableRecord<Options>): PublicRecord<Options> {
  const copy: PublicRecord<Options> & { state?: unknown; seed?: unknown; pick?: unknown } = { ...record };
  copy.state = undefined;
  if (copy.seed) copy.seed = undefined;
  if (copy.pick) copy.pick = undefined;
  return copy;
}
