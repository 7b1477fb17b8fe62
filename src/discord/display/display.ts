import { MINUTE, SECOND } from '../../lib/clock.js';
import { stampOf } from '../../lib/snowflake.js';
import type { Supervisor } from '../../lib/supervisor.js';
import { onlyGame } from '../../store/database/syncs.js';
import type { Store } from '../../store/store.js';
import { gameOf } from '../../tables/game.js';
import { LAST_CHANCE, type Reach } from '../../tables/reach.js';
import { isOpen, isSeated } from '../../tables/record.js';
import { SHELF_LIFE } from '../../tables/registry/sweep.js';
import type { ShowRequest } from '../../tables/showing.js';
import { tellsAbsentees } from '../../tables/slow/absentees.js';
import type { Table } from '../../tables/table.js';
import type { Message } from '../../views/components.js';
import type { Reader, ShownGame } from '../../views/game-views.js';
import { movedNote, tableStays } from '../../views/notes.js';
import { TableMessages } from '../../views/table-messages.js';
import type { Answered } from '../interactions/answerer.js';
import type { Interaction } from '../interactions/interaction.js';
import type { Lines, Writing } from '../interactions/lines.js';
import type { Readers } from '../interactions/readers.js';
import { ChannelRoutes, type DeliveryDeps } from '../rest/channel-routes.js';
import type { Channels } from '../rest/channels.js';
import { tokenOf, type Posted } from '../rest/tokens.js';
import { Audience } from './audience.js';
import { Calls } from './calls.js';
import { Hands } from './hands.js';
import type { Lane, LaneHost, Outcome } from './lane.js';
import { LiveMessage } from './live-message.js';
import { Notices } from './notices.js';
import { readPlacement, type Placement, type PostedReminder } from './placement.js';
import { Reminders } from './reminders.js';
import { SpareTokens } from './spare-tokens.js';

/** A natural break is a better moment to renew the table's key than the middle of a deal. */
const RENEW_AT_BREAK = 9 * MINUTE;
/** An older token opens the same message, so fresher ones needn't be stored at once. */
const TOKEN_SAVE_INTERVAL = 2 * MINUTE;
/** About ten minutes of backing off, after which an ended game's last messages are given up. */
const FAILURES_BEFORE_GIVING_UP = 45;
/** About two days, for a slow game's: they are how its players learn that it is over. */
const FAILURES_OF_A_RESULT = 12_000;
/** An interaction this fresh has told what lies under the table. */
const RECENTLY = 3 * SECOND;
/** How long a game runs by itself before the bot looks what lies under it. */
const LOOK_EVERY = 5 * SECOND;
/** Where the bot can't look, a table that nobody has pressed on for this long is taken to be buried. */
const LOST_AFTER = 30 * SECOND;

export interface DisplayDeps extends DeliveryDeps, Reach {
  applicationId(): string;
  hasBot(guildId: string): boolean;
  readonly channels: Channels;
  readonly store: Store;
  readonly painter: Supervisor;
  readonly readers: Readers;
  readonly games: readonly ShownGame[];
  readonly lines: readonly Lines[];
  /** The table has ended, was put away or is waiting, and has nothing left to show. */
  release(tableId: string): void;
}

/** Everything that one table has on Discord, and the order in which it is sent. */
export class Display implements LaneHost {
  readonly routes: ChannelRoutes;
  readonly board: LiveMessage;
  readonly hands: Hands;
  readonly spares: SpareTokens;
  /** When a request last went unanswered, or a press could not be answered. */
  private failedAt = -Infinity;
  private readonly audience: Audience;
  private readonly calls: Calls;
  private readonly notices: Notices;
  private readonly reminders: Reminders;
  /** By seat, in a slow game that has begun. */
  private readonly lostSeats: Reminders[] = [];
  private readonly addedToThread = new Set<string>();
  private lastMessageId: string | null = null;
  private boardBeforeMove: Posted | null = null;
  private heardAt: number;
  private lookedAt = -Infinity;
  /** Looking under the table failed, and isn't tried again until somebody has pressed. */
  private blind = false;
  private answersAwaited = 0;
  private proofsAwaited = 0;
  private reportedRevision = -1;
  private savedAt = -Infinity;
  private plain = false;
  private advancing = false;
  private closed = false;

