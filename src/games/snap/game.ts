import type { Game } from '../game.js';
import { shuffled } from '../random.js';
import { act, dealt } from './actions.js';
import { cardsOf } from './cards.js';
import { cardsHeld, isLockedOut } from './draft.js';
import type { SnapOptions } from './options.js';
import { replay } from './replay.js';
import { msLeft, nextFlipper } from './turn.js';
import type { SnapAction, SnapEntry, SnapRefusal, SnapState, SnapView } from './types.js';
import { countOf } from './variants.js';

export const snap: Game<SnapOptions, SnapState, SnapAction, SnapEntry, SnapView, SnapRefusal> = {
  minSeats: 2,
  maxSeats: 6,
  start: (options, seatCount, random) =>
    dealt(options, seatCount, random.int(seatCount), shuffled(cardsOf(options.deck), random)),
  apply: (state, action, random) => act(state, action, (cards) => shuffled(cards, random)),
  view,
  winners: (state) => state.result?.winners ?? null,
  replay,
};

function view(state: SnapState): SnapView {
  const { options, pile, pool } = state;
  return {
    options,
    players: state.players.map((player, seat) => ({
      cards: cardsHeld(player),
      top: player.up.at(-1) ?? null,
      status: player.status,
      lockedOut: isLockedOut(state, seat),
      racesWon: player.racesWon,
      bestMs: player.bestMs,
      falseCalls: player.falseCalls,
    })),
    pile: { top: pile.at(-1) ?? null, under: pile.at(-2) ?? null, size: pile.length + state.buried.length },
    pool: { top: pool.at(-1) ?? null, size: pool.length },
    count: options.variant === 'irish' ? countOf(state) : null,
    rightCalls: state.match?.calls ?? [],
    flips: state.flips,
    lastFlipper: state.lastFlipper,
    nextFlipper: nextFlipper(state),
    msLeft: msLeft(state),
    paused: state.paused,
    result: state.result,
  };
}
