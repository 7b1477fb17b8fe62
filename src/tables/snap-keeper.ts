import type { LogEntry } from '../games/game.js';
import { seatsIn } from '../games/snap/draft.js';
import { snap } from '../games/snap/game.js';
import type { SnapAction, SnapEntry, SnapState } from '../games/snap/types.js';
import { isPerson, type Credit, type EndReason, type SnapRecord, type Standing } from './record.js';
import { snapCredits, snapStandings } from './snap-results.js';
import { Table, type Change } from './table.js';

/** The half of a Snap table that plays actions and stores them. `SnapTable` decides when. */
export abstract class SnapKeeper extends Table<SnapRecord> {
  /** Entries that ride along with the next write. */
  private unsaved: readonly SnapEntry[] = [];

  protected get state(): SnapState {
    if (!this.record.state) throw new Error('The game has not started');
    return this.record.state;
  }

  protected deal(): { state: SnapState; entries: readonly LogEntry[] } {
    return snap.start(this.record.options, this.record.seats.length, this.deps.random);
  }

  protected standings(record: SnapRecord): Standing[] {
    return snapStandings(record);
  }

  protected closingCredits(record: SnapRecord): Credit[] {
    return snapCredits(record);
  }

  /** Plays those of the actions that the rules allow, and stores them in one write. `leaver` leaves with it. */
  protected play(actions: readonly SnapAction[], leaver?: number): readonly SnapEntry[] {
    let { state, entries } = this.applied(this.state, actions);
    if (!seatsIn(state).some((seat) => isPerson(this.record.seats[seat]))) {
      const count = this.applied(state, [{ type: 'count', at: this.deps.clock.now() }]);
      state = count.state;
      entries = [...entries, ...count.entries];
    }
    if (state === this.state && leaver === undefined) return [];

    const winners = snap.winners(state);
    let change: Change<SnapRecord> = { record: { ...this.record, state, winners: winners ?? [] }, entries };
    if (leaver !== undefined) change = this.withPresence(change, leaver, 'left');
    this.save(winners ? this.ended(change, 'played-out') : change);
    return entries;
  }

  /**
   * Plays an action without a write of its own, for what a restart can do without: the time at which a flip
   * was shown (the flip itself is stored before it is sent), and the pause that a restart makes anyway.
   */
  protected playUnsaved(action: SnapAction): void {
    const { state, entries } = this.applied(this.state, [action]);
    this.record = { ...this.record, state };
    this.unsaved = [...this.unsaved, ...entries];
  }

  protected override save({ record, entries = [], credits }: Change<SnapRecord>): void {
    super.save({ record, entries: [...this.unsaved, ...entries], credits });
    this.unsaved = [];
  }

  /** A game that is stopped between a flip and its confirmation still logs that flip. */
  protected override ended(
    change: Change<SnapRecord>,
    reason: EndReason,
    by: number | null = null,
  ): Change<SnapRecord> {
    if (!change.record.state?.unlogged) return super.ended(change, reason, by);
    const { state, entries } = this.applied(change.record.state, [{ type: 'shown', at: null }]);
    const record = { ...change.record, state };
    return super.ended({ ...change, record, entries: [...entries, ...(change.entries ?? [])] }, reason, by);
  }

  private applied(
    state: SnapState,
    actions: readonly SnapAction[],
  ): { state: SnapState; entries: SnapEntry[] } {
    const entries: SnapEntry[] = [];
    for (const action of actions) {
      const step = snap.apply(state, action, this.deps.random);
      if ('refused' in step) continue;
      state = step.state;
      entries.push(...step.entries);
    }
    return { state, entries };
  }
}