  constructor(
    public table: Table,
    readonly deps: DisplayDeps,
  ) {
    this.heardAt = deps.clock.now();
    const { where, tokens } = readPlacement(deps.store.placements.load(table.record.id));
    const posted =
      where?.messageId || tokens?.key ? { id: where?.messageId ?? null, key: tokens?.key ?? null } : null;
    const { id, guildId, channelId } = table.record;
    const shows = gameOf(deps.games, table.record).timed ? onlyGame(id) : channelId;
    this.routes = new ChannelRoutes(deps, deps.applicationId(), { guildId, channelId }, shows);
    this.spares = new SpareTokens(this.routes, tokens);
    for (const id of tokens?.anchors ?? []) this.routes.anchors.add(id);
    this.board = new LiveMessage(
      this,
      {
        private: false,
        render: () => this.messages.table(),
        remnant: () => this.remnant(null),
        token: (courtesy) => this.spares.best(courtesy),
        isUrgent: () => this.table.record.status === 'playing' && !this.hasHands,
      },
      posted,
    );
    this.audience = new Audience(this);
    this.calls = new Calls(this, tokens?.calls ?? []);
    this.hands = new Hands(this, tokens);
    this.reminders = new Reminders(this, tokens?.reminder ?? null);
    for (const ping of tokens?.lostSeats ?? []) this.watchSeat(ping);
    // With no record of what was posted, only an ending is worth the risk of a repeat.
    const alreadyPosted = where?.notices ?? this.messages.scoreCount;
    this.notices = new Notices(this, deps.painter, alreadyPosted);
  }

  /** Whether, as far as the last interaction told, some message lies under the table. */
  get buried(): boolean {
    const boardId = this.board.posted?.id;
    return !!boardId && this.lastMessageId !== null && BigInt(this.lastMessageId) > BigInt(boardId);
  }

  show({ naturalBreak, keepInView, force }: ShowRequest): void {
    const { board, hands, notices } = this;
    this.calls.touch();
    if (force) this.probe();
    else board.touch();
    hands.refresh((userId) => isSeated(this.table.record, userId));
    this.touchPings();
    if (notices.pending) notices.touch();
    if (naturalBreak && isOpen(this.table.record)) {
      if (this.buried || this.mayBeLost || notices.pending || this.wantsKey) this.move();
      else if (!this.hasHands && this.silence > RECENTLY) void this.comeUpIfBuried();
    } else if (keepInView && isOpen(this.table.record)) this.keepInView();
    this.advanceSoon();
  }

  /** Learns what an interaction in the table's channel tells, and keeps its token once it is answered. */
  heard(interaction: Interaction): void {
    const { lastMessageId } = interaction;
    if (lastMessageId && !this.calls.has(lastMessageId) && lastMessageId !== this.reminders.lastId)
      this.sawMessage(lastMessageId);
    this.routes.permit(interaction.club);
    // After a restart, a table that somebody uses doesn't wait for its turn to be shown again.
    const { revision, maySleep, record } = this.table;
    if (revision === 0 && (!maySleep || record.ending)) this.table.refresh();
    this.heardAt = this.deps.clock.now();
    this.blind = false;
    this.answersAwaited++;
    void interaction.answered.then((answered) => {
      this.answersAwaited--;
      if (answered.taken) {
        this.keepToken(interaction, answered);
        this.addToThread(interaction);
        if (!answered.public) this.returnAboveHand(interaction.user.userId);
        if (this.coversTable(interaction, answered)) this.sawMessage(interaction.id);
      } else if (answered.byRival && interaction.id === this.table.record.id) this.withdraw();
      else this.failedAt = this.deps.clock.now();
      for (const lane of this.lanes) if (lane.stuck) lane.touch();
      this.advanceSoon();
    });
  }

