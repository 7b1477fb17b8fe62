import { at } from '../../../lib/lists.js';
import { isPerson, playerId, type Seat, type SideScore } from '../../../tables/record.js';
import type { Earning, Feats, LogEntry, Progress, TurnAction } from '../../../tables/rules.js';
import { playsOf } from '../../../tables/verdict.js';
import type { Card } from './cards.js';
import { flopAfter, isSnarkas, parsePlay } from './plays.js';
import { totalsOf } from './race.js';
import { PLAYS_PER_ROUND, sideOf } from './round.js';
import type { MadePlay, SnarkasEntry, SnarkasState } from './types.js';

const PLAYS_TO_TAKE_PART = 6;

export function tookPart(log: readonly LogEntry[], seat: number): boolean {
  return playsOf(log, seat).own >= PLAYS_TO_TAKE_PART;
}

/**
 * A round's score goes, as it ends, to each person who made at least half of their seat's plays in it. If no
 * other person did, it is practice.
 */
export function earnings({ before, state, seats, log }: Progress<SnarkasState>): Earning[] {
  const round = state.rounds.length;
  if (round === before.rounds.length) return [];
  const plays = (log() as readonly SnarkasEntry[])
    .filter((entry) => entry.type === 'play')
    .slice((round - 1) * PLAYS_PER_ROUND, round * PLAYS_PER_ROUND);
  const { scores } = at(state.rounds, round - 1);
  const earners = seats.flatMap((player, seat) => {
    const { own, all } = playsOf(plays, seat);
    return isPerson(player) && own * 2 >= all ? [seat] : [];
  });
  return earners.map((seat) => ({
    seat,
    gems: at(scores, sideOf(seat, seats.length)).gems,
    reason: `round ${round}`,
    practice: earners.length < 2,
  }));
}

/** An unfinished round counts too, so that stopping just before its end dodges nothing. */
export function standings(state: SnarkasState): SideScore[] {
  return totalsOf(state).map((score, side) => ({ seats: at(state.sides, side).seats, score }));
}

/** The SNARKASes that each person made themselves, not the computer on their behalf. */
export function feats(log: readonly LogEntry[], seats: readonly Seat[]): Feats[] {
  const makers = [...playsIn(log)].flatMap(({ snarkas, forced, by }) => (snarkas && !forced ? by : []));
  return seats.map((seat) => ({ count: makers.filter((by) => by === playerId(seat)).length, bestMs: null }));
}

/** A log's plays, as far as it can be read. They were checked when they were made or imported. */
export function* playsIn(log: readonly LogEntry[]): Generator<MadePlay & Pick<TurnAction, 'by' | 'forced'>> {
  let flop: readonly Card[] = [];
  try {
    for (const entry of log as readonly SnarkasEntry[]) {
      if (entry.type === 'round') flop = entry.flop;
      if (entry.type !== 'play') continue;
      const play = parsePlay(entry.play, flop);
      if (!play) return;
      const { seat, by, forced } = entry;
      yield { seat, by, forced, snarkas: isSnarkas(play, flop), ...play };
      flop = flopAfter(play, flop);
    }
  } catch {
    // The log is broken from here on.
  }
}
