import { withoutCards } from '../../../tables/record.js';
import type { Refusal } from '../../../tables/refusal.js';
import { Table } from '../../../tables/table.js';
import { snarkas } from '../rules/game.js';
import type { SnarkasOptions, SnarkasState } from '../rules/types.js';
import type { SnarkasTableView } from '../table/snarkas-table.js';
import { dealFrom, PERSON_SEAT, withReply, type DailyStep } from './deal.js';

/**
 * One person's attempt at a daily deal. It has no timers and no display: it is loaded for each press, a play is
 * stored together with the computer's reply, and the answer to the press shows both.
 */
export class DailyTable extends Table<SnarkasOptions, SnarkasState> {
  view(): SnarkasTableView {
    return {
      table: withoutCards(this.record),
      game: snarkas.view(this.state, PERSON_SEAT),
      deadline: null,
      standIns: new Set(),
      lastChance: false,
    };
  }

  play(turnNumber: number, play: string): Refusal | null {
    if (turnNumber !== this.state.turnNumber) return 'old-menu';
    const { clock, random } = this.deps;
    const at = clock.now();
    const own = snarkas.apply(this.state, { seat: PERSON_SEAT, play, by: this.record.hostId, at }, random);
    if ('refused' in own) return own.refused;
    const { state, entries } = withReply(own, at);
    const change = { record: { ...this.record, state, winners: state.winners ?? [] }, entries };
    this.save(state.winners ? this.ended(change, 'played-out') : change);
    return null;
  }

  override refresh(): void {}

  protected override deal(): DailyStep {
    if (!this.record.seed) throw new Error('A daily deal has no seed');
    return dealFrom(this.record.seed, this.deps.clock.now());
  }

  protected vacate(): void {}
  protected onWake(): void {}
  protected onShown(): void {}
}
