import { SECOND } from '../../lib/clock.js';
import { isTimed, personInTurn, TurnClock, type Turn } from './turn-clock.js';

const PING_AFTER = 15 * SECOND;
/** A printed deadline may be this much earlier than the real one before the table is corrected. */
const DEADLINE_SLACK = 2 * SECOND;

/** Times a turn from the moment that it is shown. After a restart the turn starts afresh. */
export class LiveClock extends TurnClock {
  readonly maySleep = false;
  private pinged = false;
  private printed: number | null = null;

  get deadline(): number | null {
    return isTimed(this.table.record) ? this.printed : null;
  }

  get ping(): object | null {
    return this.pinged ? {} : null;
  }

  override begin(): Turn {
    this.timers.cancel('ping');
    this.pinged = false;
    this.printed = isTimed(this.table.record) ? this.deps.clock.now() + this.turnLength : null;
    return super.begin();
  }

  override run(turn: Turn): void {
    const { table, timers, printed, turnLength } = this;
    const person = personInTurn(table.record);
    if (!person || !isTimed(table.record)) return;
    timers.schedule('turn', turnLength, () => this.probe(turn));
    // Only a ping can bring them their hand, and no time is held against them.
    if (turn.unseen) {
      this.printed = null;
      return this.pingNow();
    }
    const now = this.deps.clock.now();
    const atOnce = this.deps.store.wantsPingAtOnce(table.record.guildId, person.userId);
    const pingAfter = atOnce ? 0 : Math.min(PING_AFTER, turnLength / 2);
    timers.schedule('ping', pingAfter, () => this.pingNow());
    if (printed !== null && Math.abs(now + turnLength - printed) <= DEADLINE_SLACK) return;
    this.printed = now + turnLength;
    // If it can, the correction waits for the ping: a table that was shown late needs no more requests now.
    if (printed === null || printed <= now + pingAfter) table.refresh();
  }

  protected giveAgain(turn: Turn): void {
    turn.restarts++;
    turn.startedAt = this.deps.clock.now();
    turn.probe = null;
    this.run(turn);
  }

  private pingNow(): void {
    this.pinged = true;
    this.table.refresh();
  }

  private get turnLength(): number {
    return this.table.record.options.turn_seconds * SECOND;
  }
}
