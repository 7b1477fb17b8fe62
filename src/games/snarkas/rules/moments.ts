// What makes a play more than a card on the Flop, and the course that a round took.
import { at } from '../../../lib/lists.js';
import { isZap } from './cards.js';
import { gemsOf } from './plays.js';
import { contestsIn, leaderOf, raceAfter, totalsOf, type Prize, type Race } from './race.js';
import { PLAYS_PER_ROUND } from './round.js';
import { BONUS } from './scoring.js';
import type { MadePlay, SnarkasView } from './types.js';

type Game = Race & Pick<SnarkasView, 'rounds'>;

/** A round of a game, counted from 0, with its plays so far. */
export interface RoundPlayed {
  readonly index: number;
  readonly plays: readonly MadePlay[];
}

export interface Moment {
  readonly type: 'snarkas' | 'zap' | Prize | 'lead';
  /** Not always the player's: of three sides, one can settle the most cards for another. */
  readonly side: number;
  readonly gems: number;
}

/** Those of the round's play at `place`, the greatest first. */
export function momentsOf(game: Game, round: RoundPlayed, place: number): Moment[] {
  const play = at(round.plays, place);
  if (play.taken.length === 0 && place < PLAYS_PER_ROUND - 1) return [];
  const side = game.sides.findIndex(({ seats }) => seats.includes(play.seat));
  const moments: Moment[] = [];
  if (play.snarkas) moments.push({ type: 'snarkas', side, gems: BONUS.snarkas });
  if (isZap(play.card) && play.taken.length > 0)
    moments.push({ type: 'zap', side, gems: gemsOf(play, { flop: [], options: game.options }) });

  const before = contestsIn(raceAt(game, round, place).sides);
  contestsIn(raceAt(game, round, place + 1).sides).forEach(({ prize, winner, gems }, index) => {
    if (winner !== null && at(before, index).winner === null)
      moments.push({ type: prize, side: winner, gems });
  });

  const totals = totalsAt(game, round, place + 1);
  const leader = leaderOf(totals);
  // A game's first gems overtake nobody.
  const hasRival = totals.filter((total) => total > 0).length > 1;
  if (leader !== null && hasRival && leader !== leaderOf(totalsAt(game, round, place)))
    moments.push({ type: 'lead', side: leader, gems: 0 });
  return moments;
}

/** By side, after so many of the round's plays. After the last, that is with the leftovers. */
export function totalsAt(game: Game, round: RoundPlayed, count: number): number[] {
  return count === PLAYS_PER_ROUND ? totalsAfter(game, round.index) : totalsOf(raceAt(game, round, count));
}

function raceAt(game: Game, { index, plays }: RoundPlayed, count: number): Race {
  return raceAfter(plays.slice(0, count), totalsAfter(game, index - 1), game);
}

function totalsAfter({ sides, rounds }: Game, index: number): number[] {
  const isLatest = index === rounds.length - 1;
  return sides.map(({ total }, side) => (isLatest ? total : (rounds[index]?.scores[side]?.total ?? 0)));
}
