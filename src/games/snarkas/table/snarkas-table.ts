import { range } from '../../../lib/lists.js';
import type { Level } from '../../../tables/level.js';
import { isSolo, type TableRecord } from '../../../tables/record.js';
import type { Refusal } from '../../../tables/refusal.js';
import { TurnTable, type TurnView } from '../../../tables/turn-table.js';
import type { Hint } from '../computer/advice/hint.js';
import { advise, think } from '../computer/think.js';
import { momentsOf, type RoundPlayed } from '../rules/moments.js';
import { formatPlay, legalPlays } from '../rules/plays.js';
import { playsIn } from '../rules/results.js';
import { PLAYS_PER_ROUND } from '../rules/round.js';
import type { SnarkasOptions, SnarkasState, SnarkasView } from '../rules/types.js';

export type SnarkasRecord = TableRecord<SnarkasOptions, SnarkasState>;
export interface SnarkasTableView extends TurnView<SnarkasOptions, SnarkasView> {
  /** The play that the seat was advised to make in this turn, if it asked. */
  readonly hint?: Hint | undefined;
  /** Whether the seat has asked to be shown the cards that it hasn't seen. */
  readonly unseen?: boolean;
  /** The plays of the round before, until everybody has played in this one. */
  readonly roundBefore?: RoundPlayed | undefined;
}

export class SnarkasTable extends TurnTable<SnarkasOptions, SnarkasState, SnarkasView> {
  private advice: { readonly turnNumber: number; readonly play: Hint } | null = null;
  private showsUnseen = false;
  private finished: RoundPlayed | undefined;

  override view(seat: number | null): SnarkasTableView {
    const view = super.view(seat);
    const { turn, turnNumber } = view.game;
    const hint = seat === turn && this.advice?.turnNumber === turnNumber ? this.advice.play : undefined;
    return {
      hint: hint?.card === (view.pick ?? hint?.card) ? hint : undefined,
      unseen: this.showsUnseen,
      roundBefore: this.roundBefore,
      ...view,
    };
  }

  /** Every round that has a play, from the log. */
  roundsPlayed(): RoundPlayed[] {
    const plays = [...playsIn(this.deps.store.log(this.record.id))];
    return range(Math.ceil(plays.length / PLAYS_PER_ROUND)).map((index) => ({
      index,
      plays: plays.slice(index * PLAYS_PER_ROUND, (index + 1) * PLAYS_PER_ROUND),
    }));
  }

  /** Has the hand count the cards, or stop, in a game with no other person. */
  showUnseen(userId: string, wanted: boolean): Refusal | null {
    const seat = this.playerSeat(userId);
    if (typeof seat === 'string') return seat;
    if (!isSolo(this.record)) return 'hint-solo-only';
    this.showsUnseen = wanted;
    return null;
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

  /** A moment, or a round's score. */
  protected isNotable(): boolean {
    const { state } = this;
    const { plays, rounds } = state;
    if (plays.length === 0) return rounds.length > 0;
    return momentsOf(state, { index: rounds.length, plays }, plays.length - 1).length > 0;
  }

  private get roundBefore(): RoundPlayed | undefined {
    const { plays, rounds, hands } = this.state;
    const index = rounds.length - 1;
    if (index < 0 || plays.length >= hands.length) return undefined;
    if (this.finished?.index !== index) this.finished = this.roundsPlayed()[index];
    return this.finished;
  }
}
