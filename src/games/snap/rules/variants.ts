import { at, range } from '../../../lib/lists.js';
import { rankOf, ranksOf, sameRank, type Card, type Rank } from './cards.js';
import { cardsHeld, seatsIn, type Draft } from './draft.js';
import type { Variant } from './options.js';
import type { Call, SnapState } from './types.js';

/** What sets one variant apart. */
interface VariantRules {
  /** The buttons it has. */
  readonly calls: readonly Call[];
  /** Whether calls close together tie. */
  readonly ties: boolean;
  /** Whether a player whose turn comes with no card is out, instead of being passed over. */
  readonly outOnTurn: boolean;
  /** Whether the cards show a match for the call. */
  shows(state: SnapState, call: Call): boolean;
  /** Removes the face-up piles that a race for the call is about, the pool apart. */
  takeStake(draft: Draft, call: Call): readonly Card[];
  /** Makes a false caller pay, and says how many cards moved. */
  penalise(draft: Draft, seat: number): number;
  /** Who has won, now that cards have changed hands. */
  winners(state: SnapState): number[];
}

/** The seats whose face-up piles match for the call. */
function matchingSeats(state: SnapState, call: Call): number[] {
  const tops = state.players.map((player) => player.up.at(-1));
  return range(tops.length).filter((seat) =>
    call === 'pool'
      ? sameRank(tops[seat], state.pool.at(-1))
      : tops.some((top, other) => other !== seat && sameRank(top, tops[seat])),
  );
}

function pairOnPile({ pile }: SnapState): boolean {
  return sameRank(pile.at(-1), pile.at(-2));
}

/** The rank that Irish Snap counted with the top card. */
export function countOf({ pile, options }: SnapState): Rank | null {
  const ranks = ranksOf(options.deck);
  return pile.length === 0 ? null : at(ranks, (pile.length - 1) % ranks.length);
}

function topIs({ pile }: SnapState, rank: Rank | null): boolean {
  const top = pile.at(-1);
  return top !== undefined && rankOf(top) === rank;
}

function bury(draft: Draft, cards: readonly Card[]): void {
  draft.state.buried = [...cards, ...draft.state.buried];
}

export const RULES: Readonly<Record<Variant, VariantRules>> = {
  classic: {
    calls: ['snap', 'pool'],
    ties: true,
    outOnTurn: true,
    shows: (state, call) => matchingSeats(state, call).length > 0,
    takeStake: (draft, call) => matchingSeats(draft.state, call).flatMap((seat) => draft.takeUp(seat)),
    penalise(draft, seat) {
      const paid = draft.player(seat).up.length > 0 ? draft.takeUp(seat) : draft.takeDown(seat);
      draft.state.pool = [...draft.state.pool, ...paid];
      return paid.length;
    },
    winners: () => [],
  },

  single: {
    calls: ['snap', 'pool'],
    ties: true,
    outOnTurn: true,
    shows: (state, call) =>
      call === 'snap' ? pairOnPile(state) : sameRank(state.pile.at(-1), state.pool.at(-1)),
    takeStake: (draft) => draft.takePile(),
    penalise(draft, seat) {
      const paid = draft.takeDown(seat);
      bury(draft, paid);
      return paid.length;
    },
    winners: () => [],
  },

  irish: {
    calls: ['snap'],
    ties: true,
    outOnTurn: false,
    shows: (state) => pairOnPile(state) || topIs(state, countOf(state)),
    takeStake: (draft) => draft.takePile(),
    penalise(draft, seat) {
      const pile = draft.takePile();
      draft.deal(draft.shuffled(pile), [seat]);
      if (pile.length > 0) draft.passTurnLeftOf(seat);
      return pile.length;
    },
    winners: (state) => seatsIn(state).filter((seat) => cardsHeld(at(state.players, seat)) === 0),
  },

  slapjack: {
    calls: ['snap'],
    ties: false,
    outOnTurn: false,
    shows: (state) => topIs(state, 'J'),
    takeStake: (draft) => draft.takePile(),
    penalise(draft, seat) {
      const paid = draft.takeDown(seat);
      const payee = draft.state.lastFlipper ?? seat;
      if (payee !== seat && draft.player(payee).status === 'in') draft.deal(paid, [payee]);
      else bury(draft, paid);
      return paid.length;
    },
    winners(state) {
      const holders = seatsIn(state).filter((seat) => cardsHeld(at(state.players, seat)) > 0);
      return holders.length === 1 && state.pile.length + state.buried.length === 0 ? holders : [];
    },
  },
};

/** The calls that the cards show a match for, whether or not a flip has opened it. */
export function callsShowing(state: SnapState): Call[] {
  const rules = RULES[state.options.variant];
  return rules.calls.filter((call) => rules.shows(state, call));
}
