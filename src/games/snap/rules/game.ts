import { shuffled, type Random } from '../../../lib/random.js';
import type { Rules } from '../../../tables/rules.js';
import { act, dealt, type SnapStep } from './actions.js';
import { cardsOf } from './cards.js';
import { cardsHeld, isLockedOut, pausesLeft } from './draft.js';
import type { SnapOptions } from './options.js';
import { replay } from './replay.js';
import { earnings, feats, standings, tookPart, wasCutShort } from './results.js';
import { msLeft, nextFlipper } from './turn.js';
import type { SnapAction, SnapEntry, SnapRefusal, SnapState, SnapView } from './types.js';
import { callsShowing, countOf } from './variants.js';

export const snap: Rules<SnapOptions, SnapState, SnapAction, SnapEntry, SnapView, SnapRefusal> = {
  start: (options, seatCount, random) =>
    dealt(options, seatCount, random.int(seatCount), shuffled(cardsOf(options.deck), random)),
  apply: (state, action, random) => act(state, action, (cards) => shuffled(cards, random)),
  view,
  winners: (state) => state.result?.winners ?? null,
  replay,
  standings,
  earnings,
  tookPart,
  isOut: ({ players }, seat) => players[seat]?.status === 'out',
  wasCutShort,
  feats,
};

/** Plays those of the actions that the rules allow. */
export function applyAll(state: SnapState, actions: readonly SnapAction[], random: Random): SnapStep {
  const entries: SnapEntry[] = [];
  for (const action of actions) {
    const step = snap.apply(state, action, random);
    if ('refused' in step) continue;
    state = step.state;
    entries.push(...step.entries);
  }
  return { state, entries };
}

function view(state: SnapState): SnapView {
  const { options, pile, pool } = state;
  const rightCalls = state.match?.calls ?? [];
  return {
    options,
    players: state.players.map((player, seat) => ({
      cards: cardsHeld(player),
      top: player.up.at(-1) ?? null,
      status: player.status,
      lockedOut: isLockedOut(state, seat),
      lockedFlips: Math.max(0, player.lockedThrough - state.flips),
      sitsOutMatch: player.sitsOutMatch,
      pausesLeft: pausesLeft(state, seat),
      racesWon: player.racesWon,
      bestMs: player.bestMs,
      falseCalls: player.falseCalls,
    })),
    pile: { top: pile.at(-1) ?? null, under: pile.at(-2) ?? null, size: pile.length + state.buried.length },
    pool: { top: pool.at(-1) ?? null, size: pool.length },
    count: options.variant === 'irish' ? countOf(state) : null,
    rightCalls,
    closedCalls: callsShowing(state).filter((call) => !rightCalls.includes(call)),
    flips: state.flips,
    lastFlipper: state.lastFlipper,
    nextFlipper: nextFlipper(state),
    msLeft: msLeft(state),
    paused: state.paused,
    pausedBy: state.pausedBy ?? null,
    result: state.result,
  };
}
