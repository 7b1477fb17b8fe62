import type { Reminder } from '../views/turns.js';
import { Lane, type LaneHost, type Outcome } from './lane.js';
import type { Posted, Token } from './tokens.js';

export interface PostedReminder {
  readonly turn: number;
  readonly posted: Posted;
}

/** Pings the player in turn with a new message, since an edited mention pings nobody, and deletes it after. */
export class Reminders extends Lane {
  /** Discord goes on naming a deleted message as its channel's last, though it buries nothing. */
  lastId: string | null = null;

  constructor(
    host: LaneHost,
    private readonly source: { due(): Reminder | null; token(): Token | null },
    public current: PostedReminder | null,
  ) {
    super(host);
  }

  protected async step(): Promise<Outcome> {
    const due = this.source.due();
    if (due?.turn === this.current?.turn) return 'done';
    if (this.current) void this.host.routes.retire(this.current.posted, false);
    this.current = null;
    if (!due) return 'done';
    // With its deadline in the nonce, a turn that starts afresh isn't answered with the ping that was deleted.
    const how = { private: false, nonce: this.host.nonce(`reminder ${due.turn} ${due.message.ping?.text}`) };
    const sent = await this.host.routes.post(due.message, this.source.token(), how);
    if (sent.failed) return this.outcomeOf(sent);
    this.current = { turn: due.turn, posted: sent.posted };
    this.lastId = sent.posted.id;
    this.host.remember();
    return 'done';
  }
}
