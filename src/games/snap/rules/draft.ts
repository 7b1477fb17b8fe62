import { at, range } from '../../../lib/lists.js';
import type { Card } from './cards.js';
import { PAUSES_EACH } from './options.js';
import type { EndCause, Player, SnapEntry, SnapState } from './types.js';

/** Random in play; in a replay it reads the log. */
export type Shuffle = (cards: readonly Card[]) => readonly Card[];

export function cardsHeld(player: Player): number {
  return player.down.length + player.up.length;
}

/** The seats still in, going left from `first`. */
export function seatsIn(state: SnapState, first = 0): number[] {
  return range(state.players.length)
    .map((step) => (first + step) % state.players.length)
    .filter((seat) => at(state.players, seat).status === 'in');
}

export function isLockedOut(state: SnapState, seat: number): boolean {
  const player = at(state.players, seat);
  return player.sitsOutMatch || state.flips <= player.lockedThrough;
}

export function pausesLeft({ players }: SnapState, seat: number): number {
  return PAUSES_EACH - (at(players, seat).pauses ?? 0);
}

/** A copy of the state that one action changes, with the entries that it logs. Piles are replaced, never changed. */
export class Draft {
  readonly state: SnapState;
  readonly entries: SnapEntry[] = [];

  constructor(
    state: SnapState,
    private readonly shuffle: Shuffle,
  ) {
    this.state = { ...state, players: state.players.map((player) => ({ ...player })) };
  }

  player(seat: number): Player {
    return at(this.state.players, seat);
  }

  shuffled(cards: readonly Card[]): readonly Card[] {
    if (cards.length < 2) return cards;
    const result = this.shuffle(cards);
    this.entries.push({ type: 'shuffle', cards: result });
    return result;
  }

  /** Deals cards one at a time to the bottom of these seats' face-down piles. */
  deal(cards: readonly Card[], seats: readonly number[]): void {
    seats.forEach((seat, place) => {
      const player = this.player(seat);
      player.down = [...player.down, ...cards.filter((_, index) => index % seats.length === place)];
    });
  }

  /** Removes a seat's top face-down card, if it has one. */
  takeDown(seat: number): readonly Card[] {
    const player = this.player(seat);
    const taken = player.down.slice(0, 1);
    player.down = player.down.slice(1);
    return taken;
  }

  takeUp(seat: number): readonly Card[] {
    const player = this.player(seat);
    const taken = player.up;
    player.up = [];
    return taken;
  }

  takePile(): readonly Card[] {
    const taken = [...this.state.buried, ...this.state.pile];
    this.state.buried = [];
    this.state.pile = [];
    return taken;
  }

  takePool(): readonly Card[] {
    const taken = this.state.pool;
    this.state.pool = [];
    return taken;
  }

  passTurnLeftOf(seat: number): void {
    this.state.turn = (seat + 1) % this.state.players.length;
  }

  /** Those who go out together are placed by who ran out of cards last, and share a place if that was at once. */
  putOut(seats: readonly number[]): void {
    const { gone, rulesVersion = 1 } = this.state;
    const ranOut = (seat: number): number => this.player(seat).ranOut ?? 0;
    const inOrder = seats.toSorted((one, other) => ranOut(one) - ranOut(other));
    for (const seat of inOrder) {
      const player = this.player(seat);
      player.status = 'out';
      if (rulesVersion > 2)
        player.outlasted = gone.length + seats.filter((it) => ranOut(it) < ranOut(seat)).length;
      this.entries.push({ type: 'out', seat });
    }
    this.state.gone = [...gone, ...inOrder];
  }

  /** Follows each action. */
  noteWhoRanOut(): void {
    const { players, rulesVersion = 1 } = this.state;
    if (rulesVersion < 3) return;
    const latest = Math.max(...players.map(({ ranOut = 0 }) => ranOut));
    for (const player of players)
      if (cardsHeld(player) === 0) player.ranOut ??= latest + 1;
      else delete player.ranOut;
  }

  /** A match was won, tied or covered. */
  finishMatch(): void {
    this.state.match = null;
    for (const player of this.state.players) player.sitsOutMatch = false;
  }

  end(cause: EndCause, winners: readonly number[], time: number): void {
    this.state.result = { cause, winners };
    this.state.match = null;
    this.state.paused = null;
    this.entries.push({ type: 'end', cause, winners, at: time });
  }
}
