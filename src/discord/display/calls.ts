import { isExpiredLobby } from '../../tables/record.js';
import { Lane, type LaneHost, type Outcome } from './lane.js';
import type { PostedCall } from './placement.js';

/** Posts each of a table's calls once, and deletes it when it has been answered. */
export class Calls extends Lane {
  constructor(
    host: LaneHost,
    readonly sent: PostedCall[],
  ) {
    super(host);
  }

  /** Discord goes on naming a deleted message as its channel's last, though it buries nothing. */
  has(messageId: string): boolean {
    return this.sent.some(({ posted }) => posted.id === messageId);
  }

  /** Most changes of a table need no ping. */
  override touch(): void {
    const { table } = this.host;
    if (this.inFlight || table.record.calls || table.callsNext || this.sent.some(({ done }) => !done))
      super.touch();
  }

  protected async step(): Promise<Outcome> {
    const { host, sent } = this;
    const due = host.messages.calls();
    for (const call of sent) {
      if (call.done || due.some(({ number }) => number === call.number)) continue;
      call.done = true;
      // Or a restart would delete it again.
      host.remember();
      // Whoever was away all that time finds an invitation still there, and its button opens the table again.
      if (!call.lasting || !isExpiredLobby(host.table.record)) void host.routes.retire(call.posted, false);
    }
    const next = due.find(({ number }) => !sent.some((it) => it.number === number));
    if (!next) return 'done';
    const { number, lasting, message } = next;
    const answer = await host.routes.post(message, host.spares.best(), {
      private: false,
      nonce: this.nonce(`call ${number}`),
    });
    if (answer.failed) return this.outcomeOf(answer);
    sent.push({ number, lasting, posted: answer.posted, done: false });
    host.remember();
    return 'again';
  }
}
