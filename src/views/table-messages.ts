import type { APIButtonComponent } from 'discord-api-types/v10';
import { isAnonymous } from '../tables/anonymous.js';
import { isInvitation, withCall } from '../tables/waiting/calls.js';
import { nextUp } from '../tables/waiting/queue.js';
import { isPerson, isSeated, seatOf, type Call } from '../tables/record.js';
import type { LogEntry } from '../tables/rules.js';
import { tellsAbsentees, whoLostSeat, whoMissedEnding } from '../tables/slow/absentees.js';
import type { Table } from '../tables/table.js';
import { TurnTable } from '../tables/turn-table.js';
import { callPing, type CallLines, type CallMessage } from './calls.js';
import { challenge, challengePing, computerInstead } from './challenge.js';
import { note, type Message, type Notice, type Optional } from './components.js';
import { endedHand, endingNotice, resultPing, type EndingLines } from './ending.js';
import type { HandState, Reader, ShownGame } from './game-views.js';
import { closedLobby, lobby } from './lobby.js';
import { refusalNote } from './notes.js';
import { lostSeatPing, myHandButton, reminder, type Reminder } from './turns.js';
import { asIfPublic, tableForOne } from './made-private.js';

/** The number of the one call that is not a lobby's. */
const AFTER_THE_GAME = -1;

interface Sources {
  readonly hasBot: boolean;
  /** Null stands for the whole channel. */
  reader(userId: string | null): Reader;
  readerOfAll(userIds: readonly string[]): Reader;
  lobbyLines(reader: Reader): Optional<string>[];
  nobodyAround(reader: Reader): APIButtonComponent[];
  callLines(call: Call, reader: Reader): CallLines[];
  endingLines(reader: Reader): EndingLines[];
  log(): readonly LogEntry[];
  isBarred(userId: string): boolean;
}

/** Everything that a table should have on Discord right now. Each part is rendered only when asked for. */
export class TableMessages {
  constructor(
    private readonly source: Table,
    private readonly game: ShownGame,
    private readonly sources: Sources,
  ) {}

  table(): Message {
    const { record } = this.source;
    const reader = this.sources.reader(null);
    if (this.source.madeWay && record.ending) return note(reader.t('table.made-way.ended'));
    if (record.state !== null) {
      const table = this.game.views.table(this.source, reader);
      if (!record.madePrivate) return table;
      return record.ending ? asIfPublic(table) : tableForOne(table, record.madePrivate, reader.t);
    }
    if (record.madePrivate)
      return computerInstead(
        reader.t(`trouble.unseen.${record.madePrivate}`),
        { game: this.game, options: record.options },
        reader.t,
      );
    const buttons = this.sources.nobodyAround(reader);
    if (record.ending)
      return closedLobby(record, this.game, reader.t, { hasBot: this.sources.hasBot, added: buttons });
    if (record.opponentId) return challenge(record, this.source.deadline ?? 0, this.game, reader.t);
    return lobby(
      record,
      this.source.gameBefore,
      { lines: this.sources.lobbyLines(reader), buttons },
      this.game,
      reader.t,
    );
  }

  /** The people who have a private hand, and the chance to play that each has now, if any. */
  handHolders(): { userId: string; chance: string | null }[] {
    const { source } = this;
    if (!(source instanceof TurnTable) || source.record.state === null) return [];
    return source.record.seats
      .filter(isPerson)
      .filter(({ userId }) => isSeated(source.record, userId))
      .map(({ userId }) => ({ userId, chance: source.chanceOf(userId) }));
  }

  hand(userId: string, state: HandState): Message {
    const { record } = this.source;
    const seat = record.state && seatOf(record, userId);
    const reader = this.sources.reader(userId);
    if (this.source.madeWay && !record.ending)
      return note(reader.t('table.made-way.put-away'), myHandButton(record.id, reader.t));
    const { views } = this.game;
    if (seat === null || !views.hand) return refusalNote('not-seated', reader);
    if (!record.ending) return views.hand(this.source, seat, state, reader);
    const summary = views.handSummary?.(this.source, seat, reader);
    return endedHand(record, seat, summary, this.sources.endingLines(reader), reader.t);
  }

