import type { LogEntry } from '../games/game.js';
import { gemsOn } from '../games/snarkas/cards.js';
import { sideOf } from '../games/snarkas/game.js';
import { PLAYS_PER_ROUND } from '../games/snarkas/round.js';
import { BONUS } from '../games/snarkas/scoring.js';
import type { SnarkasEntry, SnarkasState } from '../games/snarkas/types.js';
import { at } from '../lists.js';
import { isPerson, isSolo, type Credit, type SnarkasRecord, type Standing } from './record.js';

type PlayEntry = Extract<SnarkasEntry, { type: 'play' }>;

/** Credits the round that `log` ends with to each person who made at least half of their seat's plays in it. */
export function roundCredits(
  record: SnarkasRecord,
  state: SnarkasState,
  log: readonly LogEntry[],
  now: number,
): Credit[] {
  const plays = log.filter((entry): entry is PlayEntry => entry.type === 'play').slice(-PLAYS_PER_ROUND);
  const { scores } = at(state.rounds, state.rounds.length - 1);
  return record.seats.flatMap((person, seat) => {
    if (!isPerson(person)) return [];
    const ofSeat = plays.filter((play) => play.seat === seat);
    if (ofSeat.filter((play) => play.by === person.userId).length * 2 < ofSeat.length) return [];
    const { gems } = at(scores, sideOf(seat, record.seats.length));
    return {
      userId: person.userId,
      gems,
      reason: `round ${state.rounds.length}`,
      practice: isSolo(record),
      at: now,
    };
  });
}

/** Gems that a side has in hand this round, before the bonuses that only its end can award. */
export function gemsSoFar(side: SnarkasState['sides'][number]): number {
  return gemsOn(side.collected) + side.snarkasCount * BONUS.snarkas;
}

/** An unfinished round counts too, so that stopping just before its end dodges nothing. */
export function standingsOf(state: SnarkasState): Standing[] {
  return state.sides.map((side) => ({
    seats: side.seats,
    score: side.total + (state.winners ? 0 : gemsSoFar(side)),
  }));
}