  /** Or with a link to it, where the others wouldn't see the new copy. */
  answerWithTable(interaction: Interaction, link: () => string): void {
    const stays = (): Message => tableStays(link(), this.deps.readers.of(interaction).t);
    if (!this.audience.mayAnswerWithTable(interaction) && this.board.posted) return interaction.update(stays);
    this.board.answerAsNew(interaction);
    void interaction.answered.then(({ madePrivate }) => {
      if (madePrivate && !this.routes.forOne) void interaction.revise(stays);
    });
  }

  remnant(userId: string | null): Message {
    return movedNote(userId ? 'hand' : 'table', this.reader(userId).t);
  }

  isAnchor(messageId: string): boolean {
    return this.routes.anchors.has(messageId) || this.hands.wouldHangOn(messageId);
  }

  holds(lane: Lane): boolean {
    if (lane === this.calls) return this.answersAwaited > 0 || this.board.working || this.notices.working;
    if (lane instanceof Reminders) return this.holdsPing;
    const { board, routes } = this;
    if (lane !== board && lane !== this.notices) return this.hands.holds(lane);
    const answering = this.answersAwaited > 0;
    // An answer on its way brings a token.
    const awaitsToken = answering && routes.needsTokens('busy') && !this.spares.best();
    if (lane === this.notices) return awaitsToken;
    // It may also be the table's first copy, or show that another process has the table.
    if (answering && !board.posted) return true;
    return (awaitsToken && !board.hasKey) || (this.hands.waiting && this.notices.working);
  }

  attempted(lane: Lane, outcome: Outcome): void {
    const { board, hands } = this;
    if (typeof outcome === 'object' && outcome.failed === 'unsure') this.failedAt = this.deps.clock.now();
    if (lane === board && hands.waiting && !board.wantsMove)
      hands.stopWaiting(board.posted !== this.boardBeforeMove);
    const hasNewWay = this.audience.review();
    if (lane === board && outcome === 'stuck' && !hasNewWay) this.table.stranded();
    if (this.routes.lost) this.table.stopUnattended('lost-channel');
    if (this.deps.clock.now() - this.savedAt > TOKEN_SAVE_INTERVAL) this.remember();
    this.advance();
  }

  /** The likeliest cause is a deleted card face or an overlong translation, so the table goes on in plain English. */
  rejected(): boolean {
    if (this.plain) return false;
    this.plain = true;
    for (const lane of this.lanes) lane.touch();
    return true;
  }

  remember(): void {
    if (this.closed) return;
    const { board, hands } = this;
    const placement: Placement = {
      where: { messageId: board.posted?.id ?? null, notices: this.notices.postedCount },
      tokens: {
        key: board.posted?.key ?? null,
        ...this.spares.stored,
        anchors: [...this.routes.anchors],
        calls: this.calls.sent,
        players: Object.fromEntries(hands.tokens),
        hands: hands.posted,
        reminder: this.reminders.current,
        lostSeats: this.lostSeats.map(({ current }) => current),
      },
    };
    const row = {
      gameId: this.table.record.id,
      where: JSON.stringify(placement.where),
      tokens: JSON.stringify(placement.tokens),
    };
    this.write(() => this.deps.store.placements.save([row]));
  }

  advance(): void {
    if (this.closed) return;
    const { lanes } = this;
    for (const lane of lanes) lane.pump();
    this.reportShown();
    if (!this.table.maySleep) return;
    const settled =
      this.answersAwaited === 0 && !this.board.awaitsStraggler && lanes.every((lane) => lane.idle);
    if (settled) this.write(() => this.table.sleep?.());
    if (settled || this.isHopeless) this.finish();
  }

  close(): void {
    this.closed = true;
    for (const lane of this.lanes) lane.close();
  }

  /** In the order in which they leave. The table may share its token with a hand, and a token takes one request at a time. */
  private get lanes(): Lane[] {
    const { inTurn, lanes } = this.hands;
    return [
      this.notices,
      ...inTurn,
      this.board,
      ...lanes.filter((it) => !inTurn.includes(it)),
      this.calls,
      ...this.lostSeats,
      this.reminders,
    ];
  }