  /** Of several calls for a host, only the newest stands. */
  calls(): CallMessage[] {
    const { source, game, sources } = this;
    const { record } = source;
    const mayPing = (userId: string): boolean => this.mayPing(userId);
    const next = source.callsNext ? nextUp(record, game.seating, mayPing) : [];
    const calls = withCall(record.calls, 'next', next, 0) ?? [];
    return calls.flatMap((call, index) => {
      if (call.why === 'joined' && calls.findLast(({ why }) => why === 'joined') !== call) return [];
      const userIds = call.userIds.filter(mayPing);
      const reader = sources.readerOfAll(userIds);
      const due = { ...call, userIds };
      const message = callPing(record, due, sources.callLines(due, reader), game, reader.t);
      const number = call.why === 'next' ? AFTER_THE_GAME : index;
      return message ? { number, lasting: isInvitation(call), message } : [];
    });
  }

  reminder(): Reminder | null {
    const { record } = this.source;
    const { opponentId } = record;
    if (opponentId && !record.ending && this.mayPing(opponentId))
      return challengePing({ ...record, opponentId }, this.game, this.sources.reader(opponentId).t);
    const due = this.source instanceof TurnTable ? this.source.overdue : null;
    if (!due || !this.mayPing(due.userId) || (record.madePrivate && due.userId !== record.hostId))
      return null;
    return reminder(record.id, due, this.sources.reader(due.userId).t);
  }

  lostSeat(seat: number): Reminder | null {
    const { record } = this.source;
    const userId = whoLostSeat(record, seat);
    if (userId === null || !this.mayPing(userId)) return null;
    return lostSeatPing(record.id, userId, this.sources.reader(userId).t);
  }

  /** How many notices the game has had so far: its scores, its ending, and a slow one's result ping. It only grows. */
  get noticeCount(): number {
    const { record } = this.source;
    // A game that was put away a week ago ends without a word in the channel.
    const hasEnding = record.state !== null && record.ending !== null && record.ending.reason !== 'expired';
    return this.scoreCount + (hasEnding ? 1 + Number(tellsAbsentees(record)) : 0);
  }

  /** Whether that notice is a ping with nobody left to tell. */
  isForNobody(index: number): boolean {
    return index > this.scoreCount && this.absentees.length === 0;
  }

  notice(index: number): Notice {
    if (index > this.scoreCount) return this.result();
    const notice = this.scoreOrEnding(index);
    return this.source.record.madePrivate
      ? { ...notice, message: (it) => asIfPublic(notice.message(it)) }
      : notice;
  }

  get scoreCount(): number {
    return (this.source.record.state && this.game.views.scores?.count(this.source)) ?? 0;
  }

  private scoreOrEnding(index: number): Notice {
    const { source, sources } = this;
    const { views } = this.game;
    const reader = sources.reader(null);
    if (views.scores && index < this.scoreCount) return views.scores.notice(source, index, reader);
    return endingNotice(
      source.record,
      views.caption(source.record, reader.t).title,
      views.summary(source, reader),
      sources.endingLines(reader),
      reader.t,
    );
  }

  /** A barred person may finish a game, but isn't called to it. */
  private mayPing(userId: string): boolean {
    return !isAnonymous(userId) && !this.sources.isBarred(userId);
  }

  private get absentees(): string[] {
    return whoMissedEnding(this.source.record, this.sources.log()).filter((it) => this.mayPing(it));
  }

  private result(): Notice {
    const { source, sources, game, absentees: userIds } = this;
    const { t } = sources.readerOfAll(userIds);
    return { drawing: null, message: () => resultPing(source.record, userIds, game.views.name(t), t) };
  }
}
