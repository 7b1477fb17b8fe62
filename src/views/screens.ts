import type { PictureSpec } from '../art/picture-spec.js';
import { isPerson, isSeated, seatOf } from '../tables/record.js';
import { SnapTable } from '../tables/snap-table.js';
import { SnarkasTable, type SnarkasSight } from '../tables/snarkas-table.js';
import type { Table } from '../tables/table.js';
import type { CardEmoji } from './cards.js';
import { note, type Message, type Picture } from './components.js';
import { endingNotice, type RatingChange } from './ending.js';
import { closedLobby, lobby } from './lobby.js';
import { REFUSALS } from './refusals.js';
import { snapSummary } from './snap/summary.js';
import { snapTable } from './snap/table.js';
import { snarkasHand, type HandState } from './snarkas/hand.js';
import { roundNotice, snarkasSummary } from './snarkas/scores.js';
import { reminder, snarkasTable } from './snarkas/table.js';

/** A message that stays in the channel. Its text is complete without the picture. */
export interface Notice {
  readonly picture: PictureSpec | null;
  message(picture: Picture | null): Message;
}

export interface Reminder {
  readonly turn: number;
  readonly message: Message;
}

/** Everything that a table should have on Discord right now. Each part is rendered only when asked for. */
export interface Screens {
  table(): Message;
  /** The people who have a private hand, and the chance to play that each has now, if any. */
  handHolders(): { userId: string; chance: string | null }[];
  hand(userId: string, state: HandState): Message;
  reminder(): Reminder | null;
  /** How many notices the game has had so far. It only grows. */
  readonly noticeCount: number;
  notice(index: number): Notice;
}

interface Context {
  readonly emoji: CardEmoji;
  ratingChanges(): readonly RatingChange[];
}

export function screensOf(table: Table, context: Context): Screens {
  const { record } = table;
  const basics: Screens = {
    table: () => (record.ending ? closedLobby(record) : lobby(record)),
    handHolders: () => [],
    hand: () => note(REFUSALS['not-seated']),
    reminder: () => null,
    noticeCount: 0,
    notice: () => endingNotice(record, { lines: [] }, []),
  };
  if (record.state === null) return basics;
  if (table instanceof SnarkasTable) return snarkasScreens(table, context);
  if (table instanceof SnapTable) return { ...basics, ...snapScreens(table, context) };
  throw new Error(`No screens for ${record.kind}`);
}

function snapScreens(table: SnapTable, context: Context): Pick<Screens, 'table' | 'noticeCount' | 'notice'> {
  return {
    table: () => snapTable(table.sight()),
    noticeCount: table.record.ending ? 1 : 0,
    notice: () => endingNotice(table.record, { lines: snapSummary(table.sight()) }, context.ratingChanges()),
  };
}

function snarkasScreens(table: SnarkasTable, { emoji, ratingChanges }: Context): Screens {
  const { record } = table;
  const rounds = record.state?.rounds.length ?? 0;
  const shared = (): SnarkasSight => table.sight(null);
  return {
    table: () => snarkasTable(shared(), emoji),
    handHolders: () =>
      record.seats
        .filter(isPerson)
        .filter(({ userId }) => isSeated(record, userId))
        .map(({ userId }) => ({ userId, chance: table.chanceOf(userId) })),
    hand(userId, state) {
      const seat = seatOf(record, userId);
      return seat === null
        ? note(REFUSALS['not-seated'])
        : snarkasHand(table.sight(seat), seat, state, emoji);
    },
    reminder() {
      const sight = table.overdue ? shared() : null;
      const message = sight && reminder(sight);
      return sight && message && { turn: sight.game.turnNumber, message };
    },
    // A game that was put away a week ago ends without a word in the channel.
    noticeCount: rounds + (record.ending && record.ending.reason !== 'expired' ? 1 : 0),
    notice: (index) =>
      index < rounds
        ? roundNotice(shared(), index, emoji)
        : endingNotice(record, snarkasSummary(shared()), ratingChanges()),
  };
}
