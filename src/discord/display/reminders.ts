import type { Reminder } from '../../views/turns.js';
import { Lane, type LaneHost, type Outcome } from './lane.js';
import type { PostedReminder } from './placement.js';

/** Pings whoever is awaited with a new message, since an edited mention pings nobody, and deletes it after. */
export class Reminders extends Lane {
  /** Discord goes on naming a deleted message as its channel's last, though it buries nothing. */
  lastId: string | null = null;

  constructor(
    host: LaneHost,
    public current: PostedReminder | null,
    private readonly due: () => Reminder | null = () => host.messages.reminder(),
  ) {
    super(host);
  }

  /** Most changes of a table need no ping. */
  override touch(): void {
    if (this.current || this.inFlight || this.due()) super.touch();
  }

  protected async step(): Promise<Outcome> {
    const due = this.due();
    const { current } = this;
    if (!due && !current) return 'done';
    if (due && current && due.turn === current.turn && !due.last === !current.last)
      return this.correct(current, due);
    if (current) {
      this.current = null;
      // Or a restart would delete it again.
      this.host.remember();
      void this.host.routes.retire(current.posted, false);
    }
    if (!due) return 'done';
    // With its deadline in the nonce, a turn that starts afresh isn't answered with the ping that was deleted.
    const how = { private: false, nonce: this.nonce(`reminder ${due.turn} ${due.message.ping?.text}`) };
    // One without a deadline is all that calls somebody to the table.
    const token = this.host.spares.best(due.deadline !== undefined);
    const sent = await this.host.routes.post(due.message, token, how);
    if (sent.failed) return this.outcomeOf(sent);
    this.current = { turn: due.turn, last: due.last, deadline: due.deadline, posted: sent.posted };
    this.lastId = sent.posted.id;
    this.host.remember();
    return 'done';
  }

  /** A deadline that has moved is no reason to ping again, or to insist. */
  private async correct(current: PostedReminder, { deadline, message }: Reminder): Promise<Outcome> {
    if (deadline === current.deadline) return 'done';
    this.current = { ...current, deadline };
    const sent = await this.host.routes.edit(current.posted, message, false);
    if (sent.failed !== 'stale') return 'done';
    this.current = current;
    return 'again';
  }
}
