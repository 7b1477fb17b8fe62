import { range } from '../../../lib/lists.js';
import type { Refused, Step } from '../../../tables/rules.js';
import { counts, countsAt, falseCall, keepWhatStillMatches, lookForWinners, race } from './calls.js';
import type { Card } from './cards.js';
import { cardsHeld, Draft, pausesLeft, seatsIn, type Shuffle } from './draft.js';
import { RULES_VERSION, type SnapOptions } from './options.js';
import { NO_FIGURES } from './race-counts.js';
import { endByCount, lastCardWins, takeTurn } from './turn.js';
import type { Pause, SnapAction, SnapEntry, SnapRefusal, SnapState } from './types.js';

export type SnapStep = Step<SnapState, SnapEntry>;

export function dealt(
  options: SnapOptions,
  seatCount: number,
  dealer: number,
  deck: readonly Card[],
  rulesVersion = RULES_VERSION,
): SnapStep {
  const version = rulesVersion > 1 && { rulesVersion };
  const state: SnapState = {
    options,
    ...version,
    players: range(seatCount).map((seat) => ({
      down: deck.filter((_, index) => (dealer + 1 + index) % seatCount === seat),
      up: [],
      status: 'in',
      lockedThrough: -1,
      sitsOutMatch: false,
      ...NO_FIGURES,
    })),
    pile: [],
    buried: [],
    pool: [],
    turn: (dealer + 1) % seatCount,
    flips: 0,
    lastFlipper: null,
    flipsWithoutMatch: 0,
    match: null,
    gone: [],
    unlogged: null,
    before: null,
    playedMs: 0,
    playedUntil: null,
    paused: null,
    result: null,
  };
  return { state, entries: [{ type: 'deal', dealer, deck, ...version }] };
}

export function act(state: SnapState, action: SnapAction, shuffle: Shuffle): SnapStep | Refused<SnapRefusal> {
  if (state.result) return { refused: 'game-over' };
  const draft = new Draft(state, shuffle);
  logFlip(draft, action.type === 'shown' ? action.at : null);
  if (action.type !== 'shown') draft.state.before = null;
  const refused = perform(draft, action, state);
  if (refused) return { refused };
  draft.noteWhoRanOut();
  return { state: draft.state, entries: draft.entries };
}

function logFlip({ state, entries }: Draft, shownAt: number | null): void {
  if (!state.unlogged) return;
  const { seat, card, dealtAt } = state.unlogged;
  entries.push({
    type: 'flip',
    seat,
    card,
    shownAt: shownAt ?? dealtAt,
    dealtAt,
    ...(shownAt === null && { unconfirmed: true }),
  });
  state.unlogged = null;
}

function perform(draft: Draft, action: SnapAction, old: SnapState): SnapRefusal | undefined {
  const { state } = draft;
  const irish = state.options.variant === 'irish';
  switch (action.type) {
    case 'shown':
      break;

    case 'flip':
      if (state.paused) return 'paused';
      if (irish && state.match) return 'race-open';
      takeTurn(draft, action.at);
      if (state.unlogged && !state.match && lastCardWins(state)) {
        // No action follows the one that ends a game, so its flip can't wait to be logged.
        if (cardsHeld(draft.player(state.unlogged.seat)) === 0) logFlip(draft, null);
        lookForWinners(draft, action.at);
      }
      if (old.match && !state.result) state.before = { ...old, unlogged: null, before: null };
      break;

    case 'take-back':
      if (!old.before) return 'nothing-to-take-back';
      Object.assign(state, old.before);
      draft.entries.push({ type: 'take-back' });
      break;

    case 'race': {
      const calls = action.calls
        .filter((press) => counts(state, press))
        .sort((one, other) => countsAt(one) - countsAt(other))
        .filter((press, place, all) => all.findIndex(({ seat }) => seat === press.seat) === place);
      if (!state.match || (calls.length === 0 && !irish)) return 'no-match';
      race(draft, state.match, calls, action.shownAt, action.at);
      break;
    }

    case 'no-race':
      if (!state.match) return 'no-match';
      draft.finishMatch();
      draft.entries.push({ type: 'no-race' });
      break;

    case 'false-call':
      if (state.paused) return 'paused';
      if (state.players[action.seat]?.status !== 'in') return 'not-in';
      falseCall(draft, action);
      break;

    case 'leave':
      if (state.players[action.seat]?.status !== 'in') return 'not-in';
      leave(draft, action.seat, action.at);
      break;

    case 'pause':
      return pause(draft, action, action.at);

    case 'resume':
      if (!state.paused) return 'not-paused';
      state.paused = null;
      delete state.pausedBy;
      draft.entries.push({ type: 'resume', at: action.at });
      break;

    case 'count':
      endByCount(draft, 'counted', action.at);
      break;
  }
  return undefined;
}

function pause(draft: Draft, { cause, seat }: Pause, time: number): SnapRefusal | undefined {
  const { state } = draft;
  if (state.paused) return 'paused';
  if (seat !== undefined) {
    const player = state.players[seat];
    if (!player || player.status === 'left') return 'not-in';
    if (state.match) return 'race-open';
    if (pausesLeft(state, seat) <= 0) return 'no-pause-left';
    player.pauses = (player.pauses ?? 0) + 1;
    state.pausedBy = seat;
  }
  state.paused = cause;
  state.match = null;
  state.playedUntil = null;
  draft.entries.push({ type: 'pause', cause, at: time, ...(seat !== undefined && { seat }) });
  return undefined;
}

function leave(draft: Draft, seat: number, time: number): void {
  const { state } = draft;
  const player = draft.player(seat);
  const cards = [...player.down, ...draft.takeUp(seat)];
  player.down = [];
  player.status = 'left';
  state.gone = [...state.gone, seat];
  draft.entries.push({ type: 'leave', seat, at: time });

  const others = seatsIn(state, seat);
  // Whoever has flipped their last card is not robbed of the win.
  const holders = others.filter((other) => cardsHeld(draft.player(other)) > 0);
  draft.deal(cards, lastCardWins(state) && holders.length > 0 ? holders : others);
  keepWhatStillMatches(state);
  if (others.length === 1) draft.end('walkover', others, time);
  // Irish Snap is won by a flip or a race.
  else if (state.options.variant !== 'irish') lookForWinners(draft, time);
}
