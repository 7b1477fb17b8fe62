import type { Lane, LaneHost } from './lane.js';
import { LiveMessage } from './live-message.js';
import { fresher, type Posted, type Token } from '../rest/tokens.js';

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
    stored: { players: Record<string, Token>; hands: Record<string, Posted | null> } | null,
  ) {
    this.tokens = new Map(Object.entries(stored?.players ?? {}));
    for (const [userId, posted] of Object.entries(stored?.hands ?? {})) this.add(userId, posted);
  }

  get lanes(): LiveMessage[] {
    return Array.from(this.hands.values(), ({ message }) => message);
  }

  /** The hands that are there already, and whose owners are to play. */
  get inTurn(): LiveMessage[] {
    return [...this.hands.values()].flatMap(({ message, chance }) =>
      chance !== null && message.posted ? message : [],
    );
  }

  get inTurnIsOutOfReach(): boolean {
    return [...this.hands.values()].some(({ message, chance }) => chance !== null && message.isOutOfReach);
  }

  get posted(): Record<string, Posted | null> {
    return Object.fromEntries(Array.from(this.hands, ([userId, hand]) => [userId, hand.message.posted]));
  }

  /** Whether a turn must wait: for the hand that is to play, and for any other that is on its way. */
  get behind(): boolean {
    for (const { message, chance } of this.hands.values())
      if (this.waiting || (chance === null ? message.working : !message.idle)) return true;
    return false;
  }

  /** The player in turn gets their hand first, since a channel's requests may run out. */
  holds(lane: Lane): boolean {
    if (this.waiting) return true;

    let behindAnother = false;
    for (const { message, chance } of this.hands.values()) {
      if (chance === null) continue;
      if (message === lane) return false;
      behindAnother ||= !message.idle;
    }
    return behindAnother;
  }

  /** Whether somebody's next hand would hang on that message. */
  wouldHangOn(messageId: string): boolean {
    return this.host.messages
      .handHolders()
      .some(({ userId }) => this.tokens.get(userId)?.origin === messageId);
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
      // The stored tokens are kept under their owners' ids.
      this.host.remember();
    }
    for (const { userId, chance } of this.host.messages.handHolders()) {
      const hand = this.hands.get(userId) ?? this.add(userId, null);
      if (chance !== null && chance === hand.chance) continue;
      hand.chance = chance;
      hand.page = 0;
      hand.message.touch();
      if (chance !== null) hand.message.stopWaiting();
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
      render: () => this.host.messages.hand(userId, { page: hand.page, waiting: this.waiting }),
      remnant: () => this.host.remnant(userId),
      token: (courtesy: boolean) => {
        const token = this.tokens.get(userId) ?? null;
        return this.host.routes.mayPostWith(token, courtesy) ? token : null;
      },
      delay: (): number => (hand.chance === null ? this.host.routes.waitToSpare : 0),
    };
    const hand: Hand = { message: new LiveMessage(this.host, subject, posted), page: 0, chance: null };
    this.hands.set(userId, hand);
    return hand;
  }
}
