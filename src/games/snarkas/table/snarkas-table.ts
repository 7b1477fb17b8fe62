import type { Level } from '../../../tables/level.js';
import { isSolo, type TableRecord } from '../../../tables/record.js';
import type { Refusal } from '../../../tables/refusal.js';
import { TurnTable, type TurnView } from '../../../tables/turn-table.js';
import { advise, think } from '../computer/think.js';
import { formatPlay } from '../rules/plays.js';
import type { Play, SnarkasOptions, SnarkasState, SnarkasView } from '../rules/types.js';

export type SnarkasRecord = TableRecord<SnarkasOptions, SnarkasState>;
export type SnarkasTableView = TurnView<SnarkasOptions, SnarkasView>;

export class SnarkasTable extends TurnTable<SnarkasOptions, SnarkasState, SnarkasView> {
  /** A strong play for the person in turn, in a game with no other person. */
  async hint(userId: string, turnNumber: number): Promise<{ view: SnarkasView; play: Play } | Refusal> {
    const seat = this.seatInTurn(userId, turnNumber);
    if (typeof seat === 'string') return seat;
    if (!isSolo(this.record)) return 'hint-solo-only';
    const view = this.rules.view(this.state, seat);
    return { view, play: await advise(this.deps.thinker, view) };
  }

  protected async choosePlay(view: SnarkasView, level: Level, seed: number): Promise<string> {
    return formatPlay(await think(this.deps.thinker, view, level, seed));
  }

  /** A new deal. */
  protected isBreakBefore(next: SnarkasState): boolean {
    return next.stock.length !== this.state.stock.length;
  }

  /** A SNARKAS, or a round's score. */
  protected isNotable(): boolean {
    return this.state.plays.at(-1)?.snarkas ?? this.state.turnNumber > 0;
  }
}
