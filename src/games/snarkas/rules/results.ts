import { at } from '../../../lib/lists.js';
import { isPerson, playerId, type Seat, type SideScore } from '../../../tables/record.js';
import type { Earning, Feats, LogEntry, Progress } from '../../../tables/rules.js';
import { playsOf } from '../../../tables/verdict.js';
import { boxOf, gemsOn, type Box } from './box.js';
import type { Card } from './cards.js';
import { flopAfter, isSnarkas, parsePlay } from './plays.js';
import { PLAYS_PER_ROUND, sideOf } from './round.js';
import { BONUS } from './scoring.js';
import type { Side, SnarkasEntry, SnarkasState } from './types.js';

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

/** Gems that a side has in hand this round, before the bonuses that only its end can award. */
export function gemsSoFar(side: Side, box: Box): number {
  return gemsOn(side.collected, box) + side.snarkasCount * BONUS.snarkas;
}

/** An unfinished round counts too, so that stopping just before its end dodges nothing. */
export function standings(state: SnarkasState): SideScore[] {
  return state.sides.map((side) => ({
    seats: side.seats,
    score: side.total + (state.winners ? 0 : gemsSoFar(side, boxOf(state.options))),
  }));
}

/** The SNARKASes that each person made themselves, not the computer on their behalf. */
export function feats(log: readonly LogEntry[], seats: readonly Seat[]): Feats[] {
  const makers = [...snarkasMakers(log as readonly SnarkasEntry[])];
  return seats.map((seat) => ({ count: makers.filter((by) => by === playerId(seat)).length, bestMs: null }));
}

function* snarkasMakers(log: readonly SnarkasEntry[]): Generator<string> {
  let flop: readonly Card[] = [];
  try {
    for (const entry of log) {
      if (entry.type === 'round') flop = entry.flop;
      if (entry.type !== 'play') continue;
      const play = parsePlay(entry.play, flop);
      if (!play) return;
      if (!entry.forced && isSnarkas(play, flop)) yield entry.by;
      flop = flopAfter(play, flop);
    }
  } catch {
    // The log is broken from here on.
  }
}
