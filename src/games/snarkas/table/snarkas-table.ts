import type { Level } from '../../../tables/level.js';
import { isSolo, type TableRecord } from '../../../tables/record.js';
import type { Refusal } from '../../../tables/refusal.js';
import { TurnTable, type TurnView } from '../../../tables/turn-table.js';
import type { Hint } from '../computer/hint.js';
import { advise, think } from '../computer/think.js';
import { formatPlay, legalPlays } from '../rules/plays.js';
import type { SnarkasOptions, SnarkasState, SnarkasView } from '../rules/types.js';

export type SnarkasRecord = TableRecord<SnarkasOptions, SnarkasState>;
export interface SnarkasTableView extends TurnView<SnarkasOptions, SnarkasView> {
  /** The play that the seat was advised to make in this turn, if it asked. */
  readonly hint?: Hint;
}

export class SnarkasTable extends TurnTable<SnarkasOptions, SnarkasState, SnarkasView> {
  private advice: { readonly turnNumber: number; readonly play: Hint } | null = null;

  override view(seat: number | null): SnarkasTableView {
    const view = super.view(seat);
    const { turn, turnNumber } = view.game;
    const hint = seat === turn && this.advice?.turnNumber === turnNumber ? this.advice.play : undefined;
    return hint && hint.card === (view.pick ?? hint.card) ? { hint, ...view } : view;
  }

  /** Puts a hint into the hand, until that turn is over. */
  showHint(turnNumber: number, play: Hint): void {
    if (turnNumber === this.state.turnNumber) this.advice = { turnNumber, play };
  }

  /** A strong play for the person in turn, in a game with no other person. */
  async hint(userId: string, turnNumber: number): Promise<Hint | Refusal> {
    const seat = this.seatInTurn(userId, turnNumber);
    if (typeof seat === 'string') return seat;
    if (!isSolo(this.record)) return 'hint-solo-only';
    if (this.record.pick !== undefined) return 'picked';
    if (this.advice?.turnNumber === turnNumber) return this.advice.play;
    return advise(this.deps.thinker, this.rules.view(this.state, seat));
  }

  protected async choosePlay(view: SnarkasView, level: Level, seed: number): Promise<string> {
    const { pick } = this.record;
    const hand = view.hand.filter((card) => card === (pick ?? card));
    return formatPlay(await think(this.deps.thinker, { ...view, hand }, level, seed));
  }

  protected override onlyPlay(view: SnarkasView): string | null {
    const [play, another] = legalPlays(view);
    return play && !another ? formatPlay(play) : null;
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
