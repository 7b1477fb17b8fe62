import { MINUTE, SECOND } from '../../../lib/clock.js';
import { at } from '../../../lib/lists.js';
import { lookForWinners } from './calls.js';
import { rankOf, sameRank, type Card } from './cards.js';
import { cardsHeld, seatsIn, type Draft } from './draft.js';
import type { EndCause, SnapState } from './types.js';
import { callsShowing, RULES } from './variants.js';

const STUCK_AFTER_FLIPS = 60;
/** Longer than any wait that the rules ask for. The rest of a longer one is Discord's, and isn't playing time. */
const LONGEST_TURN = 12 * SECOND;

/** Whoever flips next: the first seat with a card, from the one whose turn it is. */
export function nextFlipper(state: SnapState): number {
  const seats = seatsIn(state, state.turn);
  return seats.find((seat) => cardsHeld(at(state.players, seat)) > 0) ?? at(seats, 0);
}

/** The playing time that is left at `time`, or as of the last flip; null without a limit. */
export function msLeft(state: SnapState, time = state.playedUntil ?? 0): number | null {
  const { minutes } = state.options;
  return minutes === 0 ? null : Math.max(0, minutes * MINUTE - playedBy(state, time));
}

function playedBy({ playedMs, playedUntil }: SnapState, time: number): number {
  return playedMs + Math.min(Math.max(0, time - (playedUntil ?? time)), LONGEST_TURN);
}

/** A higher score is better: cards held, which count against a player in Irish Snap. */
export function scoreOf(state: SnapState, seat: number): number {
  const cards = cardsHeld(at(state.players, seat));
  return state.options.variant === 'irish' ? 0 - cards : cards;
}

export function endByCount(draft: Draft, cause: EndCause, time: number): void {
  const seats = seatsIn(draft.state);
  const best = Math.max(...seats.map((seat) => scoreOf(draft.state, seat)));
  const winners = seats.filter((seat) => scoreOf(draft.state, seat) === best);
  draft.end(cause, winners, time);
}

/** Whether flipping one's last card wins, without waiting for the pile to be taken. */
export function lastCardWins({ options, rulesVersion = 1 }: SnapState): boolean {
  return options.variant === 'irish' && rulesVersion > 1;
}

/** Flips the next card, unless the game ends first. */
export function takeTurn(draft: Draft, time: number): void {
  const { state } = draft;
  // The race that a last card started may have been closed by a pause, or for want of a connection.
  if (lastCardWins(state)) lookForWinners(draft, time);
  if (state.result) return;

  state.playedMs = playedBy(state, time);
  state.playedUntil = time;
  if (msLeft(state) === 0) return endByCount(draft, 'time', time);

  if (isStuck(state)) {
    unstick(draft);
    if (isDeadlocked(state)) return endByCount(draft, 'deadlock', time);
  }

  const flipper = nextFlipper(state);
  if (RULES[state.options.variant].outOnTurn && state.match === null) {
    const order = seatsIn(state, state.turn);
    draft.putOut(order.slice(0, order.indexOf(flipper)));
    if (seatsIn(state).length === 1) return draft.end('won', [flipper], time);
  }
  flip(draft, flipper, time);
}

function isStuck(state: SnapState): boolean {
  return (
    state.flipsWithoutMatch >= STUCK_AFTER_FLIPS || state.players.every((player) => cardsHeld(player) === 0)
  );
}

function unstick(draft: Draft): void {
  const seats = seatsIn(draft.state, draft.state.turn);
  draft.entries.push({ type: 'unstick' });
  draft.deal([...draft.takePool(), ...draft.takePile()], seats);
  for (const seat of seats) {
    const player = draft.player(seat);
    player.down = draft.shuffled([...player.down, ...draft.takeUp(seat)]);
  }
  draft.state.flipsWithoutMatch = 0;
}

/** In classic a player's cards stay their own, so players who hold only whole ranks could flip for ever. */
function isDeadlocked(state: SnapState): boolean {
  if (state.options.variant !== 'classic') return false;
  const ranks = state.players.flatMap((player) => [...new Set(player.down.map(rankOf))]);
  return new Set(ranks).size === ranks.length;
}

function flip(draft: Draft, seat: number, time: number): void {
  const { state } = draft;
  const player = draft.player(seat);
  if (player.down.length === 0) player.down = draft.takeUp(seat);
  const card = at(draft.takeDown(seat), 0);

  if (state.match && !outlastsFlip(state, seat)) draft.finishMatch();
  if (state.options.variant === 'classic') player.up = [...player.up, card];
  else state.pile = [...state.pile, card];

  state.flips++;
  state.lastFlipper = seat;
  state.unlogged = { seat, card, dealtAt: time };
  draft.passTurnLeftOf(seat);

  const calls = callsShowing(state);
  state.flipsWithoutMatch = calls.length > 0 ? 0 : state.flipsWithoutMatch + 1;
  if (calls.length === 0) return;
  const goesOn = state.match && !pairsUp(state, seat, card) ? state.match : null;
  state.match = { calls, card: goesOn?.card ?? card, flip: goesOn?.flip ?? state.flips };
}

/** Whether the open match is among other players' piles, which this seat's flip doesn't cover. */
function outlastsFlip(state: SnapState, seat: number): boolean {
  if (state.options.variant !== 'classic') return false;
  const players = state.players.map((player, index) => (index === seat ? { ...player, up: [] } : player));
  return callsShowing({ ...state, players }).length > 0;
}

function pairsUp(state: SnapState, seat: number, card: Card): boolean {
  return (
    sameRank(card, state.pool.at(-1)) ||
    state.players.some((player, other) => other !== seat && sameRank(card, player.up.at(-1)))
  );
}
