// A round that is played for itself, as the daily deal is. No other follows, so equal totals share the win.
import type { Refused, Step, TurnAction } from '../../../tables/rules.js';
import { formatPlay } from './plays.js';
import { checkPlay, handsAreEmpty, makePlay } from './round.js';
import { leadersOf, ONE_ROUND } from './scoring.js';
import type { SnarkasEntry, SnarkasRefusal, SnarkasState } from './types.js';

/** Makes a play, and deals no further round. */
export function playInRound(
  before: SnarkasState,
  { seat, play: text, by, at }: TurnAction,
): Step<SnarkasState, SnarkasEntry> | Refused<SnarkasRefusal> {
  const play = checkPlay(before, seat, text);
  if ('refused' in play) return play;
  return { state: makePlay(before, play), entries: [{ type: 'play', seat, play: formatPlay(play), by, at }] };
}

/** The state if no further round is dealt. */
export function asLastRound(state: SnarkasState): SnarkasState {
  if (state.options.goal !== ONE_ROUND || !handsAreEmpty(state)) return state;
  return { ...state, winners: leadersOf(state.sides).flatMap(({ seats }) => seats) };
}

export function playSingleRound(before: SnarkasState, action: TurnAction): ReturnType<typeof playInRound> {
  const step = playInRound(before, action);
  return 'refused' in step ? step : { state: asLastRound(step.state), entries: step.entries };
}
