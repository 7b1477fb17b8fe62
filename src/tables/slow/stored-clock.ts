import { DAY } from '../../lib/clock.js';
import { isTimed, TurnClock, type Turn, type TurnRecord } from '../clocks/turn-clock.js';
import { LAST_CHANCE } from '../reach.js';
import type { Wait } from '../record.js';
import type { LogEntry, TurnAction } from '../rules.js';
import { lobbyWait, newWait, nextWake, slowTurnLength, startsByItself, woken } from './times.js';

/** A game that can't be shown is kept for this long after its deadline. */
const STRANDED_WAIT = 7 * DAY;

/** Times a slow game, lobby included, by the `wait` in its record. The `Waker` loads the table when that is due. */
export class StoredClock extends TurnClock {
  /** The turn has run out, and the table stays in memory until that is settled. */
  private runOut = false;

  get deadline(): number | null {
    return this.wait?.deadline ?? null;
  }

  get ping(): { last: boolean } | null {
    return this.wait ? { last: this.wait.warned } : null;
  }

  get maySleep(): boolean {
    return this.wait !== undefined && this.timers.idle && !this.runOut;
  }

  override begin(): Turn {
    if (this.wait) this.timers.cancel('stranded');
    this.runOut = false;
    return super.begin();
  }

  /** It forgets between turns, so it asks the log whether the computer made the last play and nobody came back. */
  override missesOf(seat: number): number {
    if (!this.misses.has(seat)) {
      const log: (LogEntry & Partial<TurnAction>)[] = this.deps.store.log(this.table.record.id);
      const last = log.findLast(
        (it) => (it.type === 'play' || it.type === 'presence') && it.seat === seat && !it.forced,
      );
      this.misses.set(seat, last?.by?.startsWith('computer:') ? 1 : 0);
    }
    return super.missesOf(seat);
  }

  /** A wait keeps its deadline for as long as it is for the same thing. */
  override stamp<R extends TurnRecord>(next: R): R {
    const now = this.deps.clock.now();
    const { record } = this.table;
    if (next.status === 'lobby') return { ...next, wait: lobbyWait(record, next, now) };
    if (!isTimed(next)) return { ...next, wait: undefined };
    const goesOn = next.wait && next.state?.turnNumber === record.state?.turnNumber;
    return { ...next, wait: goesOn ? { ...next.wait, wakeAt: now } : newWait(now, slowTurnLength(next)) };
  }

  override sleep(): void {
    const { record, revision } = this.table;
    const { wait } = record;
    if (wait && revision > 0)
      this.deps.store.save({ ...record, wait: { ...wait, wakeAt: nextWake(record, wait) } }, [], []);
  }

  /** The table is due to be shown, to start, to ping or to run out. */
  due(): void {
    this.timers.attempt('due', () => {
      const { table } = this;
      const now = this.deps.clock.now();
      if (!this.wait) return;
      const wait = woken(table.record, this.wait, now);
      if (now < wait.deadline) return table.amend({ wait });
      if (table.record.status === 'lobby') return this.closeLobby(this.wait.deadline);
      const turn = this.begin();
      this.runOut = true;
      turn.startedAt = now - LAST_CHANCE;
      this.probe(turn);
    });
  }

  /** The store has added an outage to the deadline. */
  postponed(): void {
    const { table } = this;
    if (!this.wait) return;
    table.record = { ...table.record, wait: this.deps.store.find(table.record.id)?.wait };
    if (this.runOut) this.begin();
    table.refresh();
  }

  /** Nobody could be pinged, so a turn that has run out is given again. */
  override stranded(): boolean {
    const { wait } = this;
    if (!wait || !this.runOut) return wait !== undefined;
    const now = this.deps.clock.now();
    const { strandedAt = now } = wait;
    if (now - strandedAt >= STRANDED_WAIT) this.table.stopUnattended('lost-channel');
    else
      this.prolong({ ...wait, strandedAt, warned: false, deadline: now + slowTurnLength(this.table.record) });
    return true;
  }

  protected giveAgain(): void {
    const { wait } = this;
    const now = this.deps.clock.now();
    if (wait) this.prolong({ ...wait, deadline: now + Math.max(LAST_CHANCE, now - wait.deadline) });
  }

  private get wait(): Wait | undefined {
    return this.table.record.wait;
  }

  /** Whoever an outage kept from joining at the last minute gets their chance. */
  private closeLobby(deadline: number): void {
    const { table, deps } = this;
    const span = { since: deadline - LAST_CHANCE, deadline };
    this.timers.waitFor(
      'lobby',
      (call) => deps.whenDue(table.record.guildId, span, call),
      () => {
        if (this.wait?.deadline !== deadline) table.refresh();
        else if (startsByItself(table.record)) table.start();
        else table.stop('expired', null);
      },
    );
  }

  private prolong(wait: Wait): void {
    const { turn } = this;
    this.timers.attempt('prolong', () => {
      if (this.turn !== turn) return;
      this.table.amend({ wait });
      this.begin();
    });
  }
}