  get messages(): TableMessages {
    const { store, games, lines, clock, readers } = this.deps;
    const { record } = this.table;
    const hasBot = this.deps.hasBot(record.guildId);
    const writing = (reader: Reader): Writing => ({ store, clock, reader, hasBot });
    return new TableMessages(this.table, gameOf(games, record), {
      hasBot,
      reader: (userId) => this.reader(userId),
      readerOfAll: (userIds) => (this.plain ? readers.plain : readers.ofGroup(record.guildId, userIds)),
      lobbyLines: (reader) => lines.map((it) => it.lobby?.(record, writing(reader))),
      nobodyAround: (reader) => lines.flatMap((it) => it.nobodyAround?.(record, writing(reader)) ?? []),
      callLines: (call, reader) => lines.flatMap((it) => it.call?.(record, call, writing(reader)) ?? []),
      endingLines: (reader) => lines.flatMap((it) => it.ending?.(record, writing(reader)) ?? []),
      log: () => store.games.log(record.id),
      isBarred: (userId) => store.games.isBarred(record.guildId, userId),
    });
  }

  /** Null stands for the whole channel. */
  private reader(userId: string | null): Reader {
    const { readers } = this.deps;
    const { guildId } = this.table.record;
    if (this.plain) return readers.plain;
    return userId === null ? readers.ofClub(guildId) : readers.ofMember(guildId, userId);
  }

  private touchPings(): void {
    const { record } = this.table;
    if (record.state && tellsAbsentees(record))
      while (this.lostSeats.length < record.seats.length) this.watchSeat(null);
    for (const lane of [...this.lostSeats, this.reminders]) lane.touch();
  }

  private watchSeat(posted: PostedReminder | null): void {
    const seat = this.lostSeats.length;
    this.lostSeats.push(new Reminders(this, posted, () => this.messages.lostSeat(seat)));
  }

  /** A ping that comes with a change lies under the table. None is deleted while a press on it awaits its answer. */
  private get holdsPing(): boolean {
    const { wait, status } = this.table.record;
    const comesAtOnce = wait !== undefined || status === 'lobby';
    return this.answersAwaited > 0 || (comesAtOnce && (this.board.working || this.notices.working));
  }

  /** Its own messages go on failing, and not because of an outage. */
  private get isHopeless(): boolean {
    const { record } = this.table;
    const limit = record.ending && tellsAbsentees(record) ? FAILURES_OF_A_RESULT : FAILURES_BEFORE_GIVING_UP;
    if (!this.lanes.some((lane) => lane.failures > limit)) return false;
    return this.deps.reachableSince(record.guildId) < this.deps.clock.now() - LAST_CHANCE;
  }

  private get wantsKey(): boolean {
    return this.routes.needsTokens('busy') && this.board.needsKey(RENEW_AT_BREAK);
  }

  /** Tries both ways: an edit to Discord, and that presses come back. Only then does the table count as shown. */
  private probe(): void {
    this.board.resend();
    this.proofsAwaited++;
    this.deps.whenHeard(this.table.record.guildId, this.deps.clock.now(), () => {
      this.proofsAwaited--;
      this.advanceSoon();
    });
  }

  private get hasHands(): boolean {
    return gameOf(this.deps.games, this.table.record).views.hand !== undefined;
  }

  private move(): void {
    this.board.wantsMove = this.hands.waiting = true;
    this.boardBeforeMove = this.board.posted;
  }

  /** A table that has outlived its key is posted anew, and would then cover the hand of whoever has come to play. */
  private returnAboveHand(userId: string): void {
    const { table, board } = this;
    if (table.hasBot || table.maySleep || !board.posted || board.hasKey) return;
    if (!this.messages.handHolders().some((it) => it.userId === userId && it.chance !== null)) return;
    this.move();
    board.touch();
  }

  private get silence(): number {
    return this.deps.clock.now() - this.heardAt;
  }

  private get mayBeLost(): boolean {
    const id = this.board.posted?.id;
    if (!id || this.hasHands || (this.routes.botHasAccess && !this.blind)) return false;
    return Math.min(this.silence, this.deps.clock.now() - stampOf(id)) > LOST_AFTER;
  }

