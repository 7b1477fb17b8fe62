import { at } from '../../../lib/lists.js';
import { sameRank } from './cards.js';
import { cardsHeld, isLockedOut, seatsIn, type Draft } from './draft.js';
import { tally } from './race-counts.js';
import type { FalseCall, FalseCallEntry, Match, Press, RaceEntry, SnapState } from './types.js';
import { callsShowing, RULES } from './variants.js';

export const TIE_WITHIN = 20;
const LOCKOUT_FLIPS = 2;

/** The time by which a press is ranked in a race. */
export function countsAt({ at: time, headStart = 0 }: Press): number {
  return time - headStart;
}

/** Whether the press takes part in the race for the open match. */
export function counts(state: SnapState, { seat, call }: Press): boolean {
  return (
    (state.match?.calls.includes(call) ?? false) &&
    state.players[seat]?.status === 'in' &&
    !isLockedOut(state, seat)
  );
}

/** Settles the race for the open match. `calls` all count, and come earliest first. */
export function race(
  draft: Draft,
  match: Match,
  calls: readonly Press[],
  shownAt: number,
  time: number,
): void {
  const { state } = draft;
  const winner = quickest(state, calls);
  const takers = state.options.variant === 'irish' ? slowest(state, calls) : winner === null ? [] : [winner];
  const call = calls[0]?.call ?? 'snap';
  let stake = RULES[state.options.variant].takeStake(draft, call);

  if (takers.length === 0) {
    state.pool = [...state.pool, ...stake];
  } else {
    if (call === 'pool') stake = [...draft.takePool(), ...stake];
    draft.deal(draft.shuffled(stake), takers);
    if (state.options.variant === 'irish') state.turn = at(takers, 0);
    else draft.passTurnLeftOf(at(takers, 0));
  }
  draft.finishMatch();

  const entry: RaceEntry = {
    type: 'race',
    card: match.card,
    shownAt,
    calls: calls.map(({ seat, call, at, headStart }) => ({
      seat,
      call,
      at,
      ms: at - shownAt,
      ...(headStart && { headStart }),
    })),
    winner,
    cards: stake.length,
    takers: takers.slice(0, stake.length),
  };
  draft.entries.push(entry);
  tally(state.players, entry);

  if (state.options.variant === 'slapjack')
    draft.putOut(seatsIn(state).filter((seat) => cardsHeld(draft.player(seat)) === 0));
  lookForWinners(draft, time);
}

/** Null for a tie. The other of two right calls is too late, so it ties with nothing. */
function quickest(state: SnapState, [first, ...rest]: readonly Press[]): number | null {
  if (!first) return null;
  const tied = rest.some(
    (other) => other.call === first.call && countsAt(other) - countsAt(first) <= TIE_WITHIN,
  );
  return tied && RULES[state.options.variant].ties ? null : first.seat;
}

/** Who takes Irish Snap's pile, from the flipper's left. */
function slowest(state: SnapState, calls: readonly Press[]): number[] {
  const seats = seatsIn(state, state.turn);
  const silent = seats.filter((seat) => !calls.some((call) => call.seat === seat));
  if (silent.length > 0) return silent;
  const last = countsAt(at(calls, calls.length - 1));
  return seats.filter((seat) =>
    calls.some((call) => call.seat === seat && last - countsAt(call) <= TIE_WITHIN),
  );
}

export function falseCall(draft: Draft, { seat, call, at: time, flip, instead }: FalseCall): void {
  const { state } = draft;
  const poolTop = state.pool.at(-1);
  const cards = RULES[state.options.variant].penalise(draft, seat);
  const player = draft.player(seat);
  player.lockedThrough = Math.max(player.lockedThrough, flip + LOCKOUT_FLIPS);
  player.sitsOutMatch = true;
  keepWhatStillMatches(state, sameRank(poolTop, state.pool.at(-1)));

  const entry: FalseCallEntry = {
    type: 'false-call',
    seat,
    call,
    at: time,
    flip,
    cards,
    ...(instead && { instead }),
  };
  draft.entries.push(entry);
  tally(state.players, entry);
  if (cards > 0) lookForWinners(draft, time);
}

/** After cards moved without a flip, which can remove a match but never opens one. */
export function keepWhatStillMatches(state: SnapState, samePool = true): void {
  if (!state.match) return;
  const showing = callsShowing(state);
  const calls = state.match.calls.filter((call) => showing.includes(call) && (call !== 'pool' || samePool));
  state.match = calls.length > 0 ? { ...state.match, calls } : null;
}

export function lookForWinners(draft: Draft, time: number): void {
  const winners = RULES[draft.state.options.variant].winners(draft.state);
  if (winners.length > 0) draft.end('won', winners, time);
}
