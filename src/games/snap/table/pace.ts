import { MINUTE, SECOND } from '../../../lib/clock.js';
import type { Random } from '../../../lib/random.js';
import { IRISH_RACE, TOO_QUICK, WAIT_FOR_EARLIER } from '../rules/judge.js';
import type { SnapOptions } from '../rules/options.js';
import type { SnapState } from '../rules/types.js';

export const COUNTDOWN_FROM = 3;
/** How long a first game says how to play, unless its player is ready sooner. */
export const LESSON_STAYS = 7 * SECOND;
export const MATCHES_BEFORE_PAUSE = 5;
export const LONGEST_PAUSE = 10 * MINUTE;
export const PACE: Readonly<Record<SnapOptions['pace'], number>> = {
  fast: 1200,
  normal: 1500,
  slow: 2500,
  gentle: 4000,
};
/** A press on the match that a flip covered may be on its way for so long. */
export const COVER_STAYS = TOO_QUICK + WAIT_FOR_EARLIER;
const MATCH_STAYS = 2500;
const RESULT_STAYS = 2 * SECOND;
const FLIPS_BY_ITSELF = 5 * SECOND;

/** How long what Discord has just confirmed stays up. */
export interface Stay {
  /** Not even the Flip button cuts this short. */
  readonly least: number;
  readonly most: number;
}

/** Whether the last flip made the open match, which may otherwise be left from an earlier one. */
export function isNewMatch(state: SnapState): boolean {
  return state.match?.flip === state.flips;
}

/** A match stays up longer by the longest head start at the table. */
export function flipStays(state: SnapState, byHand: boolean, headStart: number, random: Random): Stay {
  if (state.match && state.options.variant === 'irish') {
    const race = IRISH_RACE + headStart + WAIT_FOR_EARLIER;
    return { least: race, most: race };
  }
  const covering = state.before ? COVER_STAYS : 0;
  const least = isNewMatch(state) ? MATCH_STAYS + headStart : covering;
  return { least, most: Math.max(least, byHand ? FLIPS_BY_ITSELF : beat(state.options, random)) };
}

export function resultStays(byHand: boolean): Stay {
  return { least: RESULT_STAYS, most: byHand ? FLIPS_BY_ITSELF : RESULT_STAYS };
}

/** The pace, give or take a fifth, so that the beat can't be learnt. */
function beat({ pace }: SnapOptions, random: Random): number {
  const fifth = PACE[pace] / 5;
  return PACE[pace] - fifth + random.int(2 * fifth + 1);
}
