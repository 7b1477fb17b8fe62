import { isPerson, type EndReason } from '../../../tables/record.js';
import type { Change } from '../../../tables/settling.js';
import { Table } from '../../../tables/table.js';
import { seatsIn } from '../rules/draft.js';
import { applyAll, snap } from '../rules/game.js';
import type { SnapOptions } from '../rules/options.js';
import type { SnapAction, SnapEntry, SnapState } from '../rules/types.js';

type SnapChange = Change<SnapOptions, SnapState>;

/** How Snap's actions reach the store, in as few writes as a restart allows. `SnapTable` decides when they happen. */
export abstract class StoredTable extends Table<SnapOptions, SnapState> {
  declare protected unsaved: SnapEntry[];

  /** A game that is stopped between a flip and its confirmation still logs that flip. */
  protected override ended(change: SnapChange, reason: EndReason, by: number | null = null): SnapChange {
    if (!change.record.state?.unlogged) return super.ended(change, reason, by);
    const { state, entries } = applyAll(change.record.state, [{ type: 'shown', at: null }], this.deps.random);
    const record = { ...change.record, state };
    return super.ended({ record, entries: [...entries, ...(change.entries ?? [])] }, reason, by);
  }

  /** Plays those of the actions that the rules allow, and stores them in one write. `leaver` leaves with it. */
  protected play(actions: readonly SnapAction[], leaver?: number): readonly SnapEntry[] {
    const { clock, random } = this.deps;
    const step = applyAll(this.state, actions, random);
    const peopleIn = seatsIn(step.state).some((seat) => isPerson(this.record.seats[seat]));
    const count = applyAll(step.state, peopleIn ? [] : [{ type: 'count', at: clock.now() }], random);
    const { state } = count;
    const entries = [...step.entries, ...count.entries];
    if (state === this.state && leaver === undefined) return [];

    const winners = snap.winners(state);
    let change: SnapChange = { record: { ...this.record, state, winners: winners ?? [] }, entries };
    if (change.record.awaitedSince && !state.paused)
      change = { record: { ...change.record, awaitedSince: undefined }, entries };
    if (leaver !== undefined) change = this.withPresence(change, leaver, 'left');
    // A flip must be on time, whatever the disk is doing.
    const isFlip = actions.some(({ type }) => type === 'flip');
    this.save(winners ? this.ended(change, 'played-out') : change, isFlip);
    return entries;
  }

  /**
   * Plays an action without a write of its own, for what a restart can do without: the time at which a flip
   * was shown (the flip itself is stored before it is sent), and the pause that a restart makes anyway.
   */
  protected playUnsaved(action: SnapAction): void {
    const { state, entries } = applyAll(this.state, [action], this.deps.random);
    this.record = { ...this.record, state };
    this.unsaved.push(...entries);
  }
}