  /** What a look finds waits for the next change, since by then a race may be open. */
  private keepInView(): void {
    const isDue = Math.min(this.silence, this.deps.clock.now() - this.lookedAt) >= LOOK_EVERY;
    if (this.buried || this.mayBeLost) this.move();
    else if (isDue && !this.routes.needsTokens('light')) void this.lookUnderTable();
  }

  /** A game that runs by itself may be buried with nobody pressing, and Discord tells the bot of no chat. */
  private async lookUnderTable(): Promise<void> {
    if (this.blind || this.routes.needsTokens('busy')) return;
    this.lookedAt = this.deps.clock.now();
    const id = await this.deps.channels.lastMessageId(this.table.record);
    if (id) this.sawMessage(id);
    else this.blind = true;
  }

  /** An answer that comes late waits for the next change. */
  private async comeUpIfBuried(): Promise<void> {
    const { revision } = this.table;
    await this.lookUnderTable();
    if (this.closed || revision !== this.table.revision || !this.buried) return;
    this.move();
    this.board.touch();
    this.advance();
  }

  /** A new private message buries the table for its reader. Where there are hands, those are what must be in view. */
  private coversTable({ user }: Interaction, answered: Answered): boolean {
    const { record } = this.table;
    const mayPlay = record.status === 'lobby' || isSeated(record, user.userId);
    return mayPlay && !answered.public && answered.messageId === null && !this.hasHands;
  }

  private keepToken(interaction: Interaction, answered: Answered): void {
    const { userId } = interaction.user;
    const token = tokenOf(interaction, answered.messageId ?? undefined);
    if (isSeated(this.table.record, userId)) this.hands.offer(userId, token);
    this.audience.offer(interaction, token, answered);
  }

  /** A press in a thread doesn't make anybody a member of it. */
  private addToThread({ channelId, parentChannelId, user: { userId } }: Interaction): void {
    if (!parentChannelId || !this.routes.botHasAccess || this.addedToThread.has(userId)) return;
    if (!isSeated(this.table.record, userId)) return;
    this.addedToThread.add(userId);
    void this.deps.channels.addToThread(channelId, userId);
  }

  /** Another copy of the bot has opened the same table, with other cards. This one never shows. */
  private withdraw(): void {
    this.routes.lost = true;
    this.table.stopUnattended('lost-channel');
  }

  sawMessage(id: string): void {
    const last = this.lastMessageId;
    if (id !== last && (last === null || BigInt(id) > BigInt(last))) this.lastMessageId = id;
  }

  /** Leaves the handler that caused a change time to send it as its answer instead. */
  private advanceSoon(): void {
    if (this.advancing) return;
    this.advancing = true;
    queueMicrotask(() => {
      this.advancing = false;
      this.advance();
    });
  }

  /** A turn starts only when the hands are up to date too. */
  private reportShown(): void {
    const showing = this.board.confirmed;
    if (!showing || showing.revision <= this.reportedRevision) return;
    if (this.hands.behind || this.proofsAwaited > 0) return;
    const handIsLost = !this.table.hasBot && this.hands.inTurnIsOutOfReach;
    // An answer on its way may bring the token that it lacks.
    if (handIsLost && this.answersAwaited > 0) return;
    this.reportedRevision = showing.revision;
    this.table.shown({ failedAt: this.failedAt, handIsLost, ...showing });
  }

  /** Its ending waits for somebody to press one of its old buttons. */
  private get owesEnding(): boolean {
    const { record, hasBot } = this.table;
    const isRecent = this.deps.clock.now() - (record.ending?.at ?? 0) < SHELF_LIFE;
    return !hasBot && isRecent && !this.routes.lost && this.notices.pending;
  }

  private finish(): void {
    const { id } = this.table.record;
    if (isOpen(this.table.record) || this.owesEnding) this.remember();
    else this.write(() => this.deps.store.placements.remove(id));
    this.close();
    this.deps.release(id);
  }

  /** The game itself is already stored. At worst, a restart posts a message twice. */
  write(change: () => void): void {
    this.savedAt = this.deps.clock.now();
    try {
      change();
    } catch (err) {
      this.deps.log.warn(
        { err, table: this.table.record.id },
        "Could not store where a table's messages are",
      );
    }
  }
}
