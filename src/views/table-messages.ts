import { isAnonymous } from '../tables/anonymous.js';
import { isPerson, isSeated, seatOf } from '../tables/record.js';
import type { Table } from '../tables/table.js';
import { TurnTable } from '../tables/turn-table.js';
import { challenge, challengePing } from './challenge.js';
import type { Message, Notice } from './components.js';
import { endingNotice, type EndingLines } from './ending.js';
import type { HandState, Reader, ShownGame } from './game-views.js';
import { closedLobby, lobby } from './lobby.js';
import { refusalNote } from './notes.js';
import { reminder, type Reminder } from './turns.js';

interface Sources {
  /** Null stands for the whole channel. */
  reader(userId: string | null): Reader;
  endingLines(reader: Reader): EndingLines[];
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
    if (record.state !== null) return this.game.views.table(this.source, reader);
    if (record.ending) return closedLobby(record, this.game, reader.t);
    if (record.opponentId) return challenge(record, this.source.deadline ?? 0, this.game, reader.t);
    return lobby(record, this.source.gameBefore, this.game, reader.t);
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
    const hand = seat === null ? null : this.game.views.hand?.(this.source, seat, state, reader);
    return hand ?? refusalNote('not-seated', reader);
  }

  reminder(): Reminder | null {
    const { record } = this.source;
    const { opponentId } = record;
    if (opponentId && !record.ending && !isAnonymous(opponentId))
      return challengePing({ ...record, opponentId }, this.game, this.sources.reader(opponentId).t);
    const due = this.source instanceof TurnTable ? this.source.overdue : null;
    if (!due || isAnonymous(due.userId)) return null;
    return reminder(record.id, due, this.sources.reader(due.userId).t);
  }

  /** How many notices the game has had so far. It only grows. */
  get noticeCount(): number {
    const { state, ending } = this.source.record;
    // A game that was put away a week ago ends without a word in the channel.
    return this.scoreCount + Number(state !== null && ending !== null && ending.reason !== 'expired');
  }

  notice(index: number): Notice {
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

  private get scoreCount(): number {
    return (this.source.record.state && this.game.views.scores?.count(this.source)) ?? 0;
  }
}
