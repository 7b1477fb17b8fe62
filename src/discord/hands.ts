import type { TableMessages } from '../views/table-messages.js';
import { fresher, type Posted, type Token } from './channel-routes.js';
import type { LaneHost } from './lane.js';
import { LiveMessage } from './live-message.js';

interface Hand {
  readonly message: LiveMessage;
  page: number;
  /** The chance to play that it shows. */
  chance: string | null;
}

/** A table's private messages, one per person, and each person's freshest token to send them with. */
export class Hands {
  /** While the table is being posted anew the hands wait, with their menus off, and then follow it down. */
  waiting = false;
  readonly tokens: Map<string, Token>;
  private readonly hands = new Map<string, Hand>();

  constructor(
    private readonly host: LaneHost,
    private readonly messages: () => TableMessages,
    stored: { players: Record<string, Token>; hands: Record<string, Posted | null> } | null,
  ) {
    this.tokens = new Map(Object.entries(stored?.players ?? {}));
    for (const [userId, posted] of Object.entries(stored?.hands ?? {})) this.add(userId, posted);
  }

  get lanes(): LiveMessage[] {
    return Array.from(this.hands.values(), (hand) => hand.message);
  }

  get posted(): Record<string, Posted | null> {
    return Object.fromEntries(Array.from(this.hands, ([userId, hand]) => [userId, hand.message.posted]));
  }

  of(userId: string): LiveMessage {
    return (this.hands.get(userId) ?? this.add(userId, null)).message;
  }

  offer(userId: string, token: Token): void {
    this.tokens.set(userId, fresher(this.tokens.get(userId), token));
  }

  turnPage(userId: string, page: number): void {
    const hand = this.hands.get(userId);
    if (hand) hand.page = page;
  }

  /** Brings every hand up to date, except one whose owner is choosing: an edit would close their menu. */
  refresh(isSeated: (userId: string) => boolean): void {
    for (const userId of [...this.tokens.keys(), ...this.hands.keys()]) {
      if (isSeated(userId)) continue;
      this.hands.get(userId)?.message.remove();
      this.hands.delete(userId);
      this.tokens.delete(userId);
    }
    for (const { userId, chance } of this.messages().handHolders()) {
      const hand = this.hands.get(userId) ?? this.add(userId, null);
      if (chance !== null && chance === hand.chance) continue;
      hand.chance = chance;
      hand.page = 0;
      hand.message.touch();
    }
  }

  stopWaiting(tableMoved: boolean): void {
    this.waiting = false;
    for (const message of this.lanes) {
      message.wantsMove = tableMoved;
      message.touch();
    }
  }

  private add(userId: string, posted: Posted | null): Hand {
    const subject = {
      private: true,
      render: () => this.messages().hand(userId, { page: hand.page, waiting: this.waiting }),
      token: () => this.tokens.get(userId) ?? null,
    };
    const hand: Hand = { message: new LiveMessage(this.host, subject, posted), page: 0, chance: null };
    this.hands.set(userId, hand);
    return hand;
  }
}
